//! Reading a value, and telling a secret from a word, a placeholder or a piece of code.

use std::ops::Range;

use super::secret::MASK;

/// How much of a value is looked at before deciding. It keeps the search linear.
pub(super) const INSPECTED: usize = 200;
const MAX_QUOTED: usize = 4096;

/// Words that stand where a password would, in declarations, templates and messages.
const STAND_INS: &str = "any await bearer bool boolean bytes empty error expr false hidden ident include incorrect \
    int invalid masked missing new nil none null number object optional pass passwd password pwd redacted removed \
    required same-origin secret self str string text this todo token true undefined unknown unset value varchar void \
    wrong yes";

/// The end of the run of bytes from `start` that `belongs` accepts, or of its first `limit` bytes.
pub(super) fn run_end(text: &[u8], start: usize, limit: usize, belongs: impl Fn(u8) -> bool) -> usize {
    let rest = rest(text, start);
    let searched = rest.get(..limit).unwrap_or(rest);
    start + searched.iter().position(|&byte| !belongs(byte)).unwrap_or(searched.len())
}

pub(super) fn after_blanks(text: &[u8], start: usize) -> usize {
    run_end(text, start, INSPECTED, |byte| matches!(byte, b' ' | b'\t'))
}

pub(super) fn rest(text: &[u8], start: usize) -> &[u8] {
    text.get(start..).unwrap_or_default()
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

pub(super) fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=' | b'_' | b'-')
}

pub(super) fn contains(text: &[u8], part: &str) -> bool {
    text.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}

/// The length of the quotation mark at `at`, with the backslashes that escape it.
pub(super) fn quote_length(text: &[u8], at: usize) -> Option<usize> {
    let mark = run_end(text, at, 7, |byte| byte == b'\\');
    matches!(text.get(mark)?, b'"' | b'\'' | b'`').then_some(mark + 1 - at)
}

/// The value that starts at some place of a text.
pub(super) struct Written {
    /// Without quotation marks. That of a bare value has at most [`INSPECTED`] bytes.
    pub range: Range<usize>,
    pub is_quoted: bool,
}

impl Written {
    pub fn at(text: &[u8], start: usize) -> Self {
        let prefixed = matches!(text.get(start), Some(b'b' | b'r' | b'u')) && quote_length(text, start + 1) == Some(1);
        let opening = start + usize::from(prefixed);
        let Some(length) = quote_length(text, opening) else {
            return Self { range: start..bare_end(text, start, INSPECTED), is_quoted: false };
        };
        let (quote, start) = (&text[opening..opening + length], opening + length);
        let line = (start..text.len().min(start + MAX_QUOTED)).take_while(|&at| text[at] != b'\n');
        match line.into_iter().find(|&at| text[at - 1] != b'\\' && text[at..].starts_with(quote)) {
            Some(end) => Self { range: start..end, is_quoted: true },
            None => Self { range: start..bare_end(text, start, INSPECTED), is_quoted: false },
        }
    }

    /// All of the value, however long.
    pub fn whole(&self, text: &[u8]) -> Range<usize> {
        self.range.start..if self.is_quoted { self.range.end } else { bare_end(text, self.range.start, usize::MAX) }
    }
}

fn bare_end(text: &[u8], start: usize, limit: usize) -> usize {
    let stop = |at: usize| match text[at] {
        b'"' | b'\'' | b'`' | b'\\' => true,
        // These part the settings of a query or a connection string, and are also found in passwords.
        b'&' | b';' | b',' => {
            let name_end = run_end(text, at + 1, 40, |byte| is_word_byte(byte) || byte == b' ');
            matches!(text.get(name_end), Some(b'=')) || matches!(text.get(at + 1), Some(b'&'))
        }
        b'<' => matches!(text.get(at + 1), Some(b'/')),
        byte => byte.is_ascii_whitespace(),
    };
    let last = text.len().min(start.saturating_add(limit));
    let mut end = (start..last).find(|&at| stop(at)).unwrap_or(last).max(start);
    while end > start && matches!(text[end - 1], b',' | b';' | b')' | b'}' | b']' | b'.' | b':') {
        end -= 1;
    }
    end
}

/// Whether it only stands for a secret: a variable, a template, a path, asterisks or our own mask.
pub(super) fn is_placeholder(value: &[u8]) -> bool {
    let is_reference = match value {
        [b'$', b'{' | b'(', ..] | [b'{' | b'<' | b'[' | b'(', ..] | [b'#' | b'%', b'{' | b'(', ..] => {
            // A password too can start with a bracket.
            !value.iter().any(u8::is_ascii_digit) || value[1..].iter().any(|byte| b"{(_ .".contains(byte))
        }
        [b'$', name @ ..] => {
            name.starts_with(b"env:")
                || name.iter().all(|&byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
                || name.iter().all(|&byte| byte.is_ascii_alphabetic() || b"_.->".contains(&byte))
        }
        [b'%', .., b'%'] | [b'~' | b'.', b'/', ..] | [b'.', b'.', b'/' | b'.', ..] => true,
        [b'/', ..] => !is_random(value),
        _ => false,
    };
    let start = &value[..value.len().min(INSPECTED)];
    is_reference
        || value.starts_with(MASK.trim_end_matches(']').as_bytes())
        || start.iter().all(|byte| !byte.is_ascii_alphanumeric() && byte.is_ascii() || matches!(byte, b'x' | b'X'))
        || ["****", "your_", "your-", "${", "{{", "://", "…", "•"].iter().any(|sign| contains(start, sign))
        || STAND_INS.split(' ').any(|word| value.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether it is a call, a subscript, a member or a type, such as `os.environ[` or `Option<String>`.
pub(super) fn is_expression(value: &[u8]) -> bool {
    let value = &value[run_end(value, 0, 2, |byte| b"&*!@:".contains(&byte))..];
    let name_end = run_end(value, 0, INSPECTED, |byte| byte.is_ascii_alphanumeric() || b"_.:?".contains(&byte));
    let (name, after) = value.split_at(name_end);
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && !is_random(name)
        && (matches!(after, [b'(' | b'[' | b'<', ..] | [b'!', b'(', ..] | [b'-', b'>', ..])
            || (after.is_empty() || after == b"!") && name.iter().any(|byte| b".:".contains(byte)) && !has_digit(name))
}

pub(super) fn has_digit(value: &[u8]) -> bool {
    value.iter().any(u8::is_ascii_digit)
}

/// Whether a machine seems to have drawn it. Words keep to one class of character for longer than chance does.
pub(super) fn is_random(value: &[u8]) -> bool {
    let value = &value[..value.len().min(INSPECTED)];
    let count = |class: fn(&u8) -> bool| value.iter().filter(|byte| class(byte)).count();
    let (length, digits, upper) =
        (count(u8::is_ascii_alphanumeric), count(u8::is_ascii_digit), count(u8::is_ascii_uppercase));
    let changes = value.windows(2).filter(|pair| {
        matches!(
            **pair,
            [b'0'..=b'9', b'a'..=b'z' | b'A'..=b'Z'] | [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9'] | [b'a'..=b'z', b'A'..=b'Z']
        )
    });
    let changes = changes.count();
    let longest = value.split(|byte| !byte.is_ascii_alphanumeric()).map(<[u8]>::len).max().unwrap_or(0);
    let is_hex = count(u8::is_ascii_hexdigit) == length && digits > 0 && length >= 16 && longest >= 12;
    let is_mixed_case = length >= 16 && upper * 10 >= length * 3 && changes * 8 >= length;
    length >= 10 && (is_hex || is_mixed_case || digits >= 2 && (changes * 4 >= length || longest >= 24))
}
