//! The worktree plan keeps writers apart.

use super::codes::ROLE_NOT_ALLOWED;
use super::form::Form;
use super::lists::check_unique;
use super::paths::{NormalPath, check_disjoint};
use crate::records::sdaqf::WorktreePlan;
use crate::rules::{Findings, Rules, Subject, quoted};

impl Rules for WorktreePlan {
    fn alone(plan: Subject<Self>, findings: &mut Findings) {
        Form::REGISTRY.check(plan.document(), findings);
        let writers = || plan.assignments.iter();
        check_unique(writers().map(|writer| &writer.role_id), "/assignments", "/role_id", findings);
        check_unique(
            writers().map(|writer| NormalPath::folded(&writer.worktree)),
            "/assignments",
            "/worktree",
            findings,
        );
        if let Some(index) = writers().position(|writer| writer.role_id == plan.integrator_role) {
            let message =
                format!("{} is the integrator, and so cannot be one of the writers", quoted(&plan.integrator_role));
            findings.error(ROLE_NOT_ALLOWED, format_args!("/assignments/{index}/role_id"), message);
        }
        check_disjoint(writers().map(|writer| &writer.owned_paths), NormalPath::folded, "/assignments", findings);
    }
}
