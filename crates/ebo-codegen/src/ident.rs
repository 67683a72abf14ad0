//! Rust identifiers for names that can be any string.

use std::collections::HashSet;

use heck::{ToPascalCase, ToSnakeCase};

fn ascii(name: &str) -> String {
    name.replace('\'', "").replace(|c: char| !c.is_ascii_alphanumeric(), " ")
}

/// The name in PascalCase, to follow another.
pub(crate) fn words(name: &str) -> String {
    ascii(name).to_pascal_case()
}

/// A name that typify leaves as it is. It changes case itself, and once is not always enough: `a b`, `AB`, `Ab`.
pub(crate) fn type_name(name: &str) -> String {
    let mut name = words(name);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name == "Self" {
        name.insert_str(0, "Type");
    }
    while name != name.to_pascal_case() {
        name = name.to_pascal_case();
    }
    name
}

/// `not-run` is `NotRun`, `0.1.0` is `V0_1_0` and `<=` is `LessEqual`.
pub(crate) fn variant(value: &str) -> String {
    let mut name = String::new();
    for word in ascii(value).split_whitespace() {
        if name.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            name.push('_');
        }
        name.push_str(&word.to_pascal_case());
    }
    match name.chars().next() {
        None if value.is_empty() => "Empty".to_owned(),
        None => value.chars().map(symbol).collect(),
        Some('0'..='9') => format!("V{name}"),
        Some(_) if name == "Self" => "Self_".to_owned(),
        Some(_) => name,
    }
}

fn symbol(c: char) -> String {
    match c {
        '<' => "Less",
        '>' => "Greater",
        '=' => "Equal",
        '!' => "Not",
        '+' => "Plus",
        '-' => "Minus",
        '*' => "Star",
        '/' => "Slash",
        '.' => "Dot",
        '%' => "Percent",
        _ => return format!("U{:04x}", u32::from(c)),
    }
    .to_owned()
}

/// `runId` is `run_id`, and `type` is `type_`.
pub(crate) fn field(member: &str) -> String {
    let name = ascii(member).to_snake_case();
    match name.chars().next() {
        None => variant(member).to_snake_case(),
        Some('0'..='9') => format!("n{name}"),
        Some(_) if !typify::accept_as_ident(&name) => name + "_",
        Some(_) => name,
    }
}

/// The identifiers of one struct, enum or module.
#[derive(Default)]
pub(crate) struct Scope(HashSet<String>);

impl Scope {
    /// Numbers a name that is taken. Case and underscores tell no names apart here, since typify changes both.
    pub fn claim(&mut self, name: &str) -> String {
        let numbered = (2..).map(|n| format!("{}{n}", name.trim_end_matches('_')));
        let mut candidates = std::iter::once(name.to_owned()).chain(numbered);
        candidates.find(|name| self.0.insert(name.replace('_', "").to_lowercase())).unwrap_or_default()
    }
}
