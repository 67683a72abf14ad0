//! Strict reading of JSON, its canonical form (RFC 8785), and digests.
//!
//! ```
//! use ebo_contracts::json::Document;
//!
//! let document = Document::parse(br#"{"b": 1.0, "a": [true]}"#)?;
//! assert_eq!(document.root().canonical(), r#"{"a":[true],"b":1}"#);
//! assert!(document.digest().to_string().starts_with("sha256:"));
//! # Ok::<(), ebo_contracts::Finding>(())
//! ```

pub(crate) mod canonical;
mod causes;
mod children;
pub(crate) mod codes;
pub(crate) mod digest;
pub(crate) mod document;
pub(crate) mod escaped;
#[cfg(feature = "kdna")]
pub mod kdna;
pub(crate) mod node;
mod numbers;
mod pointer;
mod reader;
#[cfg(feature = "sdaqf")]
pub mod sdaqf;
mod shapes;
mod strings;
mod tree;
mod typed;

#[cfg(feature = "ebo")]
pub(crate) use canonical::by_utf16;
pub use canonical::{canonical, digest};
pub use children::{Items, Members};
pub use digest::Digest;
pub(crate) use digest::Hasher;
pub use document::{Document, MAX_DOCUMENT_BYTES};
pub use node::Node;
pub(crate) use node::View;
pub use pointer::escape;
pub use reader::Keep;
pub use typed::TypeError;
