//! A gate's verdict follows from its checks.

use super::codes::UNFOUNDED_SUMMARY;
use super::form::Form;
use super::lists::check_unique;
use crate::records::sdaqf::GateResult;
use crate::rules::{Findings, Rules, Subject};

impl Rules for GateResult {
    fn alone(result: Subject<Self>, findings: &mut Findings) {
        Form::PLAIN.check(result.document(), findings);
        check_unique(result.checks.iter().map(|check| &check.check_id), "/checks", "/check_id", findings);
        let failed = || result.checks.iter().filter(|check| !check.passed);
        if result.passed != (failed().count() == 0) {
            let message =
                format!("this is {}, but {} of {} checks failed", result.passed, failed().count(), result.checks.len());
            findings.error(UNFOUNDED_SUMMARY, "/passed", message);
        }
        if !failed().filter(|check| check.hard_blocker).map(|check| &check.check_id).eq(&result.hard_blockers) {
            findings.error(
                UNFOUNDED_SUMMARY,
                "/hard_blockers",
                "these are not the hard checks that failed, in their order",
            );
        }
    }
}
