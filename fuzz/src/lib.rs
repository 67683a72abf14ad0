//! A mutator that knows JSON. Most changes to bytes end in a syntax error, and so never reach a schema or a rule.

use fastrand::Rng;
use serde_json::{Deserializer, Value, json};

/// Changes one value of JSON Lines. A third of the time, and if the input is not JSON, it changes bytes.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    let edited = if rng.u8(..3) == 0 { None } else { edited(&data[..size], &mut rng) };
    match edited.filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn edited(bytes: &[u8], rng: &mut Rng) -> Option<String> {
    let mut lines = Value::Array(Deserializer::from_slice(bytes).into_iter().collect::<Result<_, _>>().ok()?);
    let donor = any_part(&mut lines, rng).clone();
    edit(any_part(&mut lines, rng), donor, rng);
    Some(lines.as_array()?.iter().map(|line| format!("{line}\n")).collect())
}

/// Walks down from `value`, and more often than not to the bottom.
fn any_part<'a>(value: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let children = value.as_array().map(Vec::len).or(value.as_object().map(|members| members.len())).unwrap_or(0);
    if children == 0 || rng.u8(..8) == 0 {
        return value;
    }
    let child = rng.usize(..children);
    match value {
        Value::Array(items) => any_part(&mut items[child], rng),
        Value::Object(members) => any_part(members.values_mut().nth(child).expect("it was counted"), rng),
        scalar => scalar,
    }
}

/// `donor` comes from the same input, so that ids meet again: as repeats, as cycles and as links to the wrong thing.
fn edit(value: &mut Value, donor: Value, rng: &mut Rng) {
    match (value, rng.u8(..6)) {
        (Value::Array(items), 0 | 1) if !items.is_empty() => drop(items.remove(rng.usize(..items.len()))),
        (Value::Array(items), 2 | 3) if !items.is_empty() => {
            items.insert(rng.usize(..=items.len()), items[rng.usize(..items.len())].clone());
        }
        (Value::Object(members), 0 | 1) => members.retain(|_, _| rng.u8(..5) > 0),
        (Value::Object(members), 2 | 3) => members.extend(donor.as_object().cloned().unwrap_or_default()),
        (Value::String(text), 0..3) => *text = mutated_text(text),
        (Value::Bool(flag), 0..5) => *flag = !*flag,
        (value @ Value::Number(_), 0..3) => *value = edge_number(rng),
        (value, 5) => *value = [json!(null), json!(""), json!([]), json!({}), json!(1)][rng.usize(..5)].clone(),
        (value, _) => *value = donor,
    }
}

fn mutated_text(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let room = text.len() + 32;
    bytes.resize(room, 0);
    let size = libfuzzer_sys::fuzzer_mutate(&mut bytes, text.len(), room);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}

fn edge_number(rng: &mut Rng) -> Value {
    let integers = [json!(rng.u8(..5)), json!(-1), json!((1u64 << 53) - 1), json!(i64::MAX), json!(i64::MIN)];
    let others = [json!(u64::MAX), json!(0.5), json!(-0.0), json!(1e300), json!(5e-324)];
    rng.choice([integers, others].concat()).unwrap_or_default()
}
