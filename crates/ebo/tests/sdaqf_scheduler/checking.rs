//! `validate` and `verify` on a store, and on the records exported from one.

use ebo::records::sdaqf::WorktreeState;
use ebo::sdaqf::scheduler::{Answer, ExportKind};
use ebo_contracts::__private::json::sdaqf::digest;
use serde_json::Value;

use super::run::*;
use crate::sdaqf_solver::sealed;
use crate::support::{Edit, snapshot};

fn finished() -> Run {
    let mut run = Run::of([writer("A").set("/worktree_assignment", "trees/build")]);
    run.tick(&[]);
    run.reply("A", Answer::Worktree(WorktreeState::Created, None));
    run.seconds = 5;
    run.reply("A", Answer::Heartbeat("At work.".into()));
    run.reply("A", success());
    run
}

#[test]
fn a_store_is_checked_and_sealed_like_a_record() {
    let mut run = finished();
    let report = run.folder.run("validate run.sqlite3 --format json").exits(0).json_lines().remove(0);
    assert_eq!(report["unchecked"], serde_json::json!(["root"]));
    assert_eq!(
        run.folder.run("validate run.sqlite3 --root . --format json").exits(0).json_lines()[0]["unchecked"],
        serde_json::json!([])
    );
    run.folder.write("study/run.sqlite3", run.bytes());
    run.folder.write("study/other.sqlite3", "Somebody else's.");
    run.folder.run("verify study --root . --seal seal.json").exits(0);

    run.seconds = 6;
    run.tick(&[]);
    run.folder.write("study/run.sqlite3", run.bytes());
    run.folder.run("verify study --expect seal.json").exits(1).says("changed: run.sqlite3");

    run.folder.write(LOG, "All passed.");
    run.folder.run("verify study").exits(0);
    for command in ["validate", "verify"] {
        run.folder.run(&format!("{command} study --root .")).exits(1).says("broken-store").says("test-log.txt");
    }
    let store = rusqlite::Connection::open(run.folder.path("study/run.sqlite3")).unwrap();
    store.execute("UPDATE budget_totals SET used = 0", []).unwrap();
    for command in ["validate", "verify"] {
        run.folder.run(&format!("{command} study")).exits(1).says("broken-store").says("budget_totals");
    }
    snapshot("findings/sdaqf-store", &run.folder.run("validate study/run.sqlite3").stdout);
    run.folder.run("validate study/other.sqlite3").exits(1).says("no SQLite database");
}

#[test]
fn exported_records_are_replayed() {
    let mut run = finished();
    run.folder.write("out/graph.json", run.folder.read("graph.json"));
    for kind in &ExportKind::ALL[..6] {
        run.scheduler.export(*kind, 0, 1000, format!("out/{}.json", kind.as_str())).unwrap();
    }
    let validate = || run.folder.run("validate out/state.json --with out");
    validate().exits(0);
    run.folder.run("verify out").exits(0);

    let forge = |name: &str, edit: &dyn Fn(&mut Vec<Value>)| {
        let (path, mut export) = (format!("out/{name}.json"), run.folder.read_json(format!("out/{name}.json")));
        let original = export.clone();
        let items = export["items"].as_array_mut().unwrap();
        edit(items);
        items.iter_mut().for_each(|item| *item = sealed(item.take()));
        run.folder.write_json(&path, &export);
        move |run: &Run| _ = run.folder.write_json(&path, &original)
    };
    for (name, place, pointer, value) in [
        ("state", 0, "/tasks/0/attempt", Value::from(2)),
        ("budget", 1, "/used/dispatches", Value::from(1)),
        ("leases", 1, "/expires_at", Value::from("2026-03-02T10:00:00Z")),
        ("worktrees", 1, "/status", Value::from("integrated")),
    ] {
        let restore =
            forge(name, &|items| items[place] = items[place].take().set(&format!("/content{pointer}"), value.clone()));
        validate().exits(1).says(&format!("out/{name}.json:")).says("impossible-history");
        restore(&run);
    }

    // The last event takes back a charge, and the state names it, so that the chain alone finds no fault.
    let last = run.folder.read_json("out/events.json")["items"].as_array().unwrap().len() - 1;
    let _ = forge("events", &|items| items[last]["content"]["budget_deltas"]["dispatches"] = Value::from(-1));
    let head = digest(&run.folder.read_json("out/events.json")["items"][last]);
    let _ = forge("state", &|items| items[0]["content"]["event_head_sha256"] = Value::from(head.clone()));
    run.folder.run("verify out").exits(1).says("its budget_deltas should be {}");
}
