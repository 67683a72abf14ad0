//! What a run's records claim, and how far each claim is borne out. Only what was replayed here is a fact.

use std::collections::{BTreeMap, BTreeSet};

use ebo_contracts::__private::compute::sdaqf::disagreement::settle;
use ebo_contracts::__private::compute::sdaqf::values::sorted;
use ebo_contracts::records::sdaqf::*;
use serde::Serialize;

use super::deliveries::Deliveries;

/// How a claim is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Classification {
    /// It was replayed.
    Fact,
    /// It rests on recorded evidence, or on an agent's or a reviewer's word.
    Inference,
    /// The specification takes it for granted.
    Assumption,
    /// Nothing settles it.
    Unknown,
}

/// What the sources say of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    /// They bear it out.
    Supported,
    /// They speak against it.
    Refuted,
    /// They do neither, or both.
    Unresolved,
}

/// Something that speaks of a claim.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Source {
    /// Its id.
    pub source_id: String,
    /// `user`, `agent`, `skill`, `program`, `review` or `unknown`.
    pub source_kind: &'static str,
    /// Its own status.
    pub status: String,
    /// The id of its record, if it is one.
    pub artifact_id: Option<String>,
    /// What an agent said.
    pub assertion: Option<String>,
    /// The files and ids that it cites.
    pub references: Vec<String>,
}

/// One statement about the work.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Claim {
    /// Its id.
    pub claim_id: String,
    /// What it says.
    pub statement: String,
    /// How it is known.
    pub classification: Classification,
    /// What its sources say.
    pub conclusion: Conclusion,
    /// Those for it.
    pub supporting_sources: Vec<Source>,
    /// Those against it.
    pub refuting_sources: Vec<Source>,
    /// The others.
    pub unresolved_sources: Vec<Source>,
    /// True for all but a fact.
    pub human_review_required: bool,
    /// A code for why it is so classified.
    pub rationale: &'static str,
    /// The requirements that a ledger's claim is about.
    pub requirement_ids: Vec<String>,
    #[serde(skip)]
    origin: String,
}

use Classification::{Assumption, Fact, Inference, Unknown};
use Conclusion::{Refuted, Supported, Unresolved};

fn source<'a>(id: &str, kind: &'static str, status: &str, references: impl IntoIterator<Item = &'a String>) -> Source {
    Source {
        source_id: id.to_owned(),
        source_kind: kind,
        status: status.to_owned(),
        artifact_id: None,
        assertion: None,
        references: sorted(references),
    }
}

impl Claim {
    fn new(
        id: String,
        statement: &str,
        (classification, rationale): (Classification, &'static str),
        mut sources: Vec<(Conclusion, Source)>,
    ) -> Self {
        sources.sort_by(|(_, one), (_, other)| {
            (one.source_kind, &one.source_id).cmp(&(other.source_kind, &other.source_id))
        });
        let that_say = |said| sources.iter().filter(|(it, _)| *it == said).map(|(_, source)| source.clone()).collect();
        Self {
            claim_id: id,
            statement: statement.to_owned(),
            classification,
            conclusion: if matches!(classification, Fact | Inference) { Supported } else { Unresolved },
            supporting_sources: that_say(Supported),
            refuting_sources: that_say(Refuted),
            unresolved_sources: that_say(Unresolved),
            human_review_required: classification != Fact,
            rationale,
            requirement_ids: Vec::new(),
            origin: sources.first().map(|(_, source)| source.source_id.clone()).unwrap_or_default(),
        }
    }

    /// All its sources.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.supporting_sources.iter().chain(&self.refuting_sources).chain(&self.unresolved_sources)
    }
}

fn of_ledger(ledger: &ClaimEvidenceLedger, claim: &LedgerClaim) -> Claim {
    let of_evidence = |evidence: &LedgerEvidence| {
        let kind = match evidence.type_ {
            EvidenceType::Test | EvidenceType::StaticAnalysis | EvidenceType::TypeCheck | EvidenceType::Benchmark => {
                "program"
            }
            EvidenceType::ManualReview | EvidenceType::SourceReview | EvidenceType::Visual => "review",
            _ => "unknown",
        };
        let says = match evidence.status {
            EvidenceStatus::Pass => Supported,
            EvidenceStatus::Fail => Refuted,
            _ => Unresolved,
        };
        (
            says,
            source(
                &evidence.evidence_id,
                kind,
                evidence.status.as_str(),
                evidence.artifacts.iter().map(|file| &file.path),
            ),
        )
    };
    let sources: Vec<_> =
        ledger.evidence.iter().filter(|it| it.claim_ids.contains(&claim.claim_id)).map(of_evidence).collect();
    let conclusion = sources
        .first()
        .map(|(says, _)| *says)
        .filter(|first| sources.iter().all(|(says, _)| says == first))
        .unwrap_or(Unresolved);
    let class = match (claim.state, conclusion) {
        (ClaimState::Verified, Supported) if sources.iter().any(|(_, it)| it.source_kind == "program") => {
            (Inference, "machine-evidence-recorded-but-not-independently-replayed")
        }
        (ClaimState::Verified, Supported) => (Inference, "review-supported-claim"),
        _ if sources.iter().any(|(says, _)| *says != Supported) => (Unknown, "conflicting-or-unresolved-evidence"),
        _ => (Unknown, "claim-not-machine-verified"),
    };
    let requirement_ids = claim.requirement_ids.clone();
    Claim { conclusion, requirement_ids, ..Claim::new(claim.claim_id.clone(), &claim.statement, class, sources) }
}

