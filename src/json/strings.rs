//! The inside of JSON strings: runs that need no escape, and the escapes between them.

/// How many bytes come before the first quotation mark, backslash or control character.
#[inline]
pub(super) fn plain_run(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        // Eight bytes at a time: subtracting sets the high bit of the first byte that is below the operand.
        let word = u64::from_le_bytes(*word);
        let below = |word: u64, bound: u8| word.wrapping_sub(ONES * u64::from(bound)) & !word;
        let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        let found = (below(word, b' ') | equal(b'"') | equal(b'\\')) & (ONES << 7);
        if found != 0 {
            return index * 8 + found.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + tail.iter().take_while(|byte| !matches!(byte, ..b' ' | b'"' | b'\\')).count()
}

/// Equality for names and tags. Most are short, and comparing their ends is quicker than a call to `memcmp`.
#[inline(always)]
pub(super) fn same(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<N>() == right.first_chunk() && left.last_chunk::<N>() == right.last_chunk()
    }
    left.len() == right.len()
        && match left.len() {
            4..8 => same_ends::<4>(left, right),
            8..16 => same_ends::<8>(left, right),
            16..=32 => same_ends::<16>(left, right),
            _ => left == right,
        }
}

pub(super) enum Escape {
    /// The character, and the length of its escape.
    Character(char, usize),
    LoneSurrogate,
    Unknown,
}

/// Reads the escape that `bytes` begins with.
pub(super) fn escape_at(bytes: &[u8]) -> Escape {
    let character = match bytes.get(1) {
        Some(&same @ (b'"' | b'\\' | b'/')) => char::from(same),
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(b'n') => '\n',
        Some(b'r') => '\r',
        Some(b't') => '\t',
        _ => {
            let Some(first) = code_unit(bytes) else { return Escape::Unknown };
            let second = bytes.get(6..).and_then(code_unit);
            return match char::decode_utf16([first].into_iter().chain(second)).next() {
                Some(Ok(character)) => Escape::Character(character, 6 * character.len_utf16()),
                _ => Escape::LoneSurrogate,
            };
        }
    };
    Escape::Character(character, 2)
}

fn code_unit(bytes: &[u8]) -> Option<u16> {
    let digits = bytes.strip_prefix(br"\u")?.get(..4)?;
    digits.iter().try_fold(0, |unit, digit| Some(unit << 4 | char::from(*digit).to_digit(16)? as u16))
}
