//! The string formats in which Ajv, the families' own validator, differs from the RFCs. Their verdict must be ours.

pub(super) type Check = fn(&str) -> bool;

pub(super) const OF_AJV: [(&str, Check); 2] = [("date-time", is_date_time), ("uri", is_uri)];

/// RFC 3339, but also with whitespace for `T`, and with the offsets `+0200` and `+02`.
fn is_date_time(text: &str) -> bool {
    date_time(text) == Some(true)
}

fn date_time(text: &str) -> Option<bool> {
    let (date, rest) = text.split_at_checked(10)?;
    let time = rest.strip_prefix(|separator| matches!(separator, 'T' | 't') || is_ecmascript_space(separator))?;
    let (year, month, day) = (number(date, 0..4)?, number(date, 5..7)?, number(date, 8..10)?);
    let (hour, minute, second) = (number(time, 0..2)?, number(time, 3..5)?, number(time, 6..8)?);
    let punctuated = [date.get(4..5)?, date.get(7..8)?, time.get(2..3)?, time.get(5..6)?] == ["-", "-", ":", ":"];
    jiff::civil::Date::new(year, month as i8, day as i8).ok()?;

    let mut zone = time.get(8..)?;
    if let Some(fraction) = zone.strip_prefix('.') {
        zone = fraction.strip_prefix(|c: char| c.is_ascii_digit())?.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    let (east_hours, east_minutes) = offset(zone)?;
    let utc_minute = minute - east_minutes;
    let utc_hour = hour - east_hours - i16::from(utc_minute < 0);
    let in_leap_minute = matches!(utc_hour, 23 | -1) && matches!(utc_minute, 59 | -1);
    Some(punctuated && (hour < 24 && minute < 60 && second < 60 || in_leap_minute && second <= 60))
}

fn offset(zone: &str) -> Option<(i16, i16)> {
    let minutes = match zone.as_bytes() {
        [b'Z' | b'z'] => return Some((0, 0)),
        [b'+' | b'-', _, _] => 0,
        [b'+' | b'-', _, _, _, _] => number(zone, 3..5)?,
        [b'+' | b'-', _, _, b':', _, _] => number(zone, 4..6)?,
        _ => return None,
    };
    let (sign, hours) = (if zone.starts_with('-') { -1 } else { 1 }, number(zone, 1..3)?);
    (hours < 24 && minutes < 60).then_some((sign * hours, sign * minutes))
}

fn number(text: &str, range: std::ops::Range<usize>) -> Option<i16> {
    text.get(range).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()))?.parse().ok()
}

pub(super) fn is_ecmascript_space(character: char) -> bool {
    character == '\u{feff}' || character.is_whitespace() && character != '\u{85}'
}

/// RFC 3986, but with something between the scheme and any query, and with a loose authority.
fn is_uri(text: &str) -> bool {
    let Some((scheme, rest)) = text.split_once(':') else { return false };
    let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    scheme.starts_with(|first: char| first.is_ascii_alphabetic())
        && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
        && (!path.is_empty() && is_uri_text(path) || has_address_in_brackets(path) == Some(true))
        && is_uri_text(query)
        && is_uri_text(fragment)
}

fn has_address_in_brackets(path: &str) -> Option<bool> {
    let path = path.strip_prefix("//").or(path.strip_prefix('/'))?;
    let (user, rest) = path.split_once('[')?;
    let (address, rest) = rest.split_once(']')?;
    let (port, path) = rest.split_once('/').unwrap_or((rest, ""));
    let is_future_address =
        address.strip_prefix(['v', 'V']).and_then(|rest| rest.split_once('.')).is_some_and(|(version, rest)| {
            u128::from_str_radix(version, 16).is_ok()
                && !rest.is_empty()
                && !rest.contains(['%', '/', '@'])
                && is_uri_text(rest)
        });
    Some(
        (user.is_empty() || user.strip_suffix('@').is_some_and(|user| !user.contains(['@', '/']) && is_uri_text(user)))
            && (address.parse::<std::net::Ipv6Addr>().is_ok() || is_future_address)
            && (port.is_empty() || port.strip_prefix(':').is_some_and(|port| port.bytes().all(|b| b.is_ascii_digit())))
            && is_uri_text(path),
    )
}

fn is_uri_text(text: &str) -> bool {
    let is_escape = |rest: &str| rest.get(..2).is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
    text.bytes().all(|byte| matches!(byte, b'!' | b'$'..=b';' | b'=' | b'?'..=b'Z' | b'_' | b'a'..=b'z' | b'~'))
        && text.split('%').skip(1).all(is_escape)
}
