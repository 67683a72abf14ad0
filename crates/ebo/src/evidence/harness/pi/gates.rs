//! What a Pi capture must show before it is read.

use std::collections::HashSet;

use ebo_contracts::json::Node;

use super::{ADAPTER_VERSION, HARNESS, HEADER, HISTORY, Line, OBSERVER, STREAM, VERSIONS};
use crate::Result;
use crate::evidence::Capture;
use crate::evidence::harness::native::{string, text};

/// The id of the evidence that is Pi's own history.
const HISTORY_FILE: &str = "pi-session";

pub(super) fn check_runtime(capture: &Capture) -> Result<()> {
    let version = capture.manifest().require_version(VERSIONS)?;
    let runtime = &capture.run_manifest()?.run.runtime;
    let needed = [
        ("pi-coding-agent", "earendil-works", version),
        (HARNESS, "EBO", version),
        ("pi-sdk-adapter", "EBO", ADAPTER_VERSION),
    ];
    needed.into_iter().try_for_each(|(name, source, version)| {
        let named: Vec<_> = runtime.iter().filter(|entry| entry.name == name).collect();
        let holds = matches!(named[..], [entry] if entry.source == source && entry.version == version);
        capture.require(holds, format_args!("run.runtime must name {name} once, from {source} at version {version}"))
    })
}

fn history<'l, 'a>(lines: &'l [Line<'a>]) -> impl DoubleEndedIterator<Item = &'l Line<'a>> {
    lines.iter().filter(|line| line.channel == HISTORY && line.record.reference().artifact_id == HISTORY_FILE)
}

/// The records are of one session, whose history is a tree and whose observer did not fail.
pub(super) fn check_session(capture: &Capture, lines: &[Line], session: &str) -> Result<()> {
    let headers = history(lines).filter(|line| line.name == HEADER).map(|line| line.record);
    let header = capture.only("pi-session header", headers)?;
    let own = string(header.document(), "/id") == Some(session);
    capture.require_at(header, own, "the history is of another session than the manifest's")?;

    let mut entries = HashSet::new();
    for line in history(lines).filter(|line| line.name != HEADER) {
        let parent = line.text("/parentId");
        let follows_parent = parent.is_none() || entries.contains(&parent);
        capture.require_at(line.record, follows_parent, "`parentId` names no earlier entry")?;
        capture.require_at(line.record, entries.insert(line.text("/id")), "an earlier entry has the same `id`")?;
    }

    for line in lines {
        let observed = line.text("/sessionId").filter(|_| line.channel == OBSERVER);
        let own =
            [text(line.record.document().get("sessionId")), observed].into_iter().flatten().all(|id| id == session);
        capture.require_at(line.record, own, "`sessionId` is not the session of the manifest")?;
        let failed = line.is(OBSERVER, "extension_error");
        capture.require_at(line.record, !failed, "the observer failed, so its records may have gaps")?;
    }
    Ok(())
}

/// The agent settled after a whole answer, and history and stream agree on every tool call.
pub(super) fn check_completion(capture: &Capture, lines: &[Line]) -> Result<()> {
    const ENDED: &str = "the manifest says that the run ended, but";
    let settled = lines.iter().any(|line| line.is(STREAM, "agent_settled"));
    capture.require(settled, format_args!("{ENDED} the agent never settled"))?;

    let messages = |role| history(lines).filter(move |line| line.name == "message" && line.role() == Some(role));
    let answer = messages("assistant").next_back();
    let answer = answer.ok_or_else(|| capture.refuse(format_args!("{ENDED} the history has no assistant message")))?;
    let whole = matches!(answer.text("/message/stopReason"), Some("stop" | "length"));
    capture.require_at(answer.record, whole, format_args!("{ENDED} the last `stopReason` is not stop or length"))?;

    let calls = messages("assistant").flat_map(|line| {
        let blocks = line.body.at("/message/content").into_iter().flat_map(Node::items);
        blocks.filter(|block| string(*block, "/type") == Some("toolCall")).map(move |call| (line, text(call.get("id"))))
    });
    let streamed = |name| lines.iter().filter(move |line| line.is(STREAM, name)).map(|it| (it, it.text("/toolCallId")));
    let stages: [(&str, Vec<_>); 4] = [
        ("call in the history", calls.collect()),
        ("result in the history", messages("toolResult").map(|it| (it, it.text("/message/toolCallId"))).collect()),
        ("tool_execution_start", streamed("tool_execution_start").collect()),
        ("tool_execution_end", streamed("tool_execution_end").collect()),
    ];
    for (stage, mentions) in &stages {
        let ids: HashSet<_> = mentions.iter().filter_map(|(_, id)| *id).collect();
        for (line, id) in stages.iter().flat_map(|(_, mentions)| mentions) {
            let mentioned = id.is_none_or(|id| ids.contains(id));
            capture.require_at(line.record, mentioned, format_args!("{ENDED} this tool call has no {stage}"))?;
        }
    }
    Ok(())
}
