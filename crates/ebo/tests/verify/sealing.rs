//! The seal: what changes it, and what does not.

use crate::support::{Edit, Scratch, pretty};
use crate::verify::{account, example_study, files_named, seal};

#[test]
fn place_and_formatting_do_not_change_it() {
    let scratch = example_study();
    let before = seal(&scratch, "study");
    for file in files_named(&scratch, ".json") {
        let indented = String::from_utf8(pretty(&scratch.read_json(&file))).unwrap();
        scratch.write(file, format!("\u{feff}{}\r\n", indented.replace('\n', "\r\n")));
    }
    std::fs::rename(scratch.path("study"), scratch.path("étude")).unwrap();
    assert_eq!(seal(&scratch, "étude"), before);
    assert_eq!(seal(&scratch, "étude/runs étude"), before);
}

#[test]
fn a_clone_with_autocrlf_has_the_same_one() {
    let scratch = Scratch::new();
    scratch.copy("examples/study", "origin/examples/study");
    scratch.copy(".gitattributes", "origin/.gitattributes");
    let git = |arguments: &str| {
        let settings = "-c core.autocrlf=true -c user.name=test -c user.email=test@example.invalid";
        let mut git = std::process::Command::new("git");
        git.current_dir(scratch.root()).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        crate::support::Ran::of(git.args(settings.split(' ').chain(arguments.split(' ')))).exits(0);
    };
    ["init origin", "-C origin add .", "-C origin commit -m study", "clone origin clone"].into_iter().for_each(git);
    assert_eq!(seal(&scratch, "clone/examples/study"), seal(&example_study(), "study"));
}

#[test]
fn a_listing_names_what_was_added_removed_and_changed() {
    let scratch = example_study();
    let digest = seal(&scratch, "study");
    scratch.run("verify study --seal study/seal.json").exits(0);
    scratch.run("verify study --seal study/seal.json").exits(1).says("already exists");
    scratch.run(&format!("verify study --expect {digest}")).exits(0);
    scratch.run("verify study --expect study/seal.json").exits(0);
    scratch.run("verify study --expect sha256:abc").exits(2);

    std::fs::rename(scratch.path("study/summary.json"), scratch.path("study/moved.json")).unwrap();
    std::fs::remove_file(scratch.path("study/observations/codex.json")).unwrap();
    scratch.write_json("study/criteria.json", &scratch.read_json("study/criteria.json").set("/seed", "other"));
    scratch.copy("examples/study/sources.json", "study/copy.json");
    scratch.run("verify study").exits(0);
    scratch.run(&format!("verify study --expect {digest}")).exits(1).says("not the expected study");
    let ran = scratch.run("verify study --expect study/seal.json --seal new.json --format json").exits(1);
    let differences = ["changed: criteria.json", "removed: observations/codex.json", "added: copy.json"];
    assert_eq!(account(&ran)["differences"], serde_json::json!(differences));
    assert!(!scratch.path("new.json").exists());
}

#[test]
fn recomputing_every_binding_does_not_hide_a_change() {
    let scratch = example_study();
    scratch.run("verify study --seal seal.json").exits(0);
    let history = scratch.read_json("study/history.json").set("/decisions/1/state", "rejected");
    scratch.write_json("study/history.json", &history);
    std::fs::remove_file(scratch.path("study/summary.json")).unwrap();
    scratch.run("calibration summarize study/selection.json study/history.json study/summary.json").exits(0);
    scratch.run("verify study").exits(0);
    scratch.run("verify study --expect seal.json").exits(1).says("changed: history.json");
}

#[test]
fn it_is_never_written_inside_a_bundle() {
    let scratch = example_study();
    let inside = files_named(&scratch, "main.jsonl")[0].with_file_name("seal.json");
    scratch.run(&format!("verify study --seal {}", inside.display())).exits(1);
    assert!(!scratch.path(inside).exists());
}

#[test]
fn a_record_cannot_be_added_unseen_inside_a_bundle() {
    let scratch = example_study();
    let bundle = files_named(&scratch, "main.jsonl")[0].parent().unwrap().to_owned();
    scratch.run("verify study --seal seal.json").exits(0);
    scratch.write(bundle.join("notes/cut-off.json"), "{");
    scratch.copy("examples/records/ebo/capture-report.json", &bundle.join("earlier-report.json").to_string_lossy());
    scratch.write(bundle.join("later-report.json"), r#"{"schemaVersion": "capture-report/v9"}"#);
    scratch.run("verify study --expect seal.json").exits(0);

    for (source, place, added) in [
        ("study/criteria.json", bundle.join("notes/more.json"), "notes/more.json"),
        ("bundles/codex-run", bundle.join("inner"), "inner/manifest.json"),
        ("bundles/codex-run", "study/.ebo-runs".into(), ".ebo-runs/manifest.json"),
    ] {
        scratch.copy(&format!("examples/{source}"), &place.to_string_lossy());
        scratch.run("verify study").exits(0);
        scratch.run("verify study --expect seal.json").exits(1).says(added);
    }
}
