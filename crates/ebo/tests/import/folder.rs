//! A tree of logs, imported again and again.

use ebo::evidence::Corpus;

use crate::import::logs::*;
use crate::import::*;
use crate::support::{Edit, Ran, command};

fn session(id: &str, calls: usize) -> String {
    lines(&(0..calls).map(|n| bash(&format!("{id}-{n}"), "ls").set("/sessionId", id)).collect::<Vec<_>>())
}

/// The task and number of calls of each run that counts.
fn counted(scratch: &Scratch) -> Vec<(String, u64)> {
    let rows = scratch.run("observations show runs --format json").exits(0).json_lines();
    let brief = |row: &Value| {
        (row["taskId"].as_str().unwrap_or_default().to_owned(), row["observations"][CALLS]["value"].as_u64().unwrap())
    };
    let mut rows: Vec<_> = rows.iter().map(brief).collect();
    rows.sort();
    rows
}

fn calls(scratch: &Scratch) -> Vec<u64> {
    counted(scratch).into_iter().map(|(_, calls)| calls).collect()
}

#[test]
fn children_go_with_their_parent_and_every_skipped_file_is_named() {
    let scratch = Scratch::new();
    scratch.write("logs/a/parent.jsonl", lines(&delegation("helper")));
    scratch.write("logs/far/away/child.txt", lines(&of_subagent("helper", &[bash("x", "ls")])));
    scratch.write("logs/orphan.jsonl", lines(&[child_thread("child", "gone")]));
    scratch.write("logs/notes.md", "# Notes");
    let ran = scratch.run("import logs runs").exits(0).says("1 log imported, 0 already in runs, 2 files skipped.");
    ran.says("Skipped notes.md: not a log in a known format")
        .says("Skipped orphan.jsonl: a subagent whose parent's log is missing; `ebo table` counts it as a run");
    assert_eq!(calls(&scratch), [2]);

    let runs = |path: &str| scratch.run(&format!("table runs {path} --format json")).exits(0).json_lines().len();
    assert_eq!([runs("logs"), runs("runs")], [2, 1]);
    scratch.run("import logs/orphan.jsonl runs/orphan").exits(0);
    assert_eq!(runs("runs"), 2);
}

#[test]
fn a_grown_log_supersedes_its_bundle_which_stays() {
    let scratch = Scratch::new();
    scratch.write("logs/a.jsonl", &session("a", 2)[..session("a", 1).len() + 30]);
    scratch.run("import logs runs").exits(0).says("1 damaged");
    scratch.run("import logs runs").exits(0).says("0 logs imported, 1 already");
    scratch.write("logs/a.jsonl", session("a", 3));
    scratch.write("logs/b.jsonl", session("b", 5));
    scratch.run("import logs runs").exits(0).says("2 logs imported").says("supersedes 1");
    assert_eq!(calls(&scratch), [3, 5]);
    Evidence::open(&Corpus::find(scratch.path("runs")).unwrap().superseded()[0]).unwrap();

    scratch.run("corpus build runs index.jsonl").exits(0).says("Built 3");
    scratch.run("observations corpus runs index.jsonl sets").exits(0).says("for 2 runs");

    scratch.write("logs/backup/a.jsonl", session("a", 2));
    scratch.run("import logs runs").exits(0).says("holds more of this log");
    assert_eq!(calls(&scratch), [3, 5]);
}

#[test]
fn a_child_that_arrives_late_supersedes_and_one_that_goes_does_not() {
    let scratch = Scratch::new();
    scratch.write("logs/parent.jsonl", lines(&delegation("helper")));
    scratch.run("import logs runs").exits(0).says("The log of a subagent is missing.");
    let child = scratch.write("logs/child.jsonl", lines(&of_subagent("helper", &[bash("x", "ls")])));
    scratch.run("import logs runs").exits(0).says("supersedes 1");
    std::fs::remove_file(child).unwrap();
    scratch.run("import logs runs").exits(0).says("0 logs imported");
    assert_eq!(calls(&scratch), [2]);
}

#[test]
fn a_log_that_was_compressed_since_or_copied_is_still_one_run() {
    let scratch = Scratch::new();
    let log = lines(&[thread("t"), function("a", "shell", json!({}))]);
    scratch.write("logs/rollout.jsonl", &log);
    scratch.run("import logs runs").exits(0);
    scratch.write("logs/copy.jsonl", &log);
    scratch.write("logs/rollout.jsonl.zst", zstd::encode_all(log.as_bytes(), 0).unwrap());
    for _ in 0..2 {
        scratch.run("import logs runs").exits(0);
        assert_eq!(calls(&scratch), [1]);
    }
}

