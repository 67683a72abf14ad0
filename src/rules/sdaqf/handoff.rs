//! A handoff's text is fit to go into a prompt, and its prompt is the one that it gives.

use super::codes::{OVER_SDAQF_LIMIT, REPEATED_ENTRY, UNFOUNDED_SUMMARY};
use super::form::{Form, KIB};
use super::lists::check_ascending;
use super::text::check_path_free;
use crate::compute::sdaqf::handoff::has_own_prompt;
use crate::json::Node;
use crate::records::sdaqf::{AutomatedHandoff, HandoffInput};
use crate::rules::{Findings, Rules, Subject};

const FORM: Form = Form::publishable(256 * KIB).verbatim(&["next_prompt"]);
const MAX_PROMPT_ITEMS: usize = 64;
const MAX_MILESTONE_CHARS: usize = 20;
const REFERENCES: &str = "/next_prompt_context/references";
const PROMPT_LISTS: [&str; 5] = [
    "/approval_stops",
    "/next_prompt_context/change_scope",
    "/next_prompt_context/exclusions",
    "/next_prompt_context/completion_criteria",
    "/next_prompt_context/stop_conditions",
];

impl Rules for HandoffInput {
    fn alone(input: Subject<Self>, findings: &mut Findings) {
        FORM.check(input.document(), findings);
        check_account(input.node(), findings);
    }
}

impl Rules for AutomatedHandoff {
    fn alone(handoff: Subject<Self>, findings: &mut Findings) {
        FORM.check(handoff.document(), findings);
        check_account(handoff.node(), findings);
        if !findings.has_errors() && !has_own_prompt(&handoff) {
            let message = "this is not the prompt that the other members give, so the handoff cannot be resumed";
            findings.warning(UNFOUNDED_SUMMARY, "/next_prompt", message);
        }
    }
}

/// Checks the members that a handoff has in common with its input.
fn check_account(record: Node<'_>, findings: &mut Findings) {
    let texts = |list: &str| record.at(list).into_iter().flat_map(Node::items).filter_map(Node::as_str);
    let text = |pointer: &str| record.at(pointer).and_then(Node::as_str).unwrap_or_default();
    for list in ["/completed", "/incomplete", "/open_decisions", "/known_problems"].into_iter().chain(PROMPT_LISTS) {
        for (index, item) in texts(list).enumerate() {
            check_path_free(item, format_args!("{list}/{index}"), findings);
        }
    }
    for pointer in ["/recommended_next", "/next_prompt_context/role"] {
        check_path_free(text(pointer), pointer, findings);
    }
    for list in PROMPT_LISTS.into_iter().chain([REFERENCES]).filter(|list| texts(list).count() > MAX_PROMPT_ITEMS) {
        findings.error(OVER_SDAQF_LIMIT, list, format!("this has more than {MAX_PROMPT_ITEMS} items"));
    }
    if text("/milestone").len() > MAX_MILESTONE_CHARS {
        findings.error(OVER_SDAQF_LIMIT, "/milestone", format!("this has more than {MAX_MILESTONE_CHARS} characters"));
    }
    check_ascending(texts("/evidence_ids"), "/evidence_ids", "", findings);
    for (index, _) in texts("/incomplete").enumerate().filter(|(_, work)| texts("/completed").any(|done| done == *work))
    {
        findings.error(REPEATED_ENTRY, format_args!("/incomplete/{index}"), "this is listed as completed too");
    }
}
