//! A step of any kind as a few plain texts.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use super::text::{Secrets, one_line, without_middle};
use crate::Result;
use crate::secrets::mask_json;
use crate::transcript::{Change, Edit, NoticeKind, Outcome, Step, StepKind, Text, Transcript};

/// The arguments that say most about a call of an unknown tool, in order of preference.
const TELLING_ARGUMENTS: [&str; 10] =
    ["pattern", "query", "url", "file_path", "filePath", "path", "skill", "subject", "description", "command"];
const ARGUMENT_WIDTH: usize = 120;

/// A step as masked and shortened text. Nothing in it is escaped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepView {
    /// `prompt`, `message`, `reasoning`, `notice`, `command`, `edit`, `tool` or `subagent`.
    pub kind: &'static str,
    /// The command, the file, the tool with its main argument, or the kind of notice. Empty for plain words.
    pub title: String,
    /// The words, the diff, the arguments or the instruction.
    pub body: String,
    /// The output, result or report.
    pub result: String,
    /// How a call ended, unless it plainly succeeded: `exit 1`, `refused`, `no result`.
    pub status: Option<String>,
    /// Whether the call failed, was refused or was interrupted.
    pub failed: bool,
}

impl StepView {
    /// A step of `run`. A text of more than `limit` bytes loses its middle.
    ///
    /// # Errors
    ///
    /// If the log was changed or removed since it was read.
    pub fn of(run: &Transcript, step: &Step, secrets: Secrets, limit: usize) -> Result<Self> {
        let show = |text: &str| without_middle(secrets.apply(text).trim_end(), limit).into_owned();
        Ok(Self {
            kind: kind_of(step),
            title: show(&title_of(run, step, secrets)?),
            body: show(&body_of(step, secrets)?),
            result: show(result_of(step)?.trim_start_matches(['\r', '\n'])),
            status: status_of(run, step),
            failed: step.outcome().is_some_and(Outcome::is_failure),
        })
    }

    /// How many lines the diff of an edit adds and removes.
    pub(super) fn changed_lines(step: &Step) -> Result<Option<(usize, usize)>> {
        let StepKind::Edit(edit) = &step.kind else { return Ok(None) };
        let diff = edit.diff()?;
        let count = |sign| diff.lines().filter(|line| line.starts_with(sign)).count();
        Ok(Some((count('+'), count('-'))).filter(|counts| *counts != (0, 0)))
    }
}

pub(super) fn kind_of(step: &Step) -> &'static str {
    match step.kind {
        StepKind::Prompt(_) => "prompt",
        StepKind::Message(_) => "message",
        StepKind::Reasoning(_) => "reasoning",
        StepKind::Notice(_) => "notice",
        StepKind::Command(_) => "command",
        StepKind::Edit(_) => "edit",
        StepKind::Tool(_) => "tool",
        StepKind::Subagent(_) => "subagent",
    }
}

/// The whole title, which the caller must still mask.
pub(super) fn title_of(run: &Transcript, step: &Step, secrets: Secrets) -> Result<String> {
    let tool = step.call.as_ref().map_or("", |call| &call.tool);
    Ok(match &step.kind {
        StepKind::Prompt(_) | StepKind::Message(_) | StepKind::Reasoning(_) => String::new(),
        StepKind::Notice(notice) => notice_name(notice.kind).to_owned(),
        StepKind::Command(command) => command.text.clone(),
        StepKind::Edit(edit) => edit_title(run, edit),
        StepKind::Tool(call) => {
            let arguments: Value = serde_json::from_str(&call.arguments.read()?).unwrap_or_default();
            match TELLING_ARGUMENTS.iter().find_map(|name| arguments.get(name)?.as_str()) {
                Some(main) => format!("{tool} {}", one_line(&secrets.apply(in_project(run, main)), ARGUMENT_WIDTH)),
                None => tool.to_owned(),
            }
        }
        StepKind::Subagent(call) => {
            let name = call.subagent.and_then(|at| run.subagents.get(at)?.name.as_deref());
            let mut parts: Vec<_> = name.into_iter().chain(call.description.as_deref()).collect();
            parts.dedup();
            if parts.is_empty() { tool.to_owned() } else { parts.join(": ") }
        }
    })
}

