//! Many bundles under one folder: their index, and their observations.
//!
//! ```no_run
//! use ebo::corpus::{Filter, Index};
//!
//! let index = Index::build("runs", &())?;
//! index.write("index.jsonl")?;
//! let mut filter = Filter::default();
//! filter.task = Some("fix-login".into());
//! for entry in index.query(&filter) {
//!     println!("{}", entry.manifest_path);
//! }
//! # Ok::<(), ebo::Error>(())
//! ```

mod drift;
mod entry;
mod filter;
mod index;
mod observations;
pub(crate) mod table;

pub use drift::{Drift, DriftKind};
pub use filter::Filter;
pub use index::Index;
pub use observations::{write_corpus_observations, write_observations};
