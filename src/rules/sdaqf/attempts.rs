//! Leases, messages and budgets, each against the task graph that it names.

use serde_json::json;

use super::codes::OVERLAPPING_PATHS;
use super::envelope::{self, bind_named, check_address};
use super::form::KIB;
use super::lists::check_ascending;
use super::paths::NormalPath;
use super::references::{check_agreement, check_pinned_files};
use super::task_graph::declared_task;
use crate::json::Node;
use crate::json::sdaqf::digest;
use crate::records::sdaqf::{BudgetLedger, Lease, MailboxMessage, MessagePayload, Task, TaskGraph, WorktreeLease};
use crate::rules::{Chain, Findings, Rules, Subject};

impl Rules for Lease {
    fn alone(lease: Subject<Self>, findings: &mut Findings) {
        envelope::check(lease.document(), envelope::FORM, findings);
    }

    fn linked(lease: Subject<Self>, chain: &mut Chain) {
        check_attempt(lease.node(), chain);
    }
}

impl Rules for MailboxMessage {
    fn alone(message: Subject<Self>, findings: &mut Findings) {
        envelope::check(message.document(), envelope::FORM.up_to(64 * KIB), findings);
        check_ascending(&message.content.causal_parent_message_ids, "/content/causal_parent_message_ids", "", findings);
        check_payload_order(&message.content.payload, findings);
    }

    fn linked(message: Subject<Self>, chain: &mut Chain) {
        check_attempt(message.node(), chain);
        check_pinned_files(message.node(), &[], chain);
    }
}

fn check_payload_order(payload: &MessagePayload, findings: &mut Findings) {
    let mut check = |member: &str, list: &[String]| {
        check_ascending(list, format_args!("/content/payload/{member}"), "", findings);
    };
    match payload {
        MessagePayload::CapabilityObservation(seen) => check("capabilities", &seen.capabilities),
        MessagePayload::DispatchIntent(intent) => {
            check("required_capabilities", &intent.required_capabilities);
            check("required_tools", &intent.required_tools);
        }
        MessagePayload::WorktreeRequest(request) => {
            check("owned_paths", &request.owned_paths);
            let paths: Vec<_> = request.owned_paths.iter().map(|path| NormalPath::exact(path)).collect();
            for (index, path) in paths.iter().enumerate() {
                if paths[..index].iter().any(|earlier| earlier.holds(path)) {
                    let pointer = format!("/content/payload/owned_paths/{index}");
                    findings.error(OVERLAPPING_PATHS, pointer, "this lies below an earlier path of the list");
                }
            }
        }
        MessagePayload::TaskResult(result) => {
            let files = result.evidence_refs.iter().map(|file| (&file.path, &file.sha256));
            check_ascending(files, "/content/payload/evidence_refs", "", findings);
        }
        _ => {}
    }
}

impl Rules for WorktreeLease {
    fn alone(lease: Subject<Self>, findings: &mut Findings) {
        envelope::check(lease.document(), envelope::FORM, findings);
    }

    fn linked(lease: Subject<Self>, chain: &mut Chain) {
        bind_task(lease.node(), chain);
        check_pinned_files(lease.node(), &[], chain);
    }
}

impl Rules for BudgetLedger {
    fn alone(ledger: Subject<Self>, findings: &mut Findings) {
        envelope::check(ledger.document(), envelope::FORM, findings);
    }

    fn linked(ledger: Subject<Self>, chain: &mut Chain) {
        if let Some(graph) = bind_named::<TaskGraph>(ledger.node(), "graph_id", "task graph", chain) {
            let pairs = [("/content/limits", "/content/budget")];
            check_agreement(ledger.node(), graph.node(), "task graph", &pairs, chain.findings());
        }
    }
}

/// Binds the graph that an envelope names, if it was given, and finds the envelope's task in it.
fn bind_task<'a>(envelope: Node<'_>, chain: &mut Chain<'a>) -> Option<&'a Task> {
    let graph = bind_named::<TaskGraph>(envelope, "graph_id", "task graph", chain)?;
    declared_task(graph.record(), envelope.at("/content/task_id")?.as_str()?, chain.findings())
}

/// The key of an attempt covers its task, so it can be computed only with the graph.
fn check_attempt(envelope: Node<'_>, chain: &mut Chain) {
    let (Some(task), Some(content)) = (bind_task(envelope, chain), envelope.get("content")) else { return };
    let effect_digest = digest(task);
    let mut attempt = json!({ "effect_digest": effect_digest });
    for member in ["graph_id", "task_id", "attempt", "fence", "candidate", "context_snapshot_id"] {
        attempt[member] = content.get(member).map(Node::to_value).unwrap_or_default();
    }
    for (pointer, digest) in
        [("/content/idempotency_key", digest(&attempt)), ("/content/payload/effect_digest", effect_digest)]
    {
        if let Some(stated) = envelope.at(pointer).and_then(Node::as_str) {
            check_address(stated, &digest, pointer, chain.findings());
        }
    }
}
