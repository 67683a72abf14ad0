//! `ebo sdaqf context` and `ebo sdaqf eval`, in a fresh Git repository.

mod evaluation;
mod selecting;
mod sources;

use serde_json::Value;

use crate::sdaqf_gates::git_folder::GitFolder;
use crate::support::Ran;

const SPECIFICATION: &str = "# Functional requirements\n\n- `FR-1`: The tool must print the next tide.\n";

/// A repository that ignores `out/`, where the records go.
struct Repository(GitFolder);

impl std::ops::Deref for Repository {
    type Target = GitFolder;

    fn deref(&self) -> &GitFolder {
        &self.0
    }
}

impl Repository {
    fn with(files: &[(&str, &str)]) -> Self {
        let repository = Self(GitFolder::new());
        for (name, text) in [("spec.md", SPECIFICATION), (".gitignore", "out/\n"), ("out/keep", "")].iter().chain(files)
        {
            repository.write(name, text);
        }
        repository.make_repository();
        repository
    }

    fn sdaqf(&self, line: &str) -> Ran {
        self.run(&format!("sdaqf {line}"))
    }

    /// Runs a context command, whose record replaces `out/NAME.json`.
    fn make(&self, name: &str, line: &str) -> Ran {
        _ = std::fs::remove_file(self.path(format!("out/{name}.json")));
        self.sdaqf(&format!("context {line} --output out/{name}.json"))
    }

    fn index(&self, sources: &str) -> Ran {
        self.make("manifest", &format!("new manifest spec.md {sources}")).exits(0);
        self.make("graph", "index out/manifest.json")
    }

    fn select(&self, question: &str) -> Ran {
        self.make("query", &format!("new query out/graph.json {question}")).exits(0);
        self.make("selection", "select out/graph.json out/query.json")
    }

    fn snapshot(&self) -> Ran {
        self.make("snapshot", "snapshot out/graph.json out/selection.json")
    }

    fn content(&self, name: &str) -> Value {
        self.read_json(format!("out/{name}.json"))["content"].take()
    }

    /// The path of each node of a record, with why it is selected or left out, sorted.
    fn fates(&self, name: &str) -> Vec<String> {
        let (graph, record) = (self.content("graph"), self.content(name));
        let entries = ["selected", "excluded"].iter().flat_map(|list| record[list].as_array().unwrap());
        let fate = |entry: &Value| {
            let node = graph["nodes"].as_array().unwrap().iter().find(|it| it["node_id"] == entry["node_id"]).unwrap();
            let why = entry.get("reasons").unwrap_or(&entry["reason"]);
            format!("{} {why}", node["locator"]["path"]).replace('"', "")
        };
        let mut fates: Vec<_> = entries.map(fate).collect();
        fates.sort();
        fates
    }
}
