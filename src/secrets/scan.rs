//! One pass over the words of a text. Each may be a token, or the name of a value that follows.

use super::names::{Named, classify};
use super::secret::Secret;
use super::values::{
    INSPECTED, Written, after_blanks, contains, has_digit, is_base64, is_expression, is_placeholder, is_random,
    is_word_byte, quote_length, rest, run_end,
};
use super::{formats, kubernetes, places};

/// How a value is tied to its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tie {
    /// `NAME=value` or `<name>value`: never a line of code that goes on.
    Setting,
    /// `name = value` or `name: value`, which may be code.
    Assignment,
    /// `name value` or `"name", "value"`, which may be prose or a list.
    Loose,
}

pub(super) fn scan(text: &[u8]) -> Vec<Secret> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < text.len() {
        if !is_word_byte(text[at]) {
            at += 1;
            continue;
        }
        let end = run_end(text, at, usize::MAX, is_word_byte);
        let tokens_end = tokens_in_word(text, at, end, &mut found);
        at = if tokens_end >= end { tokens_end } else { after_word(text, at, end, &mut found) };
    }
    found
}

/// The length of what is left of an escape such as `\n` or `%3D` at the start of a word.
fn escape_length(text: &[u8], start: usize) -> usize {
    match (start.checked_sub(1).map(|before| text[before]), &text[start..]) {
        (Some(b'\\'), [b'n' | b'r' | b't', ..]) => 1,
        (Some(b'\\'), [b'u', b'0', b'0', _, _, ..]) => 5,
        (Some(b'%'), [b'0'..=b'7', second, ..]) if second.is_ascii_hexdigit() => 2,
        _ => 0,
    }
}

/// Gives the end of the last token, or `start`.
fn tokens_in_word(text: &[u8], start: usize, end: usize, found: &mut Vec<Secret>) -> usize {
    let (escape, mut at, mut reached) = (start + escape_length(text, start), start, start);
    while at < end {
        let token = if at == start || at == escape || !text[at - 1].is_ascii_alphanumeric() {
            if text[at..].starts_with(b"BEGIN ") {
                formats::private_key_at(text, at)
            } else {
                formats::token_at(text, at)
            }
        } else {
            None
        };
        at += 1;
        if let Some(token) = token {
            (at, reached) = (token.range.end, token.range.end);
            found.push(token);
        }
    }
    reached
}

/// Looks for a secret that the word announces, and gives the place at which to go on.
fn after_word(text: &[u8], start: usize, end: usize, found: &mut Vec<Secret>) -> usize {
    let word = &text[(start + escape_length(text, start)).min(end)..end];
    let after = rest(text, end);
    if after.starts_with(b"://") {
        found.extend(places::in_address(text, end + 3));
        return end;
    }
    if word == b"kind" && after.starts_with(b": Secret") {
        kubernetes::in_yaml(text, start, found);
    } else if word == b"data" {
        kubernetes::in_json(text, end, found);
    }
    if after.starts_with(b" ") {
        found.extend(places::in_arguments(text, word, end));
        if word.eq_ignore_ascii_case(b"bearer") || word == b"Basic" {
            found.extend(places::after_scheme(text, end, false));
        }
    }
    let Some((tie, value)) = tied_value(text, word, end) else { return end };
    // Most values are too short to be anything but a password, and most names are no password's.
    let is_short = run_end(text, value, 8, |byte| byte != b'\n' && byte != b',') < value + 8;
    if is_short && !word.iter().any(|byte| b"pPsS".contains(byte)) {
        return end;
    }
    let name = if word.eq_ignore_ascii_case(b"identified") { b"password" } else { word };
    let Some(named) = classify(name) else { return end };
    let written = Written::at(text, value);
    if named == Named::Cookie {
        return places::cookies(text, written.range.start, found).max(end);
    }
    let scheme_end = run_end(text, written.range.start, 12, |byte| byte.is_ascii_alphabetic());
    let scheme = &text[written.range.start..scheme_end];
    let is_scheme = ["bearer", "basic", "token", "apikey", "bot", "key", "ssws", "negotiate", "ntlm"]
        .iter()
        .any(|known| scheme.eq_ignore_ascii_case(known.as_bytes()));
    if is_scheme && rest(text, scheme_end).starts_with(b" ") {
        let in_header = contains(word, "authorization") && tie != Tie::Loose;
        found.extend(places::after_scheme(text, scheme_end, in_header));
    } else if is_secret(text, word, named, tie, &written) {
        let kind = if named == Named::Password { "password" } else { "key or token" };
        let range = written.whole(text);
        // A token inside gives the better name. Past what was inspected, going back would not be linear.
        let next = if range.len() > INSPECTED { range.end } else { end };
        found.extend(formats::token_at(text, range.start));
        found.push(Secret::by_context(range, kind));
        return next;
    }
    end
}

