//! The tutorial's project, with a context, a task graph and a store of version 2.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::sdaqf_work::repository::Repository;
use crate::support::{Edit, Ran, files_under, repository};

pub const STORE: &str = "workflow/run.sqlite3";

pub struct Project(Repository);

impl std::ops::Deref for Project {
    type Target = Repository;

    fn deref(&self) -> &Repository {
        &self.0
    }
}

pub fn task(name: &str) -> Value {
    json!({"task_id": format!("TSK-{name}"), "kind": "discovery", "role_id": "builder"})
}

/// The codes of the blockers of a state or an outcome.
pub fn blockers(record: &Value) -> Vec<&str> {
    record["content"]["blockers"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap()).collect()
}

/// The status of each gate of a state or an outcome.
pub fn gates(record: &Value) -> Vec<&str> {
    record["content"]["gates"].as_array().unwrap().iter().map(|it| it["status"].as_str().unwrap()).collect()
}

impl Project {
    fn on(repository: Repository) -> Self {
        std::fs::create_dir_all(repository.path(".sdaqf/bin")).unwrap();
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_ebo"), repository.path(".sdaqf/bin/ebo")).unwrap();
        repository.copy("examples/sdaqf-workflow", ".sdaqf/example");
        Self(repository)
    }

    /// With these tasks. Git does not ignore the workflow's files.
    pub fn of(tasks: impl IntoIterator<Item = Value>) -> Self {
        Self::with_files(&[], tasks)
    }

    pub fn with_files(files: &[(&str, &str)], tasks: impl IntoIterator<Item = Value>) -> Self {
        let project = Self::on(Repository::with(files));
        project.edit(".sdaqf/example/draft.json", |draft| draft.set("/tasks", Vec::from_iter(tasks)));
        project.prepare("run");
        project
    }

    /// The same, with a plan whose outcome needs no evidence.
    pub fn planned(tasks: impl IntoIterator<Item = Value>) -> Self {
        let project = Self::of(tasks);
        project.plan("--profile plan-only").exits(0);
        project
    }

    /// With the example's four tasks, and the records that its agent hands in.
    pub fn for_release() -> Self {
        let project = Self::on(Repository::for_release(&[]));
        project.write("workflow/.gitignore", "*\n");
        project.prepare("run");
        project
    }

    pub fn sh(&self, line: &str) -> Ran {
        let mut shell = self.isolated("/bin/sh");
        Ran::of(shell.env("HOST", repository().join("examples/scheduler/host.sh")).args(["-c", line]))
    }

    pub fn prepare(&self, name: &str) {
        self.sh(&format!("sh .sdaqf/example/prepare.sh .sdaqf/example/draft.json {name}")).exits(0);
    }

    /// Lets the example host and agent do all that can be done.
    pub fn host(&self) {
        self.sh(&format!("HOST_ID=HST-M8-RUNTIME sh \"$HOST\" {STORE} .sdaqf/example/agent.sh")).exits(0);
    }

    pub fn workflow(&self, line: &str) -> Ran {
        self.run(&format!("sdaqf workflow {line}"))
    }

    pub fn agents(&self, line: &str) -> Ran {
        self.run(&format!("sdaqf agents {line}"))
    }

    /// What a command of the workflow prints as JSON when it succeeds.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.workflow(&format!("{line} --json")).exits(0).json()
    }

    /// Writes .sdaqf/intent.json afresh.
    #[track_caller]
    pub fn intent(&self, options: &str) {
        _ = std::fs::remove_file(self.path(".sdaqf/intent.json"));
        self.workflow(&format!("intent .sdaqf/run/tasks.json --objective Slugs -o .sdaqf/intent.json {options}"))
            .exits(0);
    }

    #[track_caller]
    pub fn plan(&self, intent_options: &str) -> Ran {
        self.intent(intent_options);
        self.workflow("plan .sdaqf/intent.json --json")
    }

    /// The id of the first open request.
    pub fn request(&self) -> String {
        self.agents(&format!("mailbox pending {STORE}")).exits(0).stdout.split_whitespace().nth(3).unwrap().to_owned()
    }

    /// Writes .sdaqf/NAME-message.json, an answer to that request with an agent result of its own.
    pub fn answer(&self, name: &str, findings: Value, answer: &str) -> String {
        let result = json!({
            "schema_version": "1.0", "agent_id": format!("AGT-{}", name.to_uppercase()), "role_id": "builder",
            "status": "completed", "summary": "Synthetic.", "findings": findings, "changed_paths": [],
            "reviewed_agent_ids": [], "self_approved": false,
        });
        let [file, message] = ["result", "message"].map(|kind| format!(".sdaqf/{name}-{kind}.json"));
        self.write_json(&file, &result);
        self.agents(&format!("mailbox reply {STORE} {} {answer} --agent-result {file} -o {message}", self.request()))
            .exits(0);
        message
    }

    /// Every file under workflow/, by its name.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let read = |path: std::path::PathBuf| {
            (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read(path).unwrap())
        };
        files_under(&self.path("workflow")).into_iter().map(read).collect()
    }

    /// Asserts that a command is refused with these words, and changes nothing.
    #[track_caller]
    pub fn refuses(&self, line: &str, why: &str) -> Value {
        let before = self.files();
        let ran = self.workflow(&format!("{line} --json")).says(why);
        assert_ne!(ran.status, 0, "{}", ran.stdout);
        assert!(self.files() == before, "`{line}` changed the workflow's files");
        ran.json()
    }
}
