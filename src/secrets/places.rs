//! Secrets that their place gives away: in an address, a header or a program's arguments.

use std::ops::Range;

use super::secret::Secret;
use super::values::{
    INSPECTED, Written, after_blanks, has_digit, is_base64, is_placeholder, is_random, is_word_byte, rest, run_end,
};

/// The password, or the lone token, before the `@` of an address. `start` is just after `://`.
pub(super) fn in_address(text: &[u8], start: usize) -> Option<Secret> {
    let end = run_end(text, start, 2 * INSPECTED, |byte| byte.is_ascii_graphic() && !b"\"'`\\<>".contains(&byte));
    let address = &text[start..end];
    let first_at = memchr::memchr(b'@', address)?;
    // People leave `@` and `/` in a password unescaped.
    let host = run_end(address, first_at, INSPECTED, |byte| !b"/?,".contains(&byte));
    let login = &address[..memchr::memrchr(b'@', &address[..host])?];
    let Some(colon) = memchr::memchr(b':', login) else {
        return (!login.contains(&b'/') && is_random(login))
            .then(|| Secret::by_context(start..start + login.len(), "token in an address"));
    };
    let (user, password) = (&login[..colon], &login[colon + 1..]);
    let after_digits = password.get(run_end(password, 0, 5, |byte| byte.is_ascii_digit()));
    let is_port = password.first().is_some_and(u8::is_ascii_digit) && matches!(after_digits, Some(b'/' | b'?' | b','));
    (!user.contains(&b'/') && !user.starts_with(b"[") && !is_port && !is_placeholder(password))
        .then(|| Secret::by_context(start + colon + 1..start + login.len(), "password in an address"))
}

/// What follows a scheme such as `Bearer`, which ends at `end`. `in_header` says that `Authorization:` came first.
pub(super) fn after_scheme(text: &[u8], end: usize, in_header: bool) -> Option<Secret> {
    let start = after_blanks(text, end);
    let belongs = |byte| is_base64(byte) || b".~:|%".contains(&byte);
    let value = &text[start..run_end(text, start, INSPECTED, belongs)];
    let is_token = if in_header {
        value.len() >= 8 || has_digit(value)
    } else {
        is_random(value) || value.len() >= 24 && !value.iter().any(|byte| b"_-/.".contains(byte))
    };
    (start > end && is_token && !is_placeholder(value))
        .then(|| Secret::by_context(start..run_end(text, start, usize::MAX, belongs), "authorization header"))
}

/// The password among the arguments of a program that takes one under a short option. Its name ends at `end`.
pub(super) fn in_arguments(text: &[u8], program: &[u8], end: usize) -> Option<Secret> {
    let options: &[&str] = match program {
        b"curl" => &["-u", "--user", "-U", "--proxy-user"],
        b"mysql" | b"mysqldump" | b"mysqladmin" | b"mariadb" | b"sshpass" | b"mongosh" | b"mongo" | b"login" => &["-p"],
        b"redis-cli" => &["-a"],
        b"sqlcmd" => &["-P"],
        _ => return None,
    };
    let mut at = end;
    while at < end + 2 * INSPECTED {
        let start = after_blanks(text, at);
        if rest(text, start).starts_with(b"\\\n") {
            at = start + 2;
            continue;
        }
        at = run_end(text, start, INSPECTED, |byte| !byte.is_ascii_whitespace());
        let argument = &text[start..at];
        if matches!(argument, b"" | b"|" | b"&&" | b"||" | b";") {
            return None;
        }
        let Some(option) = options.iter().find(|option| match argument.strip_prefix(option.as_bytes()) {
            Some(after) => option.len() == 2 || matches!(after.first(), None | Some(b'=')),
            None => false,
        }) else {
            continue;
        };
        let joined = start + option.len();
        // After a blank, `mysql -p` is followed by the name of a database.
        if joined == at && (program.starts_with(b"mysql") || program == b"mariadb") {
            return None;
        }
        let value = after_blanks(text, joined + usize::from(text.get(joined) == Some(&b'=')));
        let mut range = Written::at(text, value).range;
        if program == b"curl" {
            range = password_of_pair(text, range)?;
        }
        return (!is_placeholder(&text[range.clone()])).then(|| Secret::by_context(range, "password"));
    }
    None
}

/// Of `user:password`, the password; of `key:`, the key.
fn password_of_pair(text: &[u8], pair: Range<usize>) -> Option<Range<usize>> {
    match memchr::memchr(b':', &text[pair.clone()]) {
        Some(colon) if pair.start + colon + 1 < pair.end => Some(pair.start + colon + 1..pair.end),
        _ => is_random(&text[pair.clone()]).then_some(pair),
    }
}

/// The values of `name=value; name=value` from `start` that could stand for a login.
pub(super) fn cookies(text: &[u8], mut start: usize, found: &mut Vec<Secret>) -> usize {
    loop {
        let equals = run_end(text, start, INSPECTED, is_word_byte);
        if equals == start || text.get(equals) != Some(&b'=') {
            return start;
        }
        let end = run_end(text, equals + 1, usize::MAX, |byte| is_base64(byte) || b".%:|~".contains(&byte));
        let value = &text[equals + 1..end];
        if is_random(value) || value.len() >= 12 && has_digit(value) {
            found.push(Secret::by_context(equals + 1..end, "cookie"));
        }
        if text.get(end) != Some(&b';') {
            return end;
        }
        start = after_blanks(text, end + 1);
    }
}
