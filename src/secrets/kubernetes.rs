//! The values of a Kubernetes Secret. People write its `data` after its `kind`, and `kubectl` prints them before.

use std::ops::Range;

use super::secret::Secret;
use super::values::{Written, after_blanks, is_placeholder, quote_length, rest, run_end};

/// How far from its `kind` a value is looked for. This and the next keep the search linear.
const MAX_DISTANCE: usize = 65_536;
const MAX_INDENT: usize = 16;

/// The values of the object whose `kind: Secret` starts at `kind`.
pub(super) fn in_yaml(text: &[u8], kind: usize, found: &mut Vec<Secret>) {
    let depth = text[..kind].iter().rev().take(MAX_INDENT).take_while(|&&byte| byte == b' ').count();
    let kind_line = kind - depth;
    if kind_line > 0 && text[kind_line - 1] != b'\n' {
        return;
    }
    let is_of_object = |line: &[u8]| {
        let member = line.strip_prefix(&text[kind_line..kind]);
        member.is_some_and(|member| !member.starts_with(b"kind:") && !member.starts_with(b"---"))
    };
    let lines = |range: Range<usize>| text[range].split_inclusive(|&byte| byte == b'\n');
    let above = lines(kind_line.saturating_sub(MAX_DISTANCE)..kind_line).rev();
    let above = above.take_while(|line| is_of_object(line) && !line[depth..].starts_with(b"apiVersion:"));
    let (mut at, mut in_data) = (kind_line - above.map(<[u8]>::len).sum::<usize>(), false);
    for line in lines(at..text.len().min(kind_line + MAX_DISTANCE)) {
        if at != kind_line && !is_of_object(line) {
            return;
        }
        let member = &line[depth..];
        if !member.starts_with(b" ") {
            in_data = member.starts_with(b"data:") || member.starts_with(b"stringData:");
        } else if let Some(colon) = memchr::memchr(b':', line).filter(|_| in_data) {
            add_value(text, at + colon, found);
        }
        at += line.len();
    }
}

/// The values of `"data": {…}, "kind": "Secret"`, if that is what goes on at `end`, just after the word `data`.
/// `kubectl` prints this form in YAML too, as the annotation of what was last applied.
pub(super) fn in_json(text: &[u8], end: usize, found: &mut Vec<Secret>) {
    let Some(mut at) = after_part(text, end, "{") else { return };
    let close = run_end(text, at, MAX_DISTANCE, |byte| !matches!(byte, b'{' | b'}'));
    let after_kind = ["}", "kind", "Secret"].into_iter().try_fold(close, |at, part| after_part(text, at, part));
    if after_kind.and_then(|at| quote_length(text, at)).is_none() {
        return;
    }
    while let Some(colon) = text.get(at..close).and_then(|members| memchr::memchr(b':', members)) {
        at = add_value(text, at + colon, found);
    }
}

/// The place after `part`, if only JSON's spacing and punctuation lie between `at` and it.
fn after_part(text: &[u8], at: usize, part: &str) -> Option<usize> {
    let start = run_end(text, at, 40, |byte| byte.is_ascii_whitespace() || b"\"\\:,".contains(&byte));
    rest(text, start).starts_with(part.as_bytes()).then_some(start + part.len())
}

/// Adds the value after a colon, unless it is a placeholder, and gives its end.
fn add_value(text: &[u8], colon: usize, found: &mut Vec<Secret>) -> usize {
    let range = Written::at(text, after_blanks(text, colon + 1)).whole(text);
    if !is_placeholder(&text[range.clone()]) {
        found.push(Secret::by_context(range.clone(), "Kubernetes secret"));
    }
    range.end
}
