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

mod canonical;
#[doc(hidden)]
pub mod codes;
mod digest;
mod document;
mod node;
mod reader;
#[cfg(feature = "sdaqf")]
#[doc(hidden)]
pub mod sdaqf;
mod shapes;
mod strings;
mod tree;
mod typed;

#[doc(hidden)]
pub use canonical::by_utf16;
pub use canonical::{canonical, digest};
pub use digest::Digest;
#[doc(hidden)]
pub use digest::Hasher;
pub use document::Document;
#[doc(hidden)]
pub use document::{Keep, MAX_DOCUMENT_BYTES, decode};
pub(crate) use node::View;
pub use node::{Items, Members, Node};
#[doc(hidden)]
pub use typed::TypeError;

/// A member name as one step of a JSON Pointer.
#[doc(hidden)]
pub fn escape(name: &str) -> String {
    name.replace('~', "~0").replace('/', "~1")
}