/// Where the value starts that is given to the name ending at `end`.
fn tied_value(text: &[u8], name: &[u8], end: usize) -> Option<(Tie, usize)> {
    let quote = quote_length(text, end).unwrap_or(0);
    let closed = run_end(text, end + quote, usize::from(quote > 0), |byte| byte == b']');
    let sign = after_blanks(text, closed);
    let (tie, after_sign) = match rest(text, sign) {
        [b'=', b'=', ..] | [b':', b':', ..] => return None,
        [b'=', b'>', ..] | [b':' | b'?', b'=', ..] | [b'|', b'|', ..] | [b'?', b'?', ..] => (Tie::Assignment, sign + 2),
        [b'=', next, ..] if sign == end && *next != b' ' => (Tie::Setting, sign + 1),
        [b':', b'-', ..] if sign == end => (Tie::Setting, sign + 2),
        [b'=', ..] => (Tie::Assignment, sign + 1),
        [b':', ..] => (Tie::Assignment, after_type(text, sign + 1).unwrap_or(sign + 1)),
        [b'>', next, ..] if sign == end && next.is_ascii_graphic() => {
            let closing = run_end(text, sign, INSPECTED, |byte| byte != b'<' && byte != b' ');
            return rest(text, closing).starts_with(b"</").then_some((Tie::Setting, sign + 1));
        }
        _ => {
            return entry_value(text, sign)
                .map(|value| (Tie::Assignment, value))
                .or_else(|| loose_value(text, name, end, sign));
        }
    };
    Some((tie, after_blanks(text, after_sign)))
}

/// The place after the `=` of `: string = "…"`.
fn after_type(text: &[u8], start: usize) -> Option<usize> {
    let end = run_end(text, after_blanks(text, start), 24, |byte| byte.is_ascii_alphabetic() || byte == b'&');
    (rest(text, end).starts_with(b" = ") && quote_length(text, end + 3).is_some()).then_some(end + 2)
}

/// The value of an entry such as `name: DB_PASSWORD` and then `value: …`, in YAML, JSON or XML.
fn entry_value(text: &[u8], start: usize) -> Option<usize> {
    let word = run_end(text, start, 40, |byte| byte.is_ascii_whitespace() || b",\"\\".contains(&byte));
    if !rest(text, word).get(..5)?.eq_ignore_ascii_case(b"value") {
        return None;
    }
    let sign = word + 5 + quote_length(text, word + 5).unwrap_or(0);
    matches!(text.get(sign), Some(b':' | b'=')).then(|| after_blanks(text, sign + 1))
}

fn loose_value(text: &[u8], name: &[u8], end: usize, next: usize) -> Option<(Tie, usize)> {
    if text.get(next) == Some(&b',') {
        let value = after_blanks(text, next + 1);
        return (next > end && quote_length(text, value).is_some()).then_some((Tie::Loose, value));
    }
    if !rest(text, end).starts_with(b" ") {
        return None;
    }
    let filler = [&b"is: "[..], b"is ", b"BY ", b"by "].into_iter().find(|filler| rest(text, next).starts_with(filler));
    let value = next + filler.map_or(0, <[u8]>::len);
    // In prose nearly every word is followed by another, so the cheap test comes first.
    let value_end = run_end(text, value, 64, |byte| !byte.is_ascii_whitespace());
    let is_option = name.starts_with(b"--") && text.get(value) != Some(&b'-');
    let could_be =
        value_end - value >= 6 && (has_digit(&text[value..value_end]) || quote_length(text, value).is_some());
    (is_option || could_be).then_some((Tie::Loose, value))
}

