//! Stable codes, each with its explanation.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// The stable name of a kind of finding. Each is a constant, to compare with or to match on.
///
/// ```
/// use ebo_contracts::Code;
///
/// let report = ebo_contracts::validate(b"{");
/// assert!(matches!(report.findings()[0].code(), Code::INVALID_JSON | Code::INVALID_ENCODING));
/// assert_eq!("invalid-json".parse(), Ok(Code::INVALID_JSON));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(&'static [&'static str; 2]);

impl Code {
    /// The code as it is printed, such as `stale-review`.
    pub fn as_str(self) -> &'static str {
        self.0[0]
    }

    /// What the finding means, and how to mend it.
    pub fn explanation(self) -> String {
        self.0[1].lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
    }
}

/// Makes each code of the library and the toolkit a constant of `Code`.
macro_rules! constants {
    ($($(#[doc = $line:literal])+ $constant:ident = $name:literal;)*) => {
        impl Code {
            $($(#[doc = $line])+ pub const $constant: Self = Self(&[$name, concat!($($line, "\n"),+)]);)*

            /// Every code that a finding can have.
            pub const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}

include!("constants.rs");

impl FromStr for Code {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Self::ALL.iter().copied().find(|code| *code == name).ok_or(UnknownName("the code of a finding"))
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// A text cannot be parsed as a code, a severity, a contract or a digest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct UnknownName(pub(crate) &'static str);

impl PartialEq<&str> for Code {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// What `codes!` makes each code with.
pub const fn define_code(name_and_explanation: &'static [&'static str; 2]) -> Code {
    Code(name_and_explanation)
}
