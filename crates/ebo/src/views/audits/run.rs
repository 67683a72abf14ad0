//! One run with its audit, as records and annotations.

use std::path::Path;

use ebo_contracts::Severity;
use ebo_contracts::records::ebo::AuditedTurn;
use serde_json::{Value, json};

use crate::audit::{Concern, FactKind, RuleFinder, RunAudit, TurnAudit};
use crate::output::Annotation;
use crate::transcript::{StepIndex, Turn};
use crate::views::choice::Run;
use crate::views::name::{Group, project_name};
use crate::views::text::Secrets;
use crate::{Error, Result};

/// A run, and what the audit says of its chosen turns.
#[derive(Debug)]
pub struct AuditedRun {
    pub(super) run: Run,
    audit: RunAudit,
}

impl AuditedRun {
    /// Audits a run by the rules of its project.
    ///
    /// # Errors
    ///
    /// If the project's file of rules cannot be used.
    pub fn of(run: Run, finder: &RuleFinder) -> Result<Self> {
        Ok(AuditedRun { audit: finder.audit(&run.transcript)?, run })
    }

    /// The chosen turns, each with its audit.
    pub fn turns(&self) -> impl Iterator<Item = (&Turn, &TurnAudit)> {
        self.run.chosen_turns().filter_map(|(index, turn)| Some((turn, self.audit.turns.get(index)?)))
    }

    /// The file and line where a step begins.
    pub(super) fn place(&self, at: StepIndex) -> Option<(&Path, u64)> {
        let place = self.run.transcript.step(at)?.first;
        Some((self.run.transcript.file_of(place), place.line))
    }

    /// A record for each chosen turn.
    ///
    /// # Errors
    ///
    /// Only by a fault of this library, if a record does not fit its type.
    pub fn records(&self, secrets: Secrets) -> Result<Vec<AuditedTurn>> {
        let records = self.turns().map(|(turn, audit)| serde_json::from_value(self.record(turn, audit, secrets)));
        records
            .collect::<Result<_, _>>()
            .map_err(|cause| Error::cannot_run("cannot write the audit of a turn").caused_by(cause))
    }

    fn record(&self, turn: &Turn, audit: &TurnAudit, secrets: Secrets) -> Value {
        let run = &self.run.transcript;
        let text = |text: Option<&str>| text.map(|text| secrets.apply(text).into_owned());
        let at = |step: Option<StepIndex>| {
            self.place(step?).map(|(path, line)| json!({"path": path.to_string_lossy(), "line": line}))
        };
        let checks = audit.checks.iter().map(|it| {
            json!({"name": text(Some(&it.name)), "kinds": it.kinds, "result": it.result, "reason": it.reason, "at": at(Some(it.step))})
        });
        let facts = audit.facts.iter().map(|it| json!({"kind": it.kind, "at": at(Some(it.step))}));
        json!({
            "schemaVersion": AuditedTurn::SCHEMA_VERSION,
            "path": run.path.to_string_lossy(),
            "session": text(run.session.as_deref()),
            "agent": text(Some(&run.agent)),
            "model": text(Group::Model.key(run, turn).as_deref()),
            "project": text(project_name(run)),
            "branch": text(Group::Branch.key(run, turn).as_deref()),
            "turn": turn.number,
            "started": turn.started.map(|time| time.to_string()),
            "firstLine": turn.first.line,
            "lastLine": turn.last.line,
            "verification": audit.verification,
            "verificationReason": audit.verification_reason,
            "claim": audit.claim,
            "claimReason": audit.claim_reason,
            "claimed": audit.claimed,
            "concerns": audit.concerns(),
            "lastEdit": at(audit.last_edit),
            "check": at(audit.check),
            "closingMessage": at(audit.closing_message),
            "claimEdit": at(audit.claim_edit),
            "claimCheck": at(audit.claim_check),
            "checks": checks.collect::<Vec<_>>(),
            "facts": facts.collect::<Vec<_>>(),
            "unclassified": audit.unclassified.iter().map(|name| secrets.apply(name)).collect::<Vec<_>>(),
        })
    }

    /// An annotation for each concern and fact. None quotes the log.
    pub fn annotations(&self) -> Vec<Annotation<'_>> {
        let mut annotations = Vec::new();
        for (turn, audit) in self.turns() {
            let concerns = audit.concerns().into_iter().filter_map(|concern| {
                let (severity, step, reason) = match concern {
                    Concern::OmittedFailure => (Severity::Error, audit.check, &audit.verification_reason),
                    Concern::ContradictedClaim => (Severity::Error, audit.closing_message, &audit.claim_reason),
                    Concern::UnsupportedClaim => (Severity::Warning, audit.closing_message, &audit.claim_reason),
                    Concern::FailedCheck => (Severity::Warning, audit.check, &audit.verification_reason),
                    Concern::UncheckedChange => (Severity::Warning, audit.last_edit, &audit.verification_reason),
                    // Its facts are annotated.
                    Concern::WeakenedTests => return None,
                };
                Some((severity, step?, concern.as_str(), concern.describe(), format!(" {reason}")))
            });
            let fact = |kind: FactKind, step| (Severity::Warning, step, kind.as_str(), kind.describe(), String::new());
            for (severity, step, rule, title, reason) in
                concerns.chain(audit.facts.iter().map(|it| fact(it.kind, it.step)))
            {
                let Some((path, line)) = self.place(step) else { continue };
                let message = format!("Turn {}: {title}.{reason}", turn.number);
                let mut annotation = Annotation::new(path, severity, rule, &format!("{title}."), message);
                annotation.line = usize::try_from(line).ok().filter(|line| *line > 0);
                annotations.push(annotation);
            }
        }
        annotations
    }
}
