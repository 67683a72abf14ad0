//! Descriptions as doc comments. A description is text: rustdoc must find no link, HTML or doctest in it.

use syn::{Attribute, parse_quote};

const WIDTH: usize = 108;

pub(super) fn of(description: &str) -> Vec<Attribute> {
    let description = description.replace("\r\n", "\n");
    let paragraphs = description.split("\n\n").map(|text| wrap(&escape(text))).filter(|lines| !lines.is_empty());
    let mut lines = paragraphs.collect::<Vec<_>>().join(&String::new());
    if lines.is_empty() {
        lines.push(" Not described.".to_owned());
    }
    lines.iter().map(|line| parse_quote!(#[doc = #line])).collect()
}

/// Keeps code spans, and escapes the Markdown around them.
fn escape(paragraph: &str) -> String {
    // The compiler refuses the characters that reorder text.
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let paragraph = paragraph.replace(is_hidden, " ");
    if paragraph.matches('`').count() % 2 == 1 || paragraph.contains("``") {
        return escape_prose(&paragraph);
    }
    let spans = paragraph.split('`').enumerate();
    spans.map(|(i, span)| if i % 2 == 1 { format!("`{span}`") } else { escape_prose(span) }).collect()
}

fn escape_prose(prose: &str) -> String {
    let mut escaped = String::new();
    for word in prose.split_inclusive(' ') {
        let start = word.find("http://").or_else(|| word.find("https://")).unwrap_or(word.len());
        let (before, rest) = word.split_at(start);
        let address = rest.split(['<', '>', '`', ' ']).next().unwrap_or_default();
        let (address, after) = rest.split_at(address.trim_end_matches(['.', ',', ';', ':', ')', '"']).len());
        escaped.extend(before.chars().flat_map(escape_char));
        if !address.is_empty() {
            escaped.extend(["<", address, ">"]);
        }
        escaped.extend(after.chars().flat_map(escape_char));
    }
    escaped
}

fn escape_char(c: char) -> impl Iterator<Item = char> {
    "\\`*[]<>~|".contains(c).then_some('\\').into_iter().chain([c])
}

/// Breaks lines only before a letter, where no list, heading or quotation can start.
fn wrap(paragraph: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH || !word.starts_with(char::is_alphabetic) => {
                line.extend([" ", word]);
            }
            None if word.starts_with(['-', '+', '#']) => lines.push(format!(" \\{word}")),
            None if word.starts_with(|c: char| c.is_ascii_digit()) => {
                lines.push(format!(" {}", word.replace('.', "\\.").replace(')', "\\)")));
            }
            _ => lines.push(format!(" {word}")),
        }
    }
    lines
}