/// How many agents agree never counts.
fn of_finding(id: &str, accounts: &[(&AgentResult, &AgentFinding)]) -> Claim {
    let agents: BTreeSet<_> = accounts.iter().map(|(result, _)| &result.agent_id).collect();
    let versions: BTreeSet<_> =
        accounts.iter().map(|(_, it)| (&it.statement, it.severity, it.evidence_strength, &it.counterexample)).collect();
    let winner = settle(id, accounts.iter().map(|(result, _)| *result)).ok().map(|it| it.selected_agent_id);
    let class = match versions.len() {
        _ if agents.len() < accounts.len() => (Unknown, "duplicate-agent-identity"),
        1 if versions.iter().all(|it| it.2 == EvidenceStrength::Unverified) => (Unknown, "agent-evidence-unverified"),
        1 => (Inference, "agent-supported-inference"),
        _ if winner.is_none() => (Unknown, "equal-strength-agent-disagreement"),
        _ => (Inference, "agent-disagreement-ranked-by-existing-evidence-policy"),
    };
    let of_account = |(result, finding): &(&AgentResult, &AgentFinding)| {
        let says = match class.0 {
            Unknown => Unresolved,
            _ if versions.len() == 1 || winner.as_ref() == Some(&result.agent_id) => Supported,
            _ => Refuted,
        };
        let (status, cites) = (
            format!("{}:{}", result.status, finding.evidence_strength),
            finding.specification_refs.iter().chain(&finding.evidence_refs),
        );
        (
            says,
            Source {
                assertion: Some(finding.statement.clone()),
                ..source(&format!("{}:{id}", result.agent_id), "agent", &status, cites)
            },
        )
    };
    let statements: BTreeSet<_> = versions.iter().map(|it| it.0.as_str()).collect();
    Claim::new(id.to_owned(), &Vec::from_iter(statements).join(" | "), class, accounts.iter().map(of_account).collect())
}

fn of_assumptions(baseline: &RequirementBaseline, requirement: &Requirement) -> Vec<Claim> {
    let (id, place) = (&requirement.id, format!("{}:{}", requirement.source.document, requirement.source.line_start));
    let own = (requirement.type_ == RequirementType::Assumption)
        .then(|| (format!("ASSUMPTION-{id}"), &requirement.statement));
    let listed = (1..)
        .zip(&requirement.assumptions)
        .map(|(number, text): (usize, _)| (format!("ASSUMPTION-{id}-{number}"), text));
    let declared = source(&format!("{}:{id}", baseline.baseline_id), "user", "declared", [&place, id]);
    let claim = |(id, text): (String, &String)| {
        Claim::new(id, text, (Assumption, "user-declared-assumption"), vec![(Unresolved, declared.clone())])
    };
    own.into_iter().chain(listed).map(claim).collect()
}

pub(super) fn claims(baseline: &RequirementBaseline, deliveries: &Deliveries) -> Vec<Claim> {
    let ledgers = deliveries.observed.ledgers.iter();
    let mut claims: Vec<_> =
        ledgers.flat_map(|ledger| ledger.claims.iter().map(move |claim| of_ledger(ledger, claim))).collect();
    claims.extend(baseline.requirements.iter().flat_map(|requirement| of_assumptions(baseline, requirement)));
    let mut findings: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for delivery in &deliveries.by_task {
        let (task, Some(result)) = (&delivery.task_id, &delivery.agent_result) else { continue };
        result
            .findings
            .iter()
            .for_each(|finding| findings.entry(&finding.finding_id).or_default().push((result, finding)));
        let recorded =
            |id: &String, source: Source| vec![(Supported, Source { artifact_id: Some(id.clone()), ..source })];
        if let Some(SolverVerification { artifact_id: id, content, .. }) = &delivery.verification {
            let cites = [
                &content.request.path,
                &content.request_id,
                &content.result.path,
                &content.result_id,
                &content.context_snapshot_id,
            ];
            let (statement, class) = (
                format!("The solver's result for {task} was replayed, and holds."),
                (Fact, "verified-solver-result-on-exact-lineage"),
            );
            claims.push(Claim::new(
                format!("SOLVER-{id}"),
                &statement,
                class,
                recorded(id, source(id, "program", "verified", cites)),
            ));
        }
        for RecordBinding { artifact_id: id, reference, .. } in
            delivery.bindings.iter().filter(|it| it.artifact_type == "skill")
        {
            let sources =
                recorded(id, source(id, "skill", "PASS", [&reference.path, &delivery.message_id, &result.agent_id]));
            let statement = format!("The agent of {task} reports that it worked by {}.", reference.path);
            claims.push(Claim::new(
                format!("SKILL-{task}-{:.16}", reference.sha256),
                &statement,
                (Inference, "skill-supported-inference"),
                sources,
            ));
        }
    }
    claims.extend(findings.iter().map(|(id, accounts)| of_finding(id, accounts)));
    let mut counts = BTreeMap::new();
    claims.iter().for_each(|claim| *counts.entry(claim.claim_id.clone()).or_insert(0) += 1);
    for claim in claims.iter_mut().filter(|claim| counts[&claim.claim_id] > 1) {
        claim.claim_id = format!("{}@{}", claim.claim_id, claim.origin);
    }
    claims.sort_by(|one, other| one.claim_id.cmp(&other.claim_id));
    claims
}
