//! Requirements and their baselines.

use std::collections::HashSet;
use std::fmt::Display;

use super::codes::{REVERSED_RANGE, STALE_ID, STRAY_CRITERION, UNDECLARED_ID, UNPORTABLE_PATH};
use super::form::{Form, MIB};
use super::lists::check_unique;
use super::references::check_agreement;
use super::text::statement_key;
use crate::json::Node;
use crate::json::sdaqf::sha256;
use crate::records::sdaqf::{IdentifierSource, Requirement, RequirementBaseline, RequirementList, RequirementType};
use crate::rules::{Chain, Findings, Rules, Subject, quoted};

const FORM: Form = Form::PLAIN.up_to(8 * MIB);

/// The id of the baseline of the specification with this digest.
pub fn baseline_id(source_sha256: &str) -> String {
    format!("RB-{:.16}", source_sha256.to_ascii_uppercase())
}

/// The id of a requirement that the specification gives none. It survives reordering, and changes of case.
pub fn generated_id(type_: RequirementType, statement: &str) -> String {
    let prefix = match type_ {
        RequirementType::Functional => "FR",
        RequirementType::Nonfunctional => "NFR",
        RequirementType::Constraint => "C",
        RequirementType::NonGoal => "NG",
        RequirementType::Assumption => "ASM",
        RequirementType::OpenDecision => "OD",
    };
    format!("{prefix}-AUTO-{:.12}", sha256(statement_key(statement).as_bytes()))
}

impl Rules for Requirement {
    fn alone(requirement: Subject<Self>, findings: &mut Findings) {
        FORM.check(requirement.document(), findings);
        check_requirement(&requirement, "", findings);
    }
}

impl Rules for RequirementList {
    fn alone(list: Subject<Self>, findings: &mut Findings) {
        FORM.check(list.document(), findings);
        check_requirements(&list.0, "", findings);
    }
}

impl Rules for RequirementBaseline {
    fn alone(baseline: Subject<Self>, findings: &mut Findings) {
        FORM.check(baseline.document(), findings);
        let id = baseline_id(&baseline.source.sha256);
        if baseline.baseline_id != id {
            findings.error(STALE_ID, "/baseline_id", format!("the specification's digest gives {id}"));
        }
        if !stays_inside(&baseline.source.path) {
            let message = format!("the path {} is absolute, or goes through `..`", quoted(&baseline.source.path));
            findings.error(UNPORTABLE_PATH, "/source/path", message);
        }
        check_requirements(&baseline.requirements, "/requirements", findings);
        check_source_criteria(&baseline, findings);
        check_diagnostics(&baseline, findings);
        check_unique(&baseline.approval_state.required, "/approval_state/required", "", findings);
    }
}

/// Binds the baseline that a ledger or a review names by `id`, if one was given.
pub(super) fn bind_baseline(record: Node<'_>, id: &str, chain: &mut Chain) {
    if let Some(baseline) = chain.optional_where::<RequirementBaseline>(|baseline| baseline.baseline_id == id) {
        check_agreement(record, baseline.node(), "baseline", &[("/baseline_id", "/baseline_id")], chain.findings());
    }
}

fn stays_inside(path: &str) -> bool {
    let on_drive = matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    !(on_drive || path.starts_with(['/', '\\']) || path.split(['/', '\\']).any(|name| name == ".."))
}

fn check_requirements(requirements: &[Requirement], list: &str, findings: &mut Findings) {
    check_unique(requirements.iter().map(|requirement| &requirement.id), list, "/id", findings);
    for (index, requirement) in requirements.iter().enumerate() {
        check_requirement(requirement, format_args!("{list}/{index}"), findings);
    }
}

fn check_requirement(requirement: &Requirement, at: impl Display, findings: &mut Findings) {
    let criteria = || requirement.acceptance_criteria.iter().map(|criterion| &criterion.id);
    check_unique(criteria(), format_args!("{at}/acceptance_criteria"), "/id", findings);
    let prefix = criterion_prefix(requirement);
    let shown_prefix = std::cell::LazyCell::new(|| quoted(&prefix));
    for (index, id) in criteria().enumerate().filter(|(_, id)| !id.starts_with(&prefix)) {
        let message = format!("{} does not start with {}", quoted(id), *shown_prefix);
        findings.error(STRAY_CRITERION, format_args!("{at}/acceptance_criteria/{index}/id"), message);
    }
    if requirement.identifier_source == IdentifierSource::Generated {
        let id = generated_id(requirement.type_, &requirement.statement);
        if requirement.id != id {
            findings.error(STALE_ID, format_args!("{at}/id"), format!("the type and the statement give {id}"));
        }
    }
    check_lines(requirement.source.line_start, requirement.source.line_end, format_args!("{at}/source"), findings);
}

fn criterion_prefix(requirement: &Requirement) -> String {
    format!("AC-{}-", requirement.id)
}

fn check_source_criteria(baseline: &RequirementBaseline, findings: &mut Findings) {
    let ids = || baseline.source_acceptance_criteria.iter().map(|criterion| &criterion.id);
    check_unique(ids(), "/source_acceptance_criteria", "/id", findings);
    // When no prefix extends another, only the last one that sorts before an id can start it.
    let mut prefixes: Vec<_> = baseline.requirements.iter().map(criterion_prefix).collect();
    prefixes.sort_unstable();
    prefixes.dedup_by(|longer, shorter| longer.starts_with(shorter.as_str()));
    for (index, id) in ids().enumerate() {
        let nearest = prefixes[..prefixes.partition_point(|prefix| prefix <= id)].last();
        if !nearest.is_some_and(|prefix| id.starts_with(prefix)) && !is_of_milestone(id) {
            let message = format!("{} belongs to no requirement and to no milestone", quoted(id));
            findings.error(STRAY_CRITERION, format_args!("/source_acceptance_criteria/{index}/id"), message);
        }
    }
}

/// Whether a criterion's id is like `AC-M1-2`.
pub fn is_of_milestone(criterion: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit());
    let numbers = criterion.strip_prefix("AC-M").and_then(|rest| rest.split_once('-'));
    numbers.is_some_and(|(milestone, number)| is_number(milestone) && is_number(number))
}

fn check_diagnostics(baseline: &RequirementBaseline, findings: &mut Findings) {
    check_unique(baseline.diagnostics.iter().map(|diagnostic| &diagnostic.id), "/diagnostics", "/id", findings);
    let known: HashSet<_> = baseline.requirements.iter().map(|requirement| &requirement.id).collect();
    for (index, diagnostic) in baseline.diagnostics.iter().enumerate() {
        check_lines(diagnostic.line_start, diagnostic.line_end, format_args!("/diagnostics/{index}"), findings);
        for (position, id) in diagnostic.requirement_ids.iter().enumerate().filter(|(_, id)| !known.contains(id)) {
            let message = format!("the baseline has no requirement {}", quoted(id));
            findings.error(UNDECLARED_ID, format_args!("/diagnostics/{index}/requirement_ids/{position}"), message);
        }
    }
}

fn check_lines(start: u64, end: u64, at: impl Display, findings: &mut Findings) {
    if end < start {
        findings.error(
            REVERSED_RANGE,
            format_args!("{at}/line_end"),
            format!("the lines end at {end}, but start at {start}"),
        );
    }
}
