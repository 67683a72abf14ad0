//! `ebo corpus build`, `query` and `validate`.

use serde_json::{Value, json};

use crate::bundles::{Bundle, json_lines};
use crate::support::{Edit, Scratch, example};

fn indexed() -> Scratch {
    let scratch = Scratch::new();
    Bundle::codex().named("one").with("/run/trial", json!({"index": 0})).write(scratch.path("runs/a"));
    Bundle::claude().named("two").write(scratch.path("runs/B"));
    assert_eq!(scratch.run("corpus build runs index.jsonl").exits(0).stdout, "Built 2 corpus index entries.\n");
    scratch
}

fn entries(scratch: &Scratch) -> Vec<Value> {
    scratch.run("corpus query index.jsonl").exits(0).json_lines()
}

#[test]
fn an_entry_states_what_its_manifest_and_verifier_say() {
    let scratch = Scratch::new();
    scratch.copy("examples/bundles/claude-run", "runs/claude-run");
    scratch.run("corpus build runs runs/index.jsonl").exits(0).says("Built 1 corpus index entry.");
    assert_eq!(scratch.read("runs/index.jsonl"), ebo::json::canonical(&example("ebo/corpus-index-entry.json")) + "\n");
    scratch.run("corpus validate runs runs/index.jsonl").exits(0).says("Corpus index is current");
}

#[test]
fn filters_are_exact_and_all_apply() {
    let scratch = indexed();
    for (filters, runs) in [
        ("", "two one"),
        ("--kind run --terminal completed --failure-class none", "two one"),
        ("--run one --run two", "two"),
        ("--trial one", "one"),
        ("--trial 0", "one"),
        ("--attempt two-attempt --verifier-status passed --assessment-mode verified --capture qualified", "two"),
        ("--harness codex-app-server", "one"),
        ("--harness codex", ""),
        ("--run one --verifier-status passed", ""),
        ("--export-status ready", ""),
    ] {
        let found = scratch.run(&format!("corpus query index.jsonl {filters}")).exits(0).json_lines();
        assert_eq!(
            found.iter().map(|entry| entry["runId"].as_str().unwrap()).collect::<Vec<_>>().join(" "),
            runs,
            "{filters}"
        );
    }
}

#[test]
fn a_broken_manifest_is_indexed_as_far_as_it_goes() {
    let scratch = Scratch::new();
    let broken = example("ebo/run-manifest.json").set("/run/fixture/digest", "short").set("/attempt/number", 0);
    scratch.write_json("runs/a/manifest.json", &broken);
    scratch.write("runs/b/manifest.json", "{\"bundleId\": ");
    scratch.write_json("runs/c/manifest.json", &example("ebo/export-manifest-portable.json"));
    scratch.write("runs/.ebo-staged-1/manifest.json", "");
    scratch.run("corpus build runs index.jsonl").exits(0).says("3 of them with issues");
    let [run, damaged, export] = &entries(&scratch)[..] else { panic!() };
    assert_eq!((&run["runId"], run.get("fixtureDigest"), run.get("attemptNumber")), (&broken["run"]["id"], None, None));
    assert_eq!([&run["issues"][0]["field"], &run["issues"][1]["field"]], ["/attempt/number", "/run/fixture/digest"]);
    assert_eq!([&damaged["manifestKind"], &damaged["issues"][0]["field"]], ["unknown", "/"]);
    assert_eq!([&export["manifestKind"], &export["issues"][0]["field"]], ["export", "/artifacts"]);
    assert_ne!(export["exportArtifactIds"], json!([]));
}

#[test]
fn validation_names_each_way_of_drifting() {
    let scratch = indexed();
    for name in ["c", "d"] {
        Bundle::codex().named(name).write(scratch.path(format!("runs/{name}")));
    }
    scratch.run("corpus build runs index.jsonl").exits(0);
    let mut index = entries(&scratch);
    index.push(index[1].clone());
    scratch.write("index.jsonl", json_lines(&index));
    scratch.write("runs/B/verifier.json", "{}");
    scratch.write("runs/c/manifest.json", scratch.read("runs/c/manifest.json") + " ");
    std::fs::rename(scratch.path("runs/d"), scratch.path("runs/e")).unwrap();

    let ran =
        scratch.run("corpus validate runs index.jsonl").exits(1).says("[evidence]: /evidence/verifier: verifier.json");
    let found: Vec<_> =
        ran.stdout.lines().map(|line| line.split_once(':').unwrap().0.replace("/manifest.json", "")).collect();
    assert_eq!(
        found,
        ["a [duplicate]", "B [evidence]", "B [stale]", "c [digest-mismatch]", "d [missing]", "e [unindexed]"]
    );
    assert_eq!(
        scratch.run("corpus validate runs index.jsonl --format json").json()["findings"][0]["kind"],
        "duplicate"
    );
}

#[test]
fn an_index_keeps_unknown_members_and_is_refused_by_line() {
    let scratch = indexed();
    let [first, second] = &entries(&scratch)[..] else { panic!() };
    let noted = first.clone().set("/note", json!([1]));
    scratch.write("index.jsonl", format!("\u{feff}{noted}\r\n\r\n{second}"));
    assert_eq!(entries(&scratch), [noted, second.clone()]);
    scratch.write("index.jsonl", json_lines(&[first.clone(), second.clone().set("/manifestPath", "../manifest.json")]));
    scratch.run("corpus query index.jsonl").exits(1).says("index.jsonl:2:").says("unsafe-index-path");
}

#[test]
fn a_manifest_without_a_plain_path_stops_the_build_and_spares_the_old_index() {
    let scratch = indexed();
    let before = scratch.read("index.jsonl");
    scratch.write("runs/my run/manifest.json", "{}");
    scratch.run("corpus build runs index.jsonl").exits(1).says("no portable path");
    #[cfg(unix)]
    {
        std::fs::remove_dir_all(scratch.path("runs/my run")).unwrap();
        std::os::unix::fs::symlink("a/manifest.json", scratch.path("runs/manifest.json")).unwrap();
        scratch.run("corpus build runs index.jsonl").exits(1).says("symbolic link");
    }
    assert_eq!(scratch.read("index.jsonl"), before);
}

#[test]
fn a_build_replaces_nothing_but_an_index() {
    let scratch = indexed();
    let index = scratch.read("index.jsonl");
    for earlier in [String::new(), format!("\u{feff}\r\n{index}{{cut")] {
        scratch.write("index.jsonl", earlier);
        scratch.run("corpus build runs index.jsonl").exits(0);
        assert_eq!(scratch.read("index.jsonl"), index);
    }
    for other in [&b"my notes"[..], b"{\"type\":\"user\"}\n", b"\xff\x00"] {
        let path = scratch.write("session.jsonl", other);
        scratch.run("corpus build runs session.jsonl").exits(1).says("is no index");
        assert_eq!(std::fs::read(path).unwrap(), other);
    }
}

#[test]
fn a_value_that_no_entry_has_is_pointed_out() {
    let scratch = indexed();
    let ran = scratch.run("corpus query index.jsonl --terminal complete").exits(0);
    assert_eq!(ran.says("no entry has the terminal state \"complete\"; did you mean \"completed\"?").stdout, "");
    assert_eq!(scratch.run("corpus query index.jsonl --terminal completed").exits(0).stderr, "");
}
