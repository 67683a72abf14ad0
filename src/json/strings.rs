//! The inside of JSON strings: runs that need no escape, and the escapes between them.

use wide::u8x32;

const BLOCK_BYTES: usize = 32;

/// A bit for each quotation mark, backslash and control character.
#[inline(always)]
fn specials(block: &[u8; BLOCK_BYTES]) -> u32 {
    let block = u8x32::from_array(*block);
    // With one bit flipped, the quotation mark comes right after the control characters.
    let flipped = block ^ u8x32::splat(2);
    (flipped.min(u8x32::splat(b' ')).simd_eq(flipped) | block.simd_eq(u8x32::splat(b'\\'))).to_bitmask()
}

/// The last bytes of a text, followed by control characters.
#[inline(never)]
fn padded<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let mut block = [0; N];
    block.iter_mut().zip(bytes.get(at..).unwrap_or_default()).for_each(|(place, byte)| *place = *byte);
    block
}

/// The place of the first quotation mark, backslash or control character from `at` on, or else the end.
#[inline(always)]
pub(super) fn next_special(bytes: &[u8], mut at: usize) -> usize {
    while let Some(block) = bytes.get(at..at + BLOCK_BYTES).and_then(<[u8]>::as_array) {
        match specials(block) {
            0 => at += BLOCK_BYTES,
            found => return at + found.trailing_zeros() as usize,
        }
    }
    at + specials(&padded(bytes, at)).trailing_zeros() as usize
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
            2..4 => same_ends::<2>(left, right),
            4..8 => same_ends::<4>(left, right),
            8..16 => same_ends::<8>(left, right),
            16..=32 => same_ends::<16>(left, right),
            _ => left == right,
        }
}

/// An escape in a string.
pub(super) struct Escape {
    /// The place of its backslash.
    pub start: usize,
    pub end: usize,
    /// None for half a surrogate pair.
    pub character: Option<char>,
}

/// Calls `each` for the escapes from `at` on. Gives the place at which the string ends, well or not.
#[inline(always)]
pub(super) fn for_each_escape(bytes: &[u8], mut at: usize, mut each: impl FnMut(Escape)) -> usize {
    loop {
        // Two blocks, and the letter of an escape that begins at their end.
        let last;
        let window: &[u8; 2 * BLOCK_BYTES + 1] = match bytes.get(at..).and_then(<[u8]>::first_chunk) {
            Some(window) => window,
            None => {
                last = padded(bytes, at);
                &last
            }
        };
        let mut found = window.as_chunks().0.iter().rfold(0, |all, it| all << BLOCK_BYTES | u64::from(specials(it)));
        let mut passed = 0;
        while found != 0 {
            let index = found.trailing_zeros() as usize;
            let start = at + index;
            if window[index] != b'\\' {
                return start;
            }
            // The second byte of an escape can be a special one too, and so can the seventh of a surrogate pair.
            if let byte @ 1.. = SHORT_ESCAPES[usize::from(window[index + 1])] {
                (found, passed) = (found & !(0b11 << index), index + 2);
                each(Escape { start, end: start + 2, character: Some(char::from(byte & 0x7f)) });
            } else {
                let Some(escape) = long_escape(bytes, start) else { return start };
                (found, passed) = (found & !(((1 << (escape.end - start)) - 1) << index), escape.end - at);
                each(escape);
            }
        }
        at += passed.max(2 * BLOCK_BYTES);
    }
}

/// Appends the string whose inside begins at `start` to `out`, and gives the place at which it ends, well or not.
#[inline(always)]
pub(super) fn unescape(
    source: &str,
    start: usize,
    out: &mut String,
    mut on_lone_surrogate: impl FnMut(usize),
) -> usize {
    let mut copied = start;
    let end = for_each_escape(source.as_bytes(), start, |escape| {
        out.push_str(source.get(copied..escape.start).unwrap_or_default());
        out.push(escape.character.unwrap_or_else(|| {
            on_lone_surrogate(escape.start);
            char::REPLACEMENT_CHARACTER
        }));
        copied = escape.end;
    });
    out.push_str(source.get(copied..end).unwrap_or_default());
    end
}

/// For the letter after a backslash, the byte that the two stand for.
const SHORT_ESCAPES: [u8; 256] = {
    let (letters, meanings, mut table, mut index) = (b"\"\\/bfnrt", b"\"\\/\x08\x0c\n\r\t", [0; 256], 0);
    while index < letters.len() {
        table[letters[index] as usize] = meanings[index];
        index += 1;
    }
    table
};

#[inline(never)]
fn long_escape(bytes: &[u8], start: usize) -> Option<Escape> {
    let code_unit = |at: usize| {
        let digits = bytes.get(at..)?.strip_prefix(br"\u")?.get(..4)?;
        digits.iter().try_fold(0, |unit: u16, digit| Some(unit << 4 | char::from(*digit).to_digit(16)? as u16))
    };
    let first = code_unit(start)?;
    let character =
        char::from_u32(first.into()).or_else(|| char::decode_utf16([first, code_unit(start + 6)?]).next()?.ok());
    Some(Escape { start, end: start + 6 * character.map_or(1, char::len_utf16), character })
}
