//! What a task graph decides alone: its order, its dependencies and who owns which paths.

use std::collections::HashMap;

use super::codes::{DEPENDENCY_CYCLE, REVIEW_NOT_INDEPENDENT, UNDECLARED_ID};
use super::envelope;
use super::lists::check_ascending;
use super::paths::{NormalPath, check_disjoint};
use super::task_inputs::check_inputs;
use crate::records::sdaqf::{Task, TaskGraph};
use crate::rules::{Chain, Findings, Rules, Subject, quoted};

impl Rules for TaskGraph {
    fn alone(graph: Subject<Self>, findings: &mut Findings) {
        envelope::check(graph.document(), envelope::FORM, findings);
        let (contexts, tasks) = (&graph.content.contexts, &graph.content.tasks);
        check_ascending(
            contexts.iter().map(|context| &context.artifact_id),
            "/content/contexts",
            "/artifact_id",
            findings,
        );
        check_ascending(tasks.iter().map(|task| &task.task_id), "/content/tasks", "/task_id", findings);
        let positions = positions(tasks);
        for (index, task) in tasks.iter().enumerate() {
            check_task(task, &format!("/content/tasks/{index}"), &positions, findings);
        }
        if let Some(index) = task_in_cycle(tasks, &positions) {
            let message = "the task waits for itself through these dependencies";
            findings.error(DEPENDENCY_CYCLE, format_args!("/content/tasks/{index}/dependencies"), message);
        }
        check_disjoint(tasks.iter().map(|task| &task.owned_paths), NormalPath::exact, "/content/tasks", findings);
    }

    fn linked(graph: Subject<Self>, chain: &mut Chain) {
        check_inputs(graph, chain);
    }
}

/// Finds the task that an envelope names, or reports that the graph has none.
pub(super) fn declared_task<'a>(graph: &'a TaskGraph, id: &str, findings: &mut Findings) -> Option<&'a Task> {
    let task = graph.content.tasks.iter().find(|task| task.task_id == id);
    if task.is_none() {
        findings.error(UNDECLARED_ID, "/content/task_id", format!("the task graph has no task {}", quoted(id)));
    }
    task
}

fn positions(tasks: &[Task]) -> HashMap<&String, usize> {
    tasks.iter().enumerate().map(|(index, task)| (&task.task_id, index)).collect()
}

fn check_task(task: &Task, at: &str, positions: &HashMap<&String, usize>, findings: &mut Findings) {
    let named_tasks = [("dependencies", &task.dependencies), ("review_targets", &task.review_targets)];
    let names = [
        ("required_tools", &task.required_tools),
        ("required_capabilities", &task.required_capabilities),
        ("owned_paths", &task.owned_paths),
    ];
    for (member, list) in named_tasks.into_iter().chain(names) {
        check_ascending(list, format_args!("{at}/{member}"), "", findings);
    }
    check_ascending(
        task.approval_stops.iter().map(|stop| stop.as_str()),
        format_args!("{at}/approval_stops"),
        "",
        findings,
    );
    for (member, list) in named_tasks {
        for (index, id) in list.iter().enumerate().filter(|(_, id)| !positions.contains_key(id)) {
            findings.error(
                UNDECLARED_ID,
                format_args!("{at}/{member}/{index}"),
                format!("the graph has no task {}", quoted(id)),
            );
        }
    }
    if let Some(index) = task.review_targets.iter().position(|target| *target == task.task_id) {
        findings.error(REVIEW_NOT_INDEPENDENT, format_args!("{at}/review_targets/{index}"), "the task reviews itself");
    }
}

/// A depth-first search, with a stack of its own since dependencies can be thousands deep.
fn task_in_cycle(tasks: &[Task], positions: &HashMap<&String, usize>) -> Option<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Waiting,
        Open,
        Closed,
    }
    let mut visits = vec![Visit::Waiting; tasks.len()];
    for start in 0..tasks.len() {
        let mut path = vec![(start, tasks[start].dependencies.iter())];
        while let Some((current, dependencies)) = path.last_mut() {
            visits[*current] = Visit::Open;
            match dependencies.find_map(|id| positions.get(id).filter(|next| visits[**next] != Visit::Closed)) {
                Some(&next) if visits[next] == Visit::Open => return Some(next),
                Some(&next) => path.push((next, tasks[next].dependencies.iter())),
                None => {
                    visits[*current] = Visit::Closed;
                    path.pop();
                }
            }
        }
    }
    None
}
