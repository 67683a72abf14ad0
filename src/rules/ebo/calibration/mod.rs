//! Human calibration: drawing a selection, the history of decisions on it, and the figures that follow from both.
//!
//! The toolkit writes these records with the functions that check them here, so the two cannot drift apart.

mod difference;
mod draw;
mod history;
mod ledger;
mod packet;
mod report;
mod roster;
mod selection;
mod standing;
pub mod statistics;
mod strata;
mod summary;

pub use draw::{Draw, DrawError, check_draw, draw, order_key};
pub use ledger::{Fault, Ledger};
pub use packet::evidence_href;
pub use report::{agreement_with_judge, report};
pub use roster::{Roster, identity};
pub use standing::{Outcome, Standing, States};
pub use summary::summarize;

use crate::records::ebo::{
    CalibrationReport, CalibrationSummary, HumanReviewDecision, ReviewHistory, ReviewPacket, ReviewSample,
    ReviewSampleCriteria, ReviewSourceSet, SavedReviews, StudyReport,
};
use crate::rules::{Area, entry};

pub(crate) const AREA: Area = Area {
    rules: &[
        entry::<ReviewSourceSet>(),
        entry::<ReviewSampleCriteria>(),
        entry::<ReviewSample>(),
        entry::<ReviewPacket>(),
        entry::<HumanReviewDecision>(),
        entry::<SavedReviews>(),
        entry::<ReviewHistory>(),
        entry::<CalibrationSummary>(),
        entry::<CalibrationReport>(),
        entry::<StudyReport>(),
    ],
    codes: &[
        strata::CODES,
        selection::CODES,
        draw::CODES,
        packet::CODES,
        roster::CODES,
        ledger::CODES,
        history::CODES,
        summary::CODES,
    ],
};
