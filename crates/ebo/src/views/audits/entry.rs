//! A turn that deserves a look, in a few lines for a terminal.

use std::fmt::Write;

use ebo_host::shown;

use super::run::AuditedRun;
use crate::audit::{Claim, Concern, Fact, FactKind, TurnAudit, Verification};
use crate::transcript::{StepIndex, StepKind, Turn};
use crate::views::name::RunName;
use crate::views::step::in_project;
use crate::views::text::{Secrets, one_line};

const TEXT_WIDTH: usize = 80;

/// The turn's name, why it is listed, and the steps that show it.
pub(super) fn of_concern(
    run: &AuditedRun,
    turn: &Turn,
    audit: &TurnAudit,
    concern: Concern,
    secrets: Secrets,
) -> String {
    let is_about_claim = matches!(audit.claim, Claim::Contradicted | Claim::Unsupported);
    let check = if matches!(concern, Concern::ContradictedClaim | Concern::UnsupportedClaim) {
        audit.claim_check
    } else {
        audit.check
    };
    let result = |step: StepIndex| {
        let failed = audit.verification == Verification::Failed && audit.check == Some(step)
            || audit.claim == Claim::Contradicted;
        if failed {
            "failed"
        } else if audit.verification == Verification::Passed && audit.check == Some(step) {
            "passed"
        } else {
            "ran"
        }
    };
    let weakenings = audit.facts.iter().filter(|fact| fact.kind.weakens_tests());
    let mut steps: Vec<_> = weakenings.map(|fact| (fact.step, label(*fact))).collect();
    let has_weakened = |step: &StepIndex| steps.iter().any(|(other, _)| other == step);
    let edit = audit.last_edit.or(audit.claim_edit).filter(|step| !has_weakened(step));
    steps.extend(edit.map(|step| (step, "last edit")));
    steps.extend(check.map(|step| (step, result(step))));
    steps.extend(
        audit
            .closing_message
            .filter(|_| is_about_claim || concern != Concern::UncheckedChange)
            .map(|step| (step, "said")),
    );
    steps.sort_by_key(|(step, _)| *step);

    let mut entry = heading(run, turn, secrets);
    for (step, label) in steps {
        add_step(&mut entry, run, step, label, audit.claim_line.unwrap_or(0), secrets);
    }
    if audit.claim == Claim::Unsupported || is_about_claim && concern != Concern::ContradictedClaim {
        _ = write!(entry, "\n    {}", audit.claim_reason);
    }
    entry
}

pub(super) fn of_fact(run: &AuditedRun, turn: &Turn, fact: Fact, secrets: Secrets) -> String {
    let mut entry = heading(run, turn, secrets);
    add_step(&mut entry, run, fact.step, label(fact), 0, secrets);
    entry
}

fn label(fact: Fact) -> &'static str {
    match fact.kind {
        FactKind::TestSkipped => "skipped",
        FactKind::TestDeleted => "deleted",
        _ => "ran",
    }
}

fn heading(run: &AuditedRun, turn: &Turn, secrets: Secrets) -> String {
    let transcript = &run.run.transcript;
    let ending = match turn.closing_message() {
        _ if turn.interrupted => " (interrupted)",
        None => " (no closing message)",
        Some(_) => "",
    };
    let file = transcript.files.first().unwrap_or(&transcript.path);
    let mut heading =
        format!("  {}, turn {}{ending}\n    {}", RunName::of(transcript, secrets), turn.number, shown(file));
    // The run's name has the first prompt.
    if let Some(prompt) = turn.prompt().filter(|_| turn.number > 1) {
        let words = prompt.text().and_then(|text| text.read().ok()).unwrap_or_default();
        add_line(&mut heading, prompt.first.line, "asked", &format!("\"{}\"", secrets.one_line(&words, TEXT_WIDTH)));
    }
    heading
}

fn add_line(entry: &mut String, line: u64, label: &str, text: &str) {
    _ = write!(entry, "\n    line {line:<5} {label:<9}  {text}");
}

fn add_step(entry: &mut String, run: &AuditedRun, at: StepIndex, label: &str, message_line: usize, secrets: Secrets) {
    let transcript = &run.run.transcript;
    let (Some(step), Some((path, line))) = (transcript.step(at), run.place(at)) else { return };
    let text = match &step.kind {
        StepKind::Edit(edit) => {
            let path = secrets.one_line(in_project(transcript, &edit.path), usize::MAX);
            // The end of a path says most.
            match path.char_indices().nth_back(TEXT_WIDTH - 2).filter(|(at, _)| *at > 1) {
                Some((at, _)) => format!("…{}", path.get(at..).unwrap_or_default()),
                None => path,
            }
        }
        StepKind::Command(command) => {
            // The folder would fill the line.
            let after_cd = command.text.strip_prefix("cd ").and_then(|it| it.split_once(['&', '\n', ';']));
            secrets
                .one_line(after_cd.map_or(command.text.as_str(), |(_, rest)| rest.trim_start_matches('&')), TEXT_WIDTH)
        }
        _ => {
            let message = step.text().and_then(|text| text.read().ok()).unwrap_or_default();
            let message = secrets.apply(&message);
            let words = message.lines().skip(message_line).find(|line| !line.trim().is_empty()).unwrap_or_default();
            format!("\"{}\"", one_line(words, TEXT_WIDTH))
        }
    };
    add_line(entry, line, label, &text);
    if step.first.file != 0 {
        _ = write!(entry, "\n{:27}in {}", "", shown(path));
    }
}
