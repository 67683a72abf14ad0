//! From byte offsets to lines, columns and excerpts. None of this runs until something has failed.

use super::{Finding, holds_secret, printable};

/// Characters shown on either side of the caret.
const CONTEXT_CHARS: usize = 60;
/// Bytes searched for a secret on either side, so that one which the excerpt cuts is still seen.
const SEARCHED_BYTES: usize = 4096;

/// How much of the source an excerpt may show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ExcerptPolicy {
    Text,
    /// Punctuation and member names only: the source holds, or may be, an agent's log.
    Outline,
}

/// Gives each finding that has an offset its line, column and excerpt, in one pass over the text.
pub(crate) fn place(findings: &mut [Finding], text: &str, excerpt_policy: ExcerptPolicy) {
    let mut waiting: Vec<_> = findings.iter_mut().filter_map(|finding| Some((finding.offset()?, finding))).collect();
    waiting.sort_by_key(|(offset, _)| *offset);
    let (mut reached, mut line, mut column) = (0, 1, 1);
    for (offset, finding) in waiting {
        let offset = text.floor_char_boundary(offset);
        let mut passed = &text[reached..offset];
        if let Some(last_break) = passed.rfind('\n') {
            line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
            column = 1;
            passed = &passed[last_break + 1..];
        }
        column += passed.chars().count();
        reached = offset;
        finding.0.line_and_column = Some((line, column));
        finding.0.excerpt = excerpt(text, offset, excerpt_policy);
        if holds_secret(&finding.0.pointer) {
            let harmless = finding.0.pointer.split('/').take_while(|name| !holds_secret(name));
            finding.0.pointer = harmless.collect::<Vec<_>>().join("/");
        }
    }
}

fn excerpt(text: &str, offset: usize, excerpt_policy: ExcerptPolicy) -> Option<(String, usize)> {
    let start = text.floor_char_boundary(offset.saturating_sub(SEARCHED_BYTES));
    let end = text.floor_char_boundary(offset.saturating_add(SEARCHED_BYTES));
    let before = text[start..offset].rsplit('\n').next()?.trim_start();
    let after = text[offset..end].split('\n').next()?.trim_end();
    let line = [before, after].concat();
    let (shown, caret): (Vec<char>, _) = if excerpt_policy == ExcerptPolicy::Text && !holds_secret(&line) {
        // One more character on either side than is shown tells that the line goes on.
        let skipped = before.chars().count().saturating_sub(CONTEXT_CHARS + 1);
        let near = before.chars().skip(skipped).chain(after.chars().take(CONTEXT_CHARS + 1));
        (near.collect(), before.chars().count() - skipped)
    } else {
        (outline(&line), before.chars().count())
    };
    let (first, last) = (caret.saturating_sub(CONTEXT_CHARS), shown.len().min(caret + CONTEXT_CHARS));
    let part = |from: usize, to: usize| Some(printable(&String::from_iter(shown.get(from..to)?)).into_owned());
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    let head = format!("{}{}", ellipsis(first > 0), part(first, caret)?);
    let excerpt = format!("{head}{}{}", part(caret, last)?, ellipsis(last < shown.len()));
    (!excerpt.is_empty()).then(|| (excerpt, head.chars().count()))
}

/// The line with a dot for each character that is neither JSON's punctuation nor in a member name.
fn outline(line: &str) -> Vec<char> {
    let mut shown = Vec::new();
    let mut pieces = line.split('"').peekable();
    while let Some(piece) = pieces.next() {
        let is_name = pieces.peek().is_some_and(|next| next.starts_with(':'))
            && piece.len() <= 40
            && piece.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !holds_secret(piece);
        shown.extend(piece.chars().map(|c| if is_name || " {}[]:,/*'\\".contains(c) { c } else { '·' }));
        shown.extend(pieces.peek().map(|_| '"'));
    }
    shown
}
