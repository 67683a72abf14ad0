//! Human calibration: draw assertions for review, record what people decide, and measure the judge by it.
//!
//! [`sources`] and [`criteria`] prepare a draw, and [`Selection::draw`] makes it. [`write_packet`] makes the pages
//! that reviewers work through. A [`Selection`] records their decisions in an append-only history, and sums it up.
//!
//! ```
//! use ebo::calibration::{Remap, Selection, report_text};
//!
//! # let study = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/study"));
//! let selection = Selection::open(&study.join("selection.json"), &Remap::new(), &())?;
//! let history = study.join("history.json");
//! assert_eq!(selection.summarize(&history)?.totals.confirmed_eligible_assertions, 1);
//! let report = selection.report(Some(&history))?;
//! println!("{}", report_text(&report));
//! # Ok::<(), ebo::Error>(())
//! ```

mod criteria;
mod decide;
pub(crate) mod figures;
pub(crate) mod files;
mod history;
pub(crate) mod locate;
mod lock;
mod packet;
mod pool;
mod report;
mod report_text;
mod selection;
mod sources;

use std::path::Path;

pub use criteria::{Facet, criteria, unstratified_criteria};
pub use decide::{Applied, Ruling};
use ebo_host::store;
pub use history::Recorded;
pub use locate::Remap;
pub(crate) use packet::review_page;
pub use packet::{PacketScope, inspect, write_packet, write_packet_at};
pub use report::report_page;
pub use report_text::{outcome_line, report_text};
pub use selection::{PathStyle, Selection};
pub(crate) use sources::wanted_sources;
pub use sources::{Sources, sources};

use crate::Result;
use crate::evidence::refuse_inside_bundle;

/// Refuses an output that exists or lies in a bundle, before the work for it is done.
pub(crate) fn refuse_output(path: &Path) -> Result<()> {
    refuse_inside_bundle(path)?;
    store::refuse_existing(path)
}

/// Writes a new, private file outside any bundle.
pub(crate) fn write_output(path: &Path, text: &str) -> Result<()> {
    refuse_inside_bundle(path)?;
    store::write_new(path, text.as_bytes())
}

/// A time as upstream writes it: UTC, with milliseconds.
fn time_text(time: jiff::Timestamp) -> String {
    format!("{time:.3}")
}
