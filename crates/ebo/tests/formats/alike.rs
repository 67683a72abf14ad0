//! What holds for every format.

use ebo::evidence::Evidence;
use ebo::judge::{Template, own_model};
use ebo::transcript::{Outcome, Transcript, usual_folders};

use super::{EXAMPLES, last_command, read, story, text, tokens};
use crate::support::{Scratch, snapshot};

#[test]
fn each_example_is_told_in_the_same_steps() {
    let told = EXAMPLES.map(|name| format!("# {name}\n{}\n", story(&read(text(name)))));
    snapshot("formats/stories", &told.concat());
}

#[test]
fn a_failed_command_and_the_tokens_mean_the_same() {
    for name in EXAMPLES {
        let run = read(text(name));
        if name == "cursor-transcript.jsonl" {
            assert_eq!((tokens(&run), last_command(&run).0, run.records_results), ((None, None), None, false));
        } else {
            assert_eq!(last_command(&run), (Some(1), Outcome::Failed), "{name}");
            assert_eq!((tokens(&run), run.total().cache_read), ((Some(1000), Some(100)), Some(200)), "{name}");
        }
    }
}

#[test]
fn line_ends_a_mark_and_a_name_change_nothing() {
    let scratch = Scratch::new();
    for name in EXAMPLES {
        let saved = scratch.write("saved.txt", format!("\u{feff}{}", text(name).replace('\n', "\r\n")));
        assert_eq!(story(&Transcript::read(saved).unwrap()), story(&read(text(name))), "{name}");
    }
}

#[test]
fn damage_costs_the_record_concerned() {
    for name in EXAMPLES {
        let (whole, damaged) = (read(text(name)), read(text(name).replacen("A synthetic", "A \\synthetic", 1)));
        assert_eq!((damaged.damaged_lines, damaged.steps().count()), (1, whole.steps().count() - 1), "{name}");
        assert_eq!(tokens(&damaged), tokens(&whole), "{name}");
    }
}

#[test]
fn a_log_is_known_without_its_first_line() {
    for name in EXAMPLES.into_iter().filter(|name| name.ends_with(".jsonl")) {
        let (text, whole) = (text(name), read(text(name)));
        let cut = read(&text[5..]);
        assert_eq!((cut.format, last_command(&cut)), (whole.format, last_command(&whole)), "{name}");
    }
}

#[test]
fn a_document_that_was_cut_short_keeps_its_beginning() {
    for name in EXAMPLES.into_iter().filter(|name| name.ends_with(".json")) {
        let text = text(name);
        let run = read(&text[..text.find("pytest").unwrap()]);
        assert_eq!((run.damaged_lines, run.first_prompt().is_some()), (1, true), "{name}");
    }
}

#[test]
fn usual_folders_are_found_under_the_home() {
    let scratch = Scratch::new();
    let folders = [".copilot/session-state", ".cursor/projects", ".gemini/tmp", ".pi/agent/sessions"];
    folders.iter().for_each(|folder| _ = scratch.write(format!("{folder}/log.jsonl"), ""));
    let mut found = usual_folders(&|name| (name == "HOME").then(|| scratch.root().into()));
    found.sort();
    assert_eq!(found, folders.map(|folder| scratch.path(folder)));
}

#[test]
fn a_file_that_is_not_read_gets_advice_and_is_never_copied() {
    let scratch = Scratch::new();
    // A row of a database can look like a line of a log.
    let database = format!("SQLite format 3\0credential\n{}", text("pi.jsonl"));
    for (name, content, advice) in [
        ("opencode.db", database.as_str(), "opencode export"),
        ("store.db", &database, "agent-transcripts"),
        ("other.db", &database, "not a log"),
        ("old.txt", "user:\n<user_query>\nHello\n</user_query>\n", "agent-transcripts"),
        ("task.traj", r#"{"trajectory": []}"#, "ATIF"),
    ] {
        scratch.write(name, content);
        scratch.run(&format!("import {name} run")).exits(1).says(advice);
        assert!(!scratch.path("run").exists());
    }
}

#[test]
fn each_is_audited_shown_and_searched() {
    let scratch = Scratch::new();
    for name in EXAMPLES {
        scratch.write(name, text(name));
        let turn = scratch.run(&format!("audit {name} --format json")).exits(0).json();
        let expected = match name {
            "cursor-transcript.jsonl" => ["unknown", "unknown"],
            "mini-swe-agent.traj.json" => ["failed", "none"],
            _ => ["failed", "contradicted"],
        };
        assert_eq!([&turn["verification"], &turn["claim"]], expected, "{name}");
        scratch.run(&format!("show {name}")).exits(0).says("pytest");
        scratch.run(&format!("search nearest {name} --in prompt")).exits(0).says(name);
    }
}

#[test]
fn totals_with_no_record_to_cite_are_not_imported() {
    let (scratch, mut trajectory) = (Scratch::new(), super::document("mini-swe-agent.traj.json"));
    trajectory["messages"] = serde_json::json!([]);
    scratch.write("log.json", trajectory.to_string());
    scratch.run("import log.json run").exits(1).says("no whole message or step");
    assert!(!scratch.path("run").exists());
}

#[test]
fn a_document_that_has_its_records_twice_is_not_imported() {
    let (scratch, session) = (Scratch::new(), super::document("gemini.json"));
    scratch.write("log.json", format!(r#"{{"messages":{},{}"#, session["messages"], &session.to_string()[1..]));
    scratch.run("import log.json run").exits(1).says("two members of one name");
    assert!(!scratch.path("run").exists());
}

/// Assertions are bound to these datasets, so a change to one needs a new adapter version.
#[test]
fn each_is_imported_and_can_be_judged() {
    let (scratch, mut digests) = (Scratch::new(), String::new());
    for name in EXAMPLES {
        scratch.write(name, text(name));
        let bundle = format!("runs/{}", name.replace('.', "-"));
        scratch.run(&format!("import {name} {bundle}")).exits(0);
        assert_eq!(story(&Transcript::read(scratch.path(&bundle)).unwrap()), story(&read(text(name))), "{name}");
        let evidence = Evidence::open(scratch.path(&bundle)).unwrap();
        let template = Template::new("verification-completion", own_model("stand-in")).unwrap();
        assert!(template.request(&evidence).is_ok(), "{name}");
        let dataset = scratch.run(&format!("dataset {bundle}")).exits(0).json();
        digests += &format!("{name} {}\n", ebo::json::digest(&dataset));
    }
    scratch.run("verify runs").exits(0);
    snapshot("formats/datasets", &digests);
}
