//! Builds captured bundles for tests. Edit anything; digests and sizes are put right when the bundle is written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ebo::Digest;
use ebo::evidence::Evidence;
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Bundle {
    manifest: Value,
    /// By path.
    files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    /// examples/bundles/codex-run: observational. A test fails (line 8), a file changes (9), success is claimed (10).
    pub fn codex() -> Self {
        Self::example("codex-run")
    }

    /// examples/bundles/claude-run: verified, with hooks. A test fails, a file changes, the test passes.
    pub fn claude() -> Self {
        Self::example("claude-run")
    }

    /// A completed, observational run of any harness, which still needs a [`session`](Self::session).
    pub fn new(harness: &str, version: &str, session_id: &str) -> Self {
        Self::codex()
            .without("session")
            .json("telemetry", |_| json!({ "telemetry": { "receipt": { "status": "received" } } }))
            .manifest(|mut manifest| {
                manifest["run"]["harness"] = json!({ "id": harness, "version": version });
                manifest["run"]["runtime"] = json!([{ "source": "example", "name": harness, "version": version }]);
                manifest["run"]["native"]["sessionId"] = session_id.into();
                manifest
            })
    }

    fn example(name: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/bundles").join(name);
        let read = |path: &str| std::fs::read(root.join(path)).unwrap();
        let manifest: Value = serde_json::from_slice(&read("manifest.json")).unwrap();
        let paths = manifest["evidence"].as_array().unwrap().iter().map(|file| file["relativePath"].as_str().unwrap());
        let files = paths.map(|path| (path.to_owned(), read(path))).collect();
        Self { manifest, files }
    }

    pub fn manifest(mut self, edit: impl FnOnce(Value) -> Value) -> Self {
        self.manifest = edit(self.manifest);
        self
    }

    /// Sets the manifest's value at a pointer, such as `/run/model/id`, `/run/task/id` or `/run/runtime`.
    pub fn with(mut self, pointer: &str, value: impl Into<Value>) -> Self {
        let (parent, name) = pointer.rsplit_once('/').unwrap();
        self.manifest.pointer_mut(parent).expect(pointer)[name] = value.into();
        self
    }

    /// Gives the run this id, and the attempt `<id>-attempt`.
    pub fn named(self, id: &str) -> Self {
        self.with("/run/id", id).with("/attempt/id", format!("{id}-attempt"))
    }

    pub fn interrupted(self) -> Self {
        self.with("/terminal/state", "interrupted").with("/terminal/failureClass", "infrastructure")
    }

    pub fn related_sessions(self, ids: &[&str]) -> Self {
        self.json("capture-report", |mut report| {
            report["relatedSessionIds"] = ids.into();
            report
        })
    }

    /// Adds the session file `<id>.jsonl`. Each `sequence` stays as it is given.
    pub fn session(self, id: &str, lines: &[Value]) -> Self {
        let native = json!({ "type": "session", "id": self.manifest["run"]["native"]["sessionId"] });
        self.add(id, "session", &format!("{id}.jsonl"), json_lines(lines), json!({ "nativeReference": native }))
    }

    /// Adds evidence. Its media type follows from the path; `more` adds or replaces members of its descriptor.
    pub fn add(mut self, id: &str, kind: &str, path: &str, bytes: impl Into<Vec<u8>>, more: Value) -> Self {
        let authority = match kind {
            "session" | "hook" => "semantic",
            "telemetry" => "timing-resource",
            "capture-report" => "capture",
            "export-manifest" => "export",
            _ => "outcome",
        };
        let media_type = match path.rsplit('.').next() {
            Some("jsonl") => "application/x-ndjson",
            Some("json") => "application/json",
            Some("gz") => "application/gzip",
            _ => "text/plain",
        };
        let mut descriptor = json!({
            "id": id, "source": "example-recorder", "kind": kind, "authority": authority, "mediaType": media_type,
            "sharingClass": "restricted", "relativePath": path,
        });
        descriptor.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.manifest["evidence"].as_array_mut().unwrap().push(descriptor);
        self.file(path, bytes)
    }

    /// Adds or replaces a file, without listing it.
    pub fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.to_owned(), bytes.into());
        self
    }

    pub fn without(mut self, id: &str) -> Self {
        self.files.remove(&self.path_of(id));
        self.manifest["evidence"].as_array_mut().unwrap().retain(|file| file["id"] != id);
        self
    }

    pub fn bytes(&self, id: &str) -> &[u8] {
        &self.files[&self.path_of(id)]
    }

    /// Edits a JSON file, by its evidence id.
    pub fn json(self, id: &str, edit: impl FnOnce(Value) -> Value) -> Self {
        let (path, edited) = (self.path_of(id), edit(serde_json::from_slice(self.bytes(id)).unwrap()));
        self.file(&path, serde_json::to_vec_pretty(&edited).unwrap())
    }

    /// Edits the lines of a JSON Lines file, and then sets each `sequence` to its line number.
    pub fn lines(self, id: &str, edit: impl FnOnce(&mut Vec<Value>)) -> Self {
        let mut lines = self.parsed_lines(id);
        edit(&mut lines);
        for (number, line) in (1..).zip(&mut lines).filter(|(_, line)| line.get("sequence").is_some()) {
            line["sequence"] = json!(number);
        }
        let path = self.path_of(id);
        self.file(&path, json_lines(&lines))
    }

    /// Edits one line, counted from 1, and nothing else.
    pub fn line(self, id: &str, number: usize, edit: impl FnOnce(Value) -> Value) -> Self {
        let (path, mut lines) = (self.path_of(id), self.parsed_lines(id));
        lines[number - 1] = edit(lines[number - 1].take());
        self.file(&path, json_lines(&lines))
    }

    /// Writes the bundle into a folder, which is created, and gives that back.
    pub fn write(&self, root: impl Into<PathBuf>) -> PathBuf {
        let (root, mut manifest) = (root.into(), self.manifest.clone());
        for file in manifest["evidence"].as_array_mut().unwrap() {
            if let Some(bytes) = self.files.get(file["relativePath"].as_str().unwrap()) {
                file["digest"] = digest(bytes).into();
                file["sizeBytes"] = bytes.len().into();
            }
        }
        let manifest = ("manifest.json".to_owned(), serde_json::to_vec_pretty(&manifest).unwrap());
        for (path, bytes) in self.files.iter().chain([(&manifest.0, &manifest.1)]) {
            std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            std::fs::write(root.join(path), bytes).unwrap();
        }
        root
    }

    /// Opens the bundle from a temporary folder, which is gone afterwards. Errors call that folder `bundle`.
    pub fn open(&self) -> Result<Evidence, String> {
        let folder = tempfile::tempdir().unwrap();
        let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
        Evidence::open(self.write(folder.path().join("bundle"))).map_err(|error| {
            assert_eq!(error.kind(), ebo::ErrorKind::Refused, "{error}");
            error.to_string().replace(&prefix, "")
        })
    }

    fn path_of(&self, id: &str) -> String {
        let file = self.manifest["evidence"].as_array().unwrap().iter().find(|file| file["id"] == id).expect(id);
        file["relativePath"].as_str().unwrap().to_owned()
    }

    fn parsed_lines(&self, id: &str) -> Vec<Value> {
        serde_json::Deserializer::from_slice(self.bytes(id)).into_iter().map(Result::unwrap).collect()
    }
}

pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    Digest::of_bytes(bytes.as_ref()).to_string()
}

pub fn json_lines(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// A synthetic, constructive assertion about verification that cites these events.
pub fn assertion(evidence: &Evidence, id: &str, event_ids: &[&str]) -> Value {
    let cite =
        |id: &&str| json!({ "eventId": id, "nativeReference": evidence.event(id).expect(id).source.native_reference });
    let dimension = "verification-completion";
    json!({
        "schemaVersion": "ebo.behavior-assertion/v1",
        "id": id,
        "runId": evidence.run_id(),
        "attemptId": evidence.attempt_id(),
        "dataset": { "schemaVersion": "ebo.normalized-dataset/v1", "digest": evidence.digest().to_string() },
        "behavior": { "vocabularyVersion": "1.0.0", "categoryId": dimension, "dimensionId": dimension },
        "rubric": { "id": "test-rubric", "version": "1" },
        "evaluator": { "id": "synthetic", "version": "1" },
        "judgment": {
            "disposition": "assessed",
            "assessment": "constructive",
            "confidence": { "value": 0.8, "scale": "evaluator-reported-0-to-1" },
            "rationale": "Synthetic.",
            "alternativeExplanation": "Synthetic.",
            "citations": event_ids.iter().map(cite).collect::<Vec<_>>(),
        },
    })
}

/// A synthetic review of an assertion.
pub fn review(assertion: &Value, state: &str) -> Value {
    let digest = ebo::json::digest(assertion).to_string();
    let mut review = json!({
        "schemaVersion": "ebo.behavior-review/v1",
        "id": "test-review",
        "assertion": { "id": assertion["id"], "schemaVersion": "ebo.behavior-assertion/v1", "digest": digest },
        "state": state,
        "rationale": "Synthetic.",
    });
    if state != "proposed" {
        review["reviewer"] = json!({ "kind": "human", "id": "synthetic-reviewer" });
    }
    review
}
