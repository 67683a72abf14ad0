//! The one checked way from a run bundle to events and citations.
//!
//! [`Evidence::open`] checks a bundle's manifest and files, qualifies it, has an [`Adapter`] turn its native records
//! into a dataset, and checks that. What comes out can [`ground`](Evidence::ground) an assertion, and a [`Grounded`]
//! assertion can be [`confirm`](Grounded::confirm)ed by a person's review. None of these types has another way in.
//!
//! ```
//! use ebo::evidence::Evidence;
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bundles"))?;
//! let evidence = Evidence::open("codex-run")?;
//! let assertion = ebo::parse(&std::fs::read("codex-run.assertion.json")?)?;
//! let review = ebo::parse(&std::fs::read("codex-run.review.json")?)?;
//! let grounded = evidence.ground(&assertion)?;
//! for cited in grounded.citations() {
//!     println!("{}: {}", cited.event.id, evidence.excerpt(cited.event, 80)?);
//! }
//! println!("confirmed: {}", grounded.confirm(&review)?.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adapter;
mod body;
mod capture;
mod content;
mod corpus;
mod dataset;
mod event;
mod files;
mod folders;
mod ground;
mod harness;
pub mod import;
mod labels;
mod lookup;
mod manifest;
mod natives;
mod open;
mod projection;
mod qualify;
mod recognition;
mod record;

pub use adapter::Adapter;
pub use capture::Capture;
pub use content::Content;
pub use corpus::Corpus;
pub use ebo_contracts::__private::rules::ebo::behavior::{Resolution, Resolver};
pub use event::{Attribute, Event};
pub(crate) use files::{EVIDENCE_FILE_MISSING, check_files};
pub use folders::LeftOut;
pub(crate) use folders::{FolderContents, reason_without_path};
pub use ground::{Cited, Confirmed, Grounded, ResolvedDataset};
pub(crate) use manifest::own_files;
pub use manifest::{BundleFile, LabelledImport, Manifest};
pub use open::Evidence;
pub use projection::{Projection, RecordId};
pub use qualify::Gap;
pub(crate) use recognition::{is_bundle, is_outside_bundles, refuse_inside_bundle};
pub use record::{NativeRecord, RecordKind, RecordShape};

/// The codes of what is wrong with a bundle's files.
pub(crate) const CODES: &[&[ebo_contracts::Code]] = &[files::CODES, import::CODES];