#[test]
fn a_corpus_inside_the_folder_is_not_imported_again() {
    let scratch = Scratch::new();
    scratch.write("a.jsonl", session("a", 1));
    scratch.run("import . runs").exits(0);
    scratch.run("import . runs").exits(0).says("0 logs imported, 1 already in runs, 0 files skipped.");
    scratch.write("empty/notes.md", "");
    scratch.run("import empty other").exits(1).says("holds no log");
    assert!(!scratch.path("other").exists());
}

#[test]
fn a_map_reads_alike_however_it_was_saved() {
    let plain = "log,task\nweb/a.jsonl,läuft\nsession-b,two\n";
    let utf16 =
        [0xfeff].into_iter().chain(plain.replace(',', "\t").encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let maps: [Vec<u8>; 4] = [
        plain.into(),
        "\u{feff}Runs of May;;\r\n;;\r\nTask ID;Note;Log\r\n läuft ;\"a;b\";web\\a.jsonl\r\n;;\r\ntwo;;b.jsonl".into(),
        "log,task,model\n./web/a.jsonl,läuft,\nb.jsonl,two\nb.jsonl,two,\n".into(),
        utf16,
    ];
    for map in maps {
        let scratch = Scratch::new();
        scratch.write("logs/web/a.jsonl", session("session-a", 1));
        scratch.write("logs/b.jsonl", session("session-b", 2));
        scratch.write("logs/a.jsonl", session("session-c", 3));
        scratch.write("map.csv", map);
        scratch.run("import logs runs --map map.csv --task rest").exits(0);
        assert_eq!(counted(&scratch), [("läuft".into(), 1), ("rest".into(), 3), ("two".into(), 2)]);
    }
}

#[test]
fn a_map_that_cannot_be_trusted_names_the_cause() {
    let scratch = Scratch::new();
    scratch.write("logs/a.jsonl", session("a", 1));
    for (map, cause) in [
        (&b"a.jsonl,one\n"[..], "write the header log,task,model"),
        (b"log,task\na.jsonl,one\na.jsonl,two\n", "lines 2 and 3"),
        (b"log,task\na.jsonl,one, two\n", "line 2 has more cells"),
        (b"log,task\r\nb.jsonl,one\r\n\r\n\r\na.jsonl,one, two\r\n", "line 5 has more cells"),
        (b"log,task\rb.jsonl,one\ra.jsonl,one, two\r", "line 3 has more cells"),
        (b"log,task\na.jsonl,\"one\nb.jsonl,two\n", "line 2 has a line break"),
        (b"log,task\na.jsonl,l\xe4uft\n", "save it as CSV UTF-8"),
    ] {
        scratch.write("map.csv", map);
        scratch.run("import logs runs --map map.csv").exits(1).says(cause);
    }
    scratch.write("map.csv", "log,task\naa.jsonl,one\n");
    scratch.run("import logs runs --map map.csv").exits(0).says("line 2 of the map matches no log");
}

#[test]
fn other_labels_make_no_new_run_and_missing_ones_change_nothing() {
    let scratch = Scratch::new();
    scratch.write("logs/a.jsonl", session("a", 1));
    let mut states = Vec::new();
    for (flags, task) in [("--task one", "one"), ("", "one"), ("--task two", "two"), ("", "two"), ("--task one", "one")]
    {
        scratch.run(&format!("import logs runs {flags}")).exits(0);
        assert_eq!(counted(&scratch), [(task.to_owned(), 1)]);
        let corpus = Corpus::find(scratch.path("runs")).unwrap();
        let evidence = Evidence::open(&corpus.current()[0]).unwrap();
        states.push((corpus.superseded().len(), evidence.digest(), evidence.manifest().digest()));
    }
    assert_eq!(states, vec![(0, states[0].1, states[0].2); 5]);
    scratch.run("import logs runs --task three").exits(0).says("(1 relabelled)");
    scratch.run("corpus build runs index.jsonl").exits(0);
    assert!(scratch.read("index.jsonl").contains(r#""taskId":"three""#));
    scratch.run("verify runs").exits(0);
}

#[test]
fn a_bundle_that_lost_its_log_gets_it_back_and_an_altered_one_is_named() {
    let scratch = Scratch::new();
    scratch.write("logs/a.jsonl", session("a", 1));
    scratch.run("import logs runs").exits(0);
    let log = Corpus::find(scratch.path("runs")).unwrap().current()[0].join("main.jsonl");
    std::fs::remove_file(&log).unwrap();
    scratch.run("import logs runs").exits(0).says("Restored").says("0 already in runs");
    std::fs::remove_file(&log).unwrap();
    scratch.write("logs/a.jsonl", session("a", 2));
    scratch.run("import logs runs").exits(0).says("Restored").says("supersedes 1");
    assert_eq!(scratch.read(&log), session("a", 1));

    let log = Corpus::find(scratch.path("runs")).unwrap().current()[0].join("main.jsonl");
    scratch.write(&log, "scrubbed");
    scratch.run("import logs runs").exits(2).says("damaged bundle").says("0 already in runs");
    assert_eq!(scratch.read(&log), "scrubbed");
}

#[cfg(unix)]
#[test]
fn a_linked_bundle_counts_once_and_a_broken_link_is_named() {
    use std::os::unix::fs::symlink;
    let scratch = Scratch::new();
    scratch.write("logs/a.jsonl", session("a", 1));
    scratch.write("b.jsonl", session("b", 2));
    scratch.run("import logs runs").exits(0);
    scratch.run("import b.jsonl elsewhere").exits(0);
    for (target, link) in [("../elsewhere", "runs/linked"), ("../elsewhere", "runs/again"), (".", "runs/round")] {
        symlink(target, scratch.path(link)).unwrap();
    }
    assert_eq!(calls(&scratch), [1, 2]);
    scratch.run("corpus build runs index.jsonl").exits(0);
    scratch.run("observations corpus runs index.jsonl sets").exits(1).says("runs/again would be left out");
    symlink("../gone", scratch.path("runs/broken")).unwrap();
    scratch.run("observations show runs").exits(1).says("runs/broken is left out").says("2 runs");
}

#[test]
fn concurrent_and_killed_imports_leave_only_whole_bundles() {
    let scratch = Scratch::new();
    (0..12).for_each(|n| _ = scratch.write(format!("logs/{n}.jsonl"), session(&n.to_string(), 20)));
    let start = || {
        command(scratch.root()).args(["import", "logs", "runs"]).stdout(std::process::Stdio::piped()).spawn().unwrap()
    };

    let mut killed = start();
    let begun = || std::fs::read_dir(scratch.path("runs")).is_ok_and(|entries| entries.count() > 1);
    while !begun() && killed.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    Corpus::find(scratch.path("runs")).unwrap().current().iter().for_each(|bundle| _ = Evidence::open(bundle).unwrap());

    for import in [start(), start()] {
        Ran::from(import.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(calls(&scratch), [20; 12]);
    assert_eq!(std::fs::read_dir(scratch.path("runs")).unwrap().count(), 12);
}

#[test]
fn a_grown_log_keeps_its_labels() {
    let scratch = Scratch::new();
    scratch.write("logs/a.jsonl", session("a", 1));
    scratch.write_json("own.json", &scratch.run("import --print-patterns").json().set("/test/-", "^prove-it"));
    scratch.run("import logs runs --task one").exits(0);
    scratch.run("import logs runs --patterns own.json").exits(0).says("0 logs imported");
    scratch.write(
        "logs/a.jsonl",
        session("a", 1)
            + &lines(&[edit("e"), result("e"), bash("t", "prove-it"), result("t")]).replace("session-1", "a"),
    );
    scratch.run("import logs runs").exits(0).says("supersedes 1");
    let row = scratch.run("observations show runs --format json").exits(0).json();
    assert_eq!([&row["taskId"], &row["observations"][CHECKS]["value"]], [&json!("one"), &json!(1)]);
}

#[test]
fn the_corpus_is_neither_the_folder_of_logs_nor_a_bundle() {
    let scratch = Scratch::new();
    scratch.write("logs/a.jsonl", session("a", 1));
    scratch.run("import logs ./logs/").exits(1).says("is the folder of the logs");
    assert_eq!(std::fs::read_dir(scratch.path("logs")).unwrap().count(), 1);
    scratch.ebo(["import", "logs/a.jsonl", "it's $one"]).exits(0).says(r#"observations show "it's "'$one'"#);
    scratch.run("import logs/a.jsonl run").exits(0).says("observations show run\n");
    scratch.run("import logs run").exits(1).says("run is a bundle");
    scratch.run("import logs run/more").exits(1).says("run/more lies inside");
}
