//! What a Cursor capture must show before it is read: one agent, one run and one model, in stream and store alike.

use ebo_contracts::json::Node;

use super::{HARNESS, Line, VERSIONS, model_id};
use crate::Result;
use crate::evidence::harness::native::{string, text};
use crate::evidence::{Capture, NativeRecord};

/// The id of a model, and its parameters in sorted order.
type Model<'a> = (&'a str, Vec<(&'a str, &'a str)>);

fn model(model: Option<Node<'_>>) -> Option<Model<'_>> {
    let params = model?.get("params");
    if params.is_some_and(|params| !params.is_array()) {
        return None;
    }
    let pairs = params.into_iter().flat_map(Node::items).map(|param| string(param, "/id").zip(string(param, "/value")));
    let mut pairs = pairs.collect::<Option<Vec<_>>>()?;
    pairs.sort_unstable();
    Some((model_id(model?)?, pairs))
}

pub(super) fn check(capture: &Capture, lines: &[Line]) -> Result<()> {
    let version = capture.manifest().require_version(VERSIONS)?;
    let runtime = &capture.run_manifest()?.run.runtime;
    let listed =
        runtime.iter().any(|entry| entry.source == "cursor" && entry.name == HARNESS && entry.version == version);
    capture.require(listed, format_args!("run.runtime must name {HARNESS}, from cursor at version {version}"))?;

    let model = check_configuration(capture, only(capture, lines, "configuration")?, version)?;
    let created = only(capture, lines, "run-created")?;
    let run = own_id(created, "runId").ok_or_else(|| capture.refuse_at(created, "the run has no `runId`"))?;
    let owner = Owner { capture, agent: capture.own_session()?, run, model };
    owner.check_envelopes(lines, created)?;
    owner.check_store(lines)
}

fn only<'a>(capture: &Capture, lines: &[Line<'a>], native_type: &str) -> Result<&'a NativeRecord> {
    capture.only(native_type, lines.iter().filter(|line| line.native_type == native_type).map(|line| line.record))
}

/// The id that a record announces, on its envelope or else in its payload.
fn own_id<'a>(record: &'a NativeRecord, name: &str) -> Option<&'a str> {
    text(record.document().get(name)).or_else(|| text(record.document().get("payload")?.get(name)))
}

/// Returns the model that was configured.
fn check_configuration<'a>(capture: &Capture, record: &'a NativeRecord, version: &str) -> Result<Model<'a>> {
    let whole = record.document();
    let same_version = string(whole, "/payload/sdkVersion") == Some(version);
    capture.require_at(record, same_version, format_args!("the SDK is not version {version}, as the manifest says"))?;
    let isolated = string(whole, "/payload/workingDirectoryPolicy") == Some("isolated-local.cwd");
    capture.require_at(record, isolated, "`workingDirectoryPolicy` must be isolated-local.cwd")?;
    let is_names = |keys: Node| keys.is_array() && keys.items().all(|key| key.as_str().is_some());
    let has_keys = whole.at("/payload/environmentKeys").is_some_and(is_names);
    capture.require_at(record, has_keys, "`environmentKeys` must be an array of strings")?;
    let model = model(whole.at("/payload/model")).filter(|(id, _)| Some(*id) == capture.manifest().model_id());
    model.ok_or_else(|| capture.refuse_at(record, "the configured model is not that of the manifest"))
}

/// Whom every record must belong to.
struct Owner<'a> {
    capture: &'a Capture,
    agent: &'a str,
    run: &'a str,
    model: Model<'a>,
}

impl Owner<'_> {
    fn require_agent(&self, record: &NativeRecord, pointer: &str) -> Result<()> {
        let own = string(record.document(), pointer) == Some(self.agent);
        self.capture.require_at(record, own, format_args!("{pointer} is not the agent of the manifest"))
    }

    fn require_run(&self, record: &NativeRecord, pointer: &str) -> Result<()> {
        let own = string(record.document(), pointer) == Some(self.run);
        self.capture.require_at(record, own, format_args!("{pointer} is not the run that was created"))
    }

    fn require_model(&self, record: &NativeRecord, pointer: &str) -> Result<()> {
        let same = model(record.document().at(pointer)).is_some_and(|model| model == self.model);
        self.capture.require_at(record, same, format_args!("{pointer} is not the model that was configured"))
    }

    fn check_envelopes(&self, lines: &[Line], run_created: &NativeRecord) -> Result<()> {
        let agent_created = only(self.capture, lines, "agent-created")?;
        let own = own_id(agent_created, "agentId") == Some(self.agent);
        self.capture.require_at(agent_created, own, "the agent that was created is not that of the manifest")?;

        self.require_run(run_created, "/payload/runId")?;
        self.require_agent(run_created, "/payload/agentId")?;
        self.require_model(run_created, "/payload/model")?;

        let terminal = only(self.capture, lines, "terminal")?;
        self.require_run(terminal, "/payload/result/id")?;
        self.require_model(terminal, "/payload/result/model")?;
        let status = string(terminal.document(), "/payload/result/status");
        let ended = matches!(status, Some("finished" | "cancelled" | "error"));
        self.capture.require_at(terminal, ended, "the result's `status` must be finished, cancelled or error")?;

        for line in lines.iter().filter(|line| !line.is_stored()) {
            for pointer in ["/agentId", "/sessionId"].into_iter().filter(|pointer| line.at(pointer).is_some()) {
                self.require_agent(line.record, pointer)?;
            }
            if line.at("/runId").is_some() {
                self.require_run(line.record, "/runId")?;
            }
            if line.native_type.starts_with("stream:") {
                self.require_agent(line.record, "/payload/message/agent_id")?;
                self.require_run(line.record, "/payload/message/run_id")?;
            }
        }
        Ok(())
    }

    fn check_store(&self, lines: &[Line]) -> Result<()> {
        let (agent, run) = (only(self.capture, lines, "store:agent")?, only(self.capture, lines, "store:run")?);
        self.require_model(run, "/model")?;
        for Line { record, native_type } in lines {
            if matches!(*native_type, "store:agent" | "store:run" | "store:checkpoint") {
                self.require_agent(record, "/agentId")?;
            }
            if matches!(*native_type, "store:run" | "store:run-event") {
                self.require_run(record, "/runId")?;
            }
        }

        let is_kept =
            |blob| lines.iter().any(|it| it.native_type == "store:checkpoint" && it.text("/blobId") == Some(blob));
        for (record, name) in [(agent, "latestCheckpoint"), (run, "startCheckpointRef"), (run, "latestCheckpointRef")] {
            if let Some(reference) = record.document().get(name).filter(|reference| !reference.is_null()) {
                let resolves = reference.get("schemaVersion").and_then(Node::as_u64) == Some(1)
                    && text(reference.get("rootBlobId")).is_some_and(is_kept);
                self.capture.require_at(record, resolves, format_args!("`{name}` names no checkpoint of the store"))?;
            }
        }
        Ok(())
    }
}
