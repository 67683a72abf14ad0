//! The reader's numbers: their grammar, and whether a double holds them.

use super::codes::{INEXACT_INTEGER, INVALID_JSON, NUMBER_OUT_OF_RANGE};
use super::reader::{Read, Reader, error};
use super::tree::Kind;
use crate::finding::{Finding, Severity};

const MAX_EXACT_INTEGER: u64 = 1 << 53;

impl Reader<'_> {
    #[inline(always)]
    pub fn number(&mut self, bytes: &[u8], at: usize) -> Read {
        // Most are short and whole.
        let (bytes, mut value, mut length) = (bytes.get(at..).unwrap_or_default(), 0, 0);
        while let Some(digit @ b'0'..=b'9') = bytes.get(length).copied().filter(|_| length < 15) {
            (value, length) = (value * 10 + u64::from(digit - b'0'), length + 1);
        }
        let is_cut = matches!(bytes.get(length), Some(b'0'..=b'9' | b'.' | b'e' | b'E'));
        if length == 0 || is_cut || length > 1 && bytes.starts_with(b"0") {
            return self.any_number(at);
        }
        Ok((self.tree.add_wide(Kind::Unsigned, at, value), at + length))
    }

    /// Where the number's integer part ends, and where all of it does.
    fn ends_of_number(&self, offset: usize) -> Result<(usize, usize), Finding> {
        let bytes = self.source.as_bytes();
        let after_one_of = |at: usize, any: &[u8]| bytes.get(at).is_some_and(|it| any.contains(it)).then_some(at + 1);
        let after_digits = |at: usize| match bytes.iter().skip(at).take_while(|it| it.is_ascii_digit()).count() {
            0 => Err(self.unexpected(at, "a digit")),
            count => Ok(at + count),
        };
        let first_digit = after_one_of(offset, b"-").unwrap_or(offset);
        let integer_end = after_digits(first_digit)?;
        if after_one_of(first_digit, b"0").is_some_and(|after_zero| after_zero < integer_end) {
            return Err(error(INVALID_JSON, offset, "a number has no leading zero"));
        }
        let end = after_one_of(integer_end, b".").map_or(Ok(integer_end), after_digits)?;
        let exponent = after_one_of(end, b"eE").map(|at| after_one_of(at, b"+-").unwrap_or(at));
        Ok((integer_end, exponent.map_or(Ok(end), after_digits)?))
    }

    #[inline(never)]
    fn any_number(&mut self, offset: usize) -> Read {
        let (integer_end, end) = self.ends_of_number(offset)?;
        let text = self.source.get(offset..end).unwrap_or_default();
        if let Ok(small @ ..=MAX_EXACT_INTEGER) = text.parse() {
            return Ok((self.tree.add_wide(Kind::Unsigned, offset, small), end));
        }
        let Some(double) = text.parse::<f64>().ok().filter(|double| double.is_finite()) else {
            return Err(error(NUMBER_OUT_OF_RANGE, offset, "this number is too large for a double"));
        };
        self.tree.has_huge_number |= double.abs() >= MAX_EXACT_INTEGER as f64;
        if end == integer_end && double.abs() >= MAX_EXACT_INTEGER as f64 && format!("{double:.0}") != text {
            let message = "a double cannot hold this integer, so the digest is that of a rounded one";
            self.flaws.push(Finding::new(INEXACT_INTEGER, Severity::Warning, "", message).at_offset(offset));
        }
        // `1.0` and `1e2` are integers to JSON Schema, and so must be to the types.
        let integer = text.parse::<i128>().ok().or((double.fract() == 0.0).then_some(double as i128));
        let (kind, bits) = match integer.map(|integer| (u64::try_from(integer), i64::try_from(integer))) {
            Some((Ok(unsigned), _)) => (Kind::Unsigned, unsigned),
            Some((_, Ok(negative))) => (Kind::Negative, negative as u64),
            _ => (Kind::Float, double.to_bits()),
        };
        Ok((self.tree.add_wide(kind, offset, bits), end))
    }
}