fn is_secret(text: &[u8], name: &[u8], named: Named, tie: Tie, written: &Written) -> bool {
    let value = &text[written.range.clone()];
    let is_capitals = !name.iter().any(u8::is_ascii_lowercase);
    if is_placeholder(value) || value.len() < 4 {
        return false;
    }
    if tie == Tie::Loose {
        let is_stated = name.starts_with(b"--") && name.ends_with(b"password") && written.range.len() > 4
            || is_capitals && written.is_quoted && matches!(name, b"PASSWORD" | b"IDENTIFIED");
        let is_mixed = has_digit(value) && value.iter().any(u8::is_ascii_alphabetic) && !value.contains(&b' ');
        let is_chosen = named == Named::Password && value.len() >= 7 && !is_expression(value) && !names_a_secret(value);
        return is_stated
            || is_key(value)
            || is_mixed && (is_chosen || (is_capitals || name.starts_with(b"--")) && named == Named::Credential);
    }
    if written.is_quoted || tie == Tie::Setting && (is_capitals || name.starts_with(b"--")) && !is_call(value) {
        return is_literal_secret(name, named, value, written.is_quoted);
    }
    // In Rust, these start a type or an array.
    if is_expression(value) || tie == Tie::Assignment && matches!(value[0], b'&' | b'[') && !is_random(value) {
        return false;
    }
    // A bare word is a variable in code, and a password in a file of settings.
    let is_name = value.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_');
    let after = rest(text, written.range.end);
    let ends_setting = matches!(after, [] | [b'\n' | b'\r' | b'&' | b'\\' | b'<', ..])
        || tie == Tie::Setting && !matches!(after, [b',' | b')', ..]);
    let is_camel_case = value[1..].iter().any(u8::is_ascii_uppercase);
    let is_lone_word = value.len() >= 6
        && !value.contains(&b'_')
        && !(is_camel_case && (names_a_secret(value) || value[0].is_ascii_uppercase()));
    let is_variable = is_name && !is_random(value) && !(ends_setting && (is_capitals || is_lone_word));
    !is_variable && is_literal_secret(name, named, value, false)
}

fn is_call(value: &[u8]) -> bool {
    is_expression(value) && matches!(value.last(), Some(b'(' | b'['))
}

fn names_a_secret(value: &[u8]) -> bool {
    ["password", "secret", "token", "key"].iter().any(|word| contains(value, word))
}

fn is_key(value: &[u8]) -> bool {
    is_random(value) && value.iter().all(|&byte| is_base64(byte) || b".~%:|".contains(&byte))
}

fn is_literal_secret(name: &[u8], named: Named, value: &[u8], is_quoted: bool) -> bool {
    // Such as "Wrong password", or the name of the variable that holds it.
    let is_about_one = names_a_secret(value)
        && !has_digit(value)
        && (value.contains(&b' ')
            || value.eq_ignore_ascii_case(name)
            || is_quoted && !value.iter().any(u8::is_ascii_lowercase));
    let is_digest = ["sha256:", "sha256-", "sha512-"].iter().any(|prefix| value.starts_with(prefix.as_bytes()));
    match named {
        _ if is_placeholder(value) || is_about_one || is_digest => false,
        Named::Password => value.len() >= 4 && value.split(|&byte| byte == b' ').count() <= 8,
        Named::Credential => value.len() >= 6 && !value.contains(&b' '),
        Named::Token if value.len() >= 10 && has_digit(value) && value.iter().all(|&byte| is_word_byte(byte)) => {
            is_key(value) || value.iter().any(u8::is_ascii_alphabetic)
        }
        Named::Token | Named::PossibleKey | Named::Cookie => is_key(value),
    }
}

/// Whether all of `value`, which a structure holds under `name`, is a secret.
pub(super) fn is_named_secret(name: &[u8], value: &[u8]) -> bool {
    let is_masked = contains(value.get(..INSPECTED).unwrap_or(value), super::secret::MASK);
    !is_masked
        && classify(name).is_some_and(|named| match named {
            Named::Cookie => value.contains(&b'='),
            Named::Credential if name.eq_ignore_ascii_case(b"authorization") => {
                value.len() >= 8 && !is_placeholder(value)
            }
            named => is_literal_secret(name, named, value, true),
        })
}
