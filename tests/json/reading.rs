use ebo_contracts::json::{Document, Keep};
use ebo_contracts::validate;
use fastrand::Rng;

use crate::support::{snapshot, told};

#[test]
fn each_kind_of_damage_is_named_with_its_place() {
    let deep = "[".repeat(100_000);
    let many = format!("[{}1]", "\"\\ud800\",".repeat(2000));
    let cases: [(&str, &[u8]); 24] = [
        ("empty", b" \n"),
        ("cut off", b"{\n \"a\": [1,\n"),
        ("cut off in a string", b"{\"a\": \"unfinis"),
        ("cut off in a word", b"[tr"),
        ("binary", b"\x89PNG\r\n\x1a\n"),
        ("Latin-1", b"{\n \"name\": \"caf\xe9\"}"),
        ("UTF-16 without a mark", b"{\0}\0"),
        ("comment", b"{\n  // why\n  \"a\": 1}"),
        ("trailing comma", b"{\"a\": [1, 2,\n]}"),
        ("missing comma", b"{\"a\": 1\n \"b\": 2}"),
        ("single quotes", b"{'a': 1}"),
        ("no-break space", "{\u{a0}\"a\": 1}".as_bytes()),
        ("NaN", b"[NaN]"),
        ("leading zero", b"[007]"),
        ("Windows path", br#"{"path": "C:\Users"}"#),
        ("raw line break", b"[\"one\ntwo\"]"),
        ("merge conflict", b"{\n<<<<<<< HEAD\n}"),
        ("code fence", b"```json\n{}\n```"),
        ("two values", b"{}\n{}"),
        ("duplicate key", br#"{"list": [{"a": 1, "\u0061": 2}]}"#),
        ("lone surrogate", "{\"é\": \"cut \\ud83d\"}".as_bytes()),
        ("overflow", b"[1e999]"),
        ("inexact integer", b"{\"exact\": 18014398509481984, \"n\": 9007199254740993}"),
        ("nesting", deep.as_bytes()),
    ];
    let mut text: String = cases.iter().map(|(name, bytes)| told(name, &[validate(bytes)])).collect();
    let report = validate(many.as_bytes());
    assert_eq!(report.findings().len(), 1001);
    text += &format!("# many\n{}\n", report.findings().iter().find(|one| one.code() == "too-many-findings").unwrap());
    snapshot("findings/json", &text);
}

#[test]
fn accepts_what_serde_json_accepts_after_random_damage() {
    let mut rng = Rng::with_seed(8259);
    let mut accepted = 0;
    for _ in 0..6000 {
        let mut bytes = serde_json::to_vec(&crate::json::canonical::value(&mut rng, 2)).unwrap();
        let at = rng.usize(..bytes.len());
        match rng.u8(..3) {
            0 => bytes.truncate(at),
            1 => drop(bytes.remove(at)),
            _ => bytes.insert(at, *rng.choice(b"\"\\,:{}[]0-.eu \n\xff").unwrap()),
        }
        match (Document::parse(&bytes), serde_json::from_slice::<serde_json::Value>(&bytes)) {
            (Ok(ours), Ok(theirs)) => {
                assert_eq!(ours.root().canonical(), ebo_contracts::json::canonical(&theirs));
                accepted += 1;
            }
            (Err(finding), theirs) => {
                assert!(theirs.is_err() || finding.code() == "duplicate-key", "{finding}");
                assert!(finding.line().is_some());
            }
            (Ok(_), Err(error)) => panic!("{error}: {}", String::from_utf8_lossy(&bytes)),
        }
    }
    assert!(accepted > 500);
}

#[test]
fn marks_and_utf16_read_alike() {
    let text = "{\"name\": \"Zoë 🦀\"}\r\n";
    let marked = format!("\u{feff}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &little, &big] {
        assert_eq!(Document::parse(bytes).unwrap().digest(), Document::parse(text.as_bytes()).unwrap().digest());
    }
}

#[test]
fn depth_127_is_read_and_128_is_not() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(Document::parse(nested(127).as_bytes()).is_ok());
    assert_eq!(Document::parse(nested(128).as_bytes()).unwrap_err().code(), "limit-exceeded");
}

#[test]
fn a_repeated_name_is_found_in_a_large_object_too() {
    let members: String = (0..5000).map(|index| format!("\"k{index}\": 0, ")).collect();
    let finding = Document::parse(format!("{{{members}\"k17\": 1}}").as_bytes()).unwrap_err();
    assert_eq!((finding.code().as_str(), finding.pointer()), ("duplicate-key", "/k17"));
}

/// Only in a large text do objects share their lists of names.
#[test]
fn a_large_text_reads_as_a_small_one() {
    let mut rng = Rng::with_seed(32);
    for _ in 0..200 {
        let mut object = || {
            let names =
                (0..rng.usize(..4)).map(|_| rng.choice(["a", "b", "ab", "ba", "", r"\u0061", r"\ud800"]).unwrap());
            let members: Vec<_> = names.map(|name| format!("\"{name}\" : 9007199254740993")).collect();
            format!("{{{}}}", members.join(",\n"))
        };
        let small = format!("[{}]", (0..12).map(|_| object()).collect::<Vec<_>>().join(",\n"));
        let large = format!("{small}\n{}", " ".repeat(64 << 10));
        assert_eq!(validate(large.as_bytes()).findings(), validate(small.as_bytes()).findings());
        let read = |text: &str| Document::salvage(text.as_bytes(), Keep::First).unwrap().root().to_value();
        assert_eq!(read(&large), read(&small));
    }
}

#[test]
fn pointers_follow_rfc_6901() {
    let document = Document::parse(br#"{"a/b": [10, {"~": null}], "": 1, "~2": 2}"#).unwrap();
    let at = |pointer| document.root().at(pointer).map(|node| node.canonical());
    assert_eq!(at("/a~1b/0").as_deref(), Some("10"));
    assert_eq!(at("/a~1b/1/~0").as_deref(), Some("null"));
    assert_eq!(at("/").as_deref(), Some("1"));
    for dangling in ["a~1b", "/a~1b/00", "/a~1b/+1", "/a~1b/-", "/a~1b/2", "/~2", "/a/b"] {
        assert_eq!(at(dangling), None, "{dangling}");
    }
}

#[test]
fn what_cannot_be_read_shows_only_its_outline() {
    let report = validate(br#"{"type": "user", "text": "the launch is on Friday",}"#);
    let (excerpt, before) = report.findings()[0].excerpt().unwrap();
    assert_eq!(excerpt, r#"{"type": "····", "text": "··· ······ ·· ·· ······",}"#);
    assert_eq!(excerpt.chars().nth(before), Some(','));
}

#[test]
fn names_that_differ_in_any_one_byte_are_told_apart() {
    for length in 1..40 {
        let name = "a".repeat(length);
        for position in 0..length {
            let other = format!("{}b{}", &name[..position], &name[position + 1..]);
            let escaped = name.replacen('a', r"\u0061", 1);
            let document = Document::parse(format!(r#"{{"{other}": 1, "{escaped}": 2}}"#).as_bytes()).unwrap();
            let number = |name: &str| document.root().get(name).and_then(|value| value.as_u64());
            assert_eq!((number(&other), number(&name)), (Some(1), Some(2)));
            assert!(Document::parse(format!(r#"{{"{name}": 1, "{escaped}": 2}}"#).as_bytes()).is_err());
        }
    }
}

/// Strings are searched a block at a time, and a log's long ones lose their escapes only when they are read.
#[test]
fn an_escape_reads_the_same_at_any_place_in_a_string() {
    let escapes =
        [r"\n", r#"\""#, r"\\", r#"\\\""#, r"\/", r"\u00e9", r"\ud83e\udd80", r"é\t\\", r"\x", r"\u12", "\u{1}"];
    for (escape, before, after) in
        escapes.into_iter().flat_map(|it| (0..140).flat_map(move |n| [(it, n, 0), (it, n, 70)]))
    {
        let inside = format!(r"\t{}{escape}{}", "a".repeat(before), "b".repeat(after));
        for text in [format!(r#""{inside}""#), format!(r#"{{"{inside}":["{inside}"]}}"#), format!(r#""{inside}"#)] {
            let expected = serde_json::from_str::<serde_json::Value>(&text).ok();
            let value = |read: Result<Document, _>| read.ok().map(|document| document.root().to_value());
            assert_eq!(value(Document::parse(text.as_bytes())), expected, "{text}");
            assert_eq!(value(Document::salvage(text.as_bytes(), Keep::Last)), expected, "{text}");
        }
    }
}

#[test]
fn a_long_string_of_a_log_may_end_in_half_a_pair() {
    let name = format!("{}\n", "a".repeat(100));
    let text = format!(r#"{{{0:?}: 1, {0:?}: "{1}\ud83d"}}"#, name, "b".repeat(100));
    let document = Document::salvage(text.as_bytes(), Keep::Last).unwrap();
    assert_eq!(document.root().len(), 1);
    assert_eq!(document.root().get(&name).unwrap().as_str().unwrap(), "b".repeat(100) + "\u{fffd}");
}
