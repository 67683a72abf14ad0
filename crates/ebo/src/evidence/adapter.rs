//! The one trait between a harness's records and uniform events.

use ebo_contracts::records::ebo::CapabilityProfile;

use super::{Capture, Manifest, Projection, RecordShape};
use crate::Error;

/// Turns the records of one harness into uniform events.
///
/// An adapter states what its harness's records mean, and nothing else: files, digests, qualification and the
/// integrity of the dataset are checked around it. Give one to [`Evidence::open_with`](super::Evidence::open_with).
///
/// ```
/// use ebo::evidence::{Adapter, Capture, Event, Manifest, Projection};
/// use ebo::records::ebo::{ActorKind, CapabilityProfile, EventFamily, EventPhase};
///
/// struct Notes(CapabilityProfile);
///
/// impl Adapter for Notes {
///     fn reads(&self, manifest: &Manifest) -> bool {
///         manifest.harness_id() == "notes"
///     }
///
///     fn version(&self, manifest: &Manifest) -> Result<String, ebo::Error> {
///         manifest.require_version(&["1.0"]).map(|_| "0.1.0".to_owned())
///     }
///
///     fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile, ebo::Error> {
///         for (n, record) in capture.records().iter().enumerate() {
///             let listed = out.list(record, "note");
///             if record.document().get("text").is_some() {
///                 let id = format!("note-{n}");
///                 let event = Event::new(id, EventFamily::Message, EventPhase::Instant, ActorKind::Agent);
///                 out.event(listed, event.content(Some("/text"), None, None));
///             } else {
///                 out.unmapped(listed, "The note has no text.");
///             }
///         }
///         Ok(self.0.clone())
///     }
/// }
/// ```
pub trait Adapter: Sync {
    /// Whether the bundle comes from this adapter's harness, at whatever version.
    fn reads(&self, manifest: &Manifest) -> bool;

    /// The adapter's version for the dataset, or the refusal of a harness version that it does not know.
    fn version(&self, manifest: &Manifest) -> Result<String, Error>;

    /// Which records [`Capture::records`] gives.
    fn shape(&self) -> RecordShape {
        RecordShape::SessionLines
    }

    /// Checks that the records belong to this run, lists each in `out` with its events or as unmapped, and declares
    /// what the events can and cannot show.
    fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile, Error>;
}