fn notice_name(kind: NoticeKind) -> &'static str {
    match kind {
        NoticeKind::Context => "Context",
        NoticeKind::TaskNotification => "Task notification",
        NoticeKind::Compaction => "Compaction",
        NoticeKind::Interruption => "Interrupted",
        NoticeKind::Hook => "Hook",
        NoticeKind::Error => "Error",
        NoticeKind::PersonCommand => "The person's own command",
        NoticeKind::Instruction => "Instruction",
    }
}

fn edit_title(run: &Transcript, edit: &Edit) -> String {
    let path = in_project(run, &edit.path);
    match &edit.change {
        Change::Delete => format!("{path} (deleted)"),
        Change::Patch { moved_to: Some(destination), .. } => format!("{path} → {}", in_project(run, destination)),
        _ => path.to_owned(),
    }
}

/// A path without the project's folder, if it lies there.
pub(super) fn in_project<'a>(run: &Transcript, path: &'a str) -> &'a str {
    let below = |project: &str| path.strip_prefix(project.trim_end_matches(['/', '\\']))?.strip_prefix(['/', '\\']);
    run.project.as_deref().and_then(below).filter(|rest| !rest.is_empty()).unwrap_or(path)
}

/// The whole body, which the caller must still mask.
pub(super) fn body_of(step: &Step, secrets: Secrets) -> Result<Cow<'_, str>> {
    match &step.kind {
        StepKind::Command(_) => Ok(Cow::Borrowed("")),
        StepKind::Edit(edit) => {
            edit.diff().map(|diff| Cow::Owned(diff.strip_prefix("@@\n").unwrap_or(&diff).to_owned()))
        }
        StepKind::Tool(call) => call.arguments.read().map(|arguments| readable_arguments(arguments, secrets)),
        StepKind::Subagent(call) => call.instruction.read(),
        _ => read(step.text()),
    }
}

/// JSON arguments as `name: value` lines, so that text in them has its own line breaks and quotation marks.
fn readable_arguments(arguments: Cow<'_, str>, secrets: Secrets) -> Cow<'_, str> {
    let mut value: Value = serde_json::from_str(&arguments).unwrap_or_default();
    if secrets == Secrets::Masked {
        // Without its quotation marks, a password of several words would read as prose.
        mask_json(&mut value);
    }
    let Value::Object(members) = value else { return arguments };
    let line = |(name, value): (&String, &Value)| match value {
        Value::String(text) => format!("{name}: {text}\n"),
        other => format!("{name}: {other:#}\n"),
    };
    Cow::Owned(members.iter().map(line).collect())
}

/// The whole result, unmasked.
pub(super) fn result_of(step: &Step) -> Result<Cow<'_, str>> {
    read(result_text(step))
}

pub(super) fn result_text(step: &Step) -> Option<&Text> {
    match &step.kind {
        StepKind::Command(command) => command.output.as_ref(),
        StepKind::Edit(edit) => edit.result.as_ref(),
        StepKind::Tool(call) => call.result.as_ref(),
        StepKind::Subagent(call) => call.report.as_ref(),
        _ => None,
    }
}

fn read(text: Option<&Text>) -> Result<Cow<'_, str>> {
    text.map_or(Ok(Cow::Borrowed("")), Text::read)
}

pub(super) fn exit_of(step: &Step) -> Option<i32> {
    if let StepKind::Command(command) = &step.kind { command.exit } else { None }
}

pub(super) fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Succeeded => "succeeded",
        Outcome::Failed => "failed",
        Outcome::Refused => "refused",
        Outcome::Interrupted => "interrupted",
        Outcome::Unknown => "unknown",
        Outcome::Pending => "pending",
    }
}

fn status_of(run: &Transcript, step: &Step) -> Option<String> {
    let is_command = matches!(step.kind, StepKind::Command(_));
    match (step.outcome().filter(|_| run.records_results)?, exit_of(step)) {
        (Outcome::Succeeded | Outcome::Failed, Some(exit)) if exit != 0 => Some(format!("exit {exit}")),
        (Outcome::Succeeded, _) => None,
        (Outcome::Unknown, _) => is_command.then(|| "status unknown".to_owned()),
        (Outcome::Pending, _) => Some("no result".to_owned()),
        (outcome, _) => Some(outcome_name(outcome).to_owned()),
    }
}
