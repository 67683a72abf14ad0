//! What this crate lends to the other crates of `ebo`, which pin its version. It is no part of the interface.

pub use crate::codes;
pub use crate::finding::{Findings, counted, define_code, holds_secret, printable, quoted};
pub use crate::schema::closest;
pub use crate::validate::{
    Binding, EditReport, INVALID_COMPANION, Inspected, Link, Match, Need, Reading, all_codes, link, link_each,
};

pub mod compute {
    #[cfg(any(feature = "ebo", feature = "sdaqf"))]
    pub use crate::compute::*;
}

pub mod json {
    pub use crate::json::canonical::by_utf16;
    pub use crate::json::codes::*;
    pub use crate::json::digest::Hasher;
    pub use crate::json::document::{Original, decode, error_in_text, salvage_into};
    pub use crate::json::escaped::Escaped;
    pub use crate::json::node::still_escaped;

    #[cfg(feature = "sdaqf")]
    pub mod sdaqf {
        pub use crate::json::sdaqf::*;
    }
}

pub mod rules {
    pub use crate::rules::*;
}

pub mod schema {
    pub use crate::schema::codes::*;
    pub use crate::schema::{bundled_contract, is_known_format, schema_verdicts};
}

/// Defines a constant for each code, and `CODES`, the list of them. The doc comment is what `ebo explain` prints.
// An exported macro lies at the root of the crate, where the hiding of this module does not reach it.
#[doc(hidden)]
#[macro_export]
macro_rules! codes {
    ($($(#[doc = $line:literal])+ $constant:ident = $name:literal;)*) => {
        $(
            $(#[doc = $line])+
            pub const $constant: $crate::Code = $crate::__private::define_code(&[$name, concat!($($line, "\n"),+)]);
        )*
        /// The codes of this module.
        pub const CODES: &[$crate::Code] = &[$($constant),*];
    };
}
