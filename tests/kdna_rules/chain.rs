//! The example records, as chains that a test can edit.

use ebo_contracts::{Context, Finding, Report, json};
use serde_json::{Value, json};

use crate::support;

pub const PLAN: &str = "consumption-plan";
pub const TIGHT_PLAN: &str = "consumption-plan-tight";
pub const HOST: &str = "agent-host-capabilities";
pub const LEGACY_HOST: &str = "agent-host-capabilities-legacy";
pub const CAPSULE: &str = "runtime-capsule";
pub const EVIDENCE: &str = "digest-evidence";
pub const REQUEST: &str = "agent-host-request";
pub const RECEIPT: &str = "agent-host-receipt";
pub const REFUSAL: &str = "agent-host-receipt-mismatched";
pub const TRACE: &str = "judgment-trace";

pub const COMPLETED: &[&str] = &[TRACE, RECEIPT, REQUEST, HOST, PLAN];
pub const FAILED: &[&str] = &["judgment-trace-failed", "agent-host-receipt-failed", REQUEST, HOST, PLAN];
pub const CANCELLED: &[&str] = &["judgment-trace-cancelled", "agent-host-receipt-cancelled", REQUEST, HOST, PLAN];
pub const TIMED_OUT: &[&str] = &["judgment-trace-timed-out", "agent-host-receipt-timed-out", REQUEST, HOST, PLAN];
pub const MISMATCHED: &[&str] = &["judgment-trace-blocked-mismatched", REFUSAL, REQUEST, HOST, PLAN];
pub const UNANSWERED: &[&str] = &["judgment-trace-blocked-unanswered", REQUEST, HOST, PLAN];
pub const OVER_BUDGET: &[&str] = &["judgment-trace-blocked-budget", CAPSULE, HOST, TIGHT_PLAN];
pub const UNNEGOTIATED: &[&str] = &["judgment-trace-blocked-negotiation", LEGACY_HOST, PLAN];
pub const UNLOADED: &[&str] = &["judgment-trace-blocked-load", HOST, PLAN];
pub const TRACES: [&[&str]; 9] =
    [COMPLETED, FAILED, CANCELLED, TIMED_OUT, MISMATCHED, UNANSWERED, OVER_BUDGET, UNNEGOTIATED, UNLOADED];

pub fn example(name: &str) -> Value {
    support::example(&format!("kdna/{name}.json"))
}

pub fn other_digest() -> Value {
    json!(format!("sha256:{}", "0".repeat(64)))
}

/// A record and its companions.
#[derive(Clone)]
pub struct Chain(Vec<(&'static str, Value)>);

impl Chain {
    pub fn of(names: &[&'static str]) -> Self {
        Self(names.iter().map(|name| (*name, example(name))).collect())
    }

    pub fn first(&self) -> &Value {
        &self.0[0].1
    }

    /// The first record without its companions.
    pub fn alone(mut self) -> Self {
        self.0.truncate(1);
        self
    }

    /// Edits the first record.
    pub fn set(self, pointer: &str, value: impl Into<Value>) -> Self {
        let name = self.0[0].0;
        self.set_in(name, pointer, value)
    }

    pub fn set_in(mut self, name: &str, pointer: &str, value: impl Into<Value>) -> Self {
        let (_, record) = self.0.iter_mut().find(|(candidate, _)| *candidate == name).unwrap();
        *record.pointer_mut(pointer).unwrap_or_else(|| panic!("{name} has no {pointer}")) = value.into();
        self
    }

    /// Changes a limit in every record, as if the plan had been made with it.
    pub fn with_limit(mut self, limit: &str, value: u64) -> Self {
        let mut plan = example(PLAN);
        plan["budget"][limit] = value.into();
        plan.as_object_mut().unwrap().remove("integrity");
        let digest = json!(json::digest(&plan).to_string());
        let edits = [
            (format!("/budget/{limit}"), json!(value)),
            (format!("/budget/limits/{limit}"), json!(value)),
            ("/integrity/plan_digest".to_owned(), digest.clone()),
            ("/plan_ref/plan_digest".to_owned(), digest),
        ];
        for (_, record) in &mut self.0 {
            for (pointer, value) in &edits {
                record.pointer_mut(pointer).into_iter().for_each(|member| *member = value.clone());
            }
        }
        self
    }

    /// Gives the first record, a request, the digest of its edited capsule.
    pub fn with_capsule_digest(self) -> Self {
        let digest = json::digest(&self.first()["capsule"]).to_string();
        self.set("/runtime_contract/capsule_delivery_digest", digest)
    }

    pub fn reports(&self) -> Vec<Report> {
        let records: Vec<_> = self.0.iter().map(|(_, record)| record.clone()).collect();
        support::reports(&records, Context::default())
    }

    /// Each finding with the name of its record, less the note that a companion has some.
    pub fn findings(&self) -> Vec<(&'static str, Finding)> {
        let by_record = self.0.iter().zip(self.reports());
        by_record
            .flat_map(|((name, _), report)| report.findings().to_vec().into_iter().map(|finding| (*name, finding)))
            .filter(|(_, finding)| finding.code() != "invalid-companion")
            .collect()
    }

    #[track_caller]
    pub fn assert_valid(&self) {
        assert_eq!(self.findings(), [], "{}", self.0[0].0);
    }
}
