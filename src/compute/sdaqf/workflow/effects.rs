//! What a task may do beyond reading, and whose approval that needs.

use serde_json::json;

use super::sources::Sources;
use crate::compute::sdaqf::paths::names;
use crate::compute::sdaqf::values::sorted;
use crate::json::sdaqf::digest;
use crate::records::sdaqf::*;

/// Whether `inner` is `outer` or lies below it. Both are ASCII, and case is ignored.
pub(super) fn is_under(inner: &str, outer: &str) -> bool {
    let folded = |path: &str| -> Vec<_> { names(path).map(str::to_ascii_lowercase).collect() };
    folded(inner).starts_with(&folded(outer))
}

/// A stop as a plan names it: a code has no underscore.
pub(super) fn code_of(stop: ApprovalType) -> String {
    stop.as_str().replace('_', "-")
}

pub(super) fn tools_of<'a>(sources: &'a Sources, task: &'a Task) -> impl Iterator<Item = &'a Tool> {
    sources.tools.tools.iter().filter(|tool| task.required_tools.contains(&tool.name))
}

pub(super) fn protected_effect(sources: &Sources, task: &Task) -> Option<ProtectedEffect> {
    let (graph, tools) = (&sources.task_graph, || tools_of(sources, task));
    let policies = tools().flat_map(|it| {
        [(ApprovalType::Owner, it.owner_approval), (ApprovalType::TechnicalSandbox, it.technical_approval)]
    });
    let of_tools =
        policies.filter(|(_, policy)| matches!(policy, ApprovalPolicy::Required | ApprovalPolicy::MayBeRequired));
    let approval_types = sorted(of_tools.map(|(stop, _)| stop).chain(task.approval_stops.iter().copied()).map(code_of));
    let destinations = sorted(tools().flat_map(|tool| &tool.network.destinations));
    let mut protected_paths = tools().flat_map(|tool| &tool.protected_paths);
    let is_protected = !approval_types.is_empty()
        || !destinations.is_empty()
        || task.effect_kind != EffectKind::ReadOnly
        || protected_paths.any(|protected| task.owned_paths.iter().any(|path| is_under(path, protected)));
    let is_ambiguous =
        matches!(task.effect_kind, EffectKind::External | EffectKind::Destructive) || !destinations.is_empty();
    let scope = "native-m6-lease";
    let effect_digest = digest(&json!({
        "task_id": task.task_id, "effect_kind": task.effect_kind, "target_paths": task.owned_paths,
        "network_destinations": destinations, "reversible": !is_ambiguous, "ambiguous_on_failure": is_ambiguous,
        "approval_types": approval_types, "idempotency_scope": scope, "graph_id": graph.artifact_id,
        "graph_candidate": graph.content.candidate, "tool_registry_sha256": graph.content.tool_registry.sha256,
    }));
    is_protected.then(|| ProtectedEffect {
        effect_id: format!("M8-EFFECT-{effect_digest}"),
        task_id: task.task_id.clone(),
        effect_kind: task.effect_kind,
        target_paths: task.owned_paths.clone(),
        network_destinations: destinations,
        reversible: !is_ambiguous,
        ambiguous_on_failure: is_ambiguous,
        approval_types,
        idempotency_scope: scope.to_owned(),
        effect_digest,
    })
}

/// A task, with an approval that one of its tools needs and for which the scheduler would not stop it.
pub fn unenforced_approval(plan: &IntegratedPlanContent) -> Option<(&str, &str)> {
    plan.protected_effects.iter().find_map(|effect| {
        let task = plan.tasks.iter().find(|task| task.task_id == effect.task_id)?;
        let missing = effect.approval_types.iter().find(|needed| !task.approval_stops.contains(needed))?;
        Some((task.task_id.as_str(), missing.as_str()))
    })
}
