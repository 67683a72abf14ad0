//! Damaged, foreign and shared stores, and recovery.

use ebo::sdaqf::scheduler::{Answer, ExportKind, Scheduler};
use ebo_contracts::__private::json::sdaqf::{canonical, digest};
use rusqlite::Connection;
use serde_json::{Value, json};

use super::run::*;
use crate::sdaqf_solver::sealed;
use crate::support::Edit;

/// A has completed, B runs, and C waits for an approval.
fn midrun() -> Run {
    let after_a = writer("B").set("/dependencies", json!(["TSK-A"])).set("/worktree_assignment", "trees/build");
    let mut run = Run::of([reader("A"), after_a, writer("C").set("/approval_stops", json!(["owner"]))]);
    run.tick(&[]);
    run.seconds = 5;
    run.reply("A", success());
    run
}

/// The errors of a tick and of recovery on a copy of the store that `damage` has been at. Neither may alter it.
fn refusals(run: &Run, damage: impl FnOnce(&Connection)) -> (String, Option<String>) {
    let (copy, recovered) = (run.folder.write("copy.sqlite3", run.bytes()), run.folder.path("new.sqlite3"));
    let connection = Connection::open(&copy).unwrap();
    connection.execute_batch("PRAGMA foreign_keys = OFF").unwrap();
    damage(&connection);
    drop(connection);
    let (damaged, open) = (std::fs::read(&copy).unwrap(), || Scheduler::open(run.folder.root(), "copy.sqlite3"));
    let of_tick = open().and_then(|mut it| it.tick(HOST, &[], run.clock())).unwrap_err().to_string();
    let of_recovery = open().and_then(|mut it| it.recover("new.sqlite3")).err().map(|error| error.to_string());
    assert!(std::fs::read(&copy).unwrap() == damaged, "{of_tick}");
    assert_eq!(recovered.exists(), of_recovery.is_none());
    if of_recovery.is_none() {
        let state = |store| Scheduler::open(run.folder.root(), store).unwrap().state().unwrap();
        assert_eq!(state("new.sqlite3"), state(STORE));
        std::fs::remove_file(recovered).unwrap();
    }
    (of_tick, of_recovery)
}

#[test]
fn rows_that_follow_from_the_history_are_refused_and_rebuilt() {
    let run = midrun();
    for sql in [
        "UPDATE tasks SET state = 'completed'",
        "DELETE FROM dependencies",
        "DELETE FROM current_leases WHERE task_id = 'TSK-C'",
        "UPDATE current_worktree_leases SET owner_id = 'HST-B'",
        "UPDATE budget_totals SET used = 0",
        "INSERT INTO approval_consumptions VALUES ('APR-1', 'M6-MESSAGE-1', 'TSK-C', 2)",
        r#"UPDATE metadata SET value = '{"HST-A":["gpu"]}' WHERE key = 'host_capabilities'"#,
    ] {
        let (of_tick, of_recovery) = refusals(&run, |store| store.execute_batch(sql).unwrap());
        assert!(
            of_tick.contains("recover` can rebuild it") && of_recovery.is_none(),
            "{sql}: {of_tick} {of_recovery:?}"
        );
    }
}

#[test]
fn a_damaged_history_or_a_foreign_layout_is_beyond_recovery() {
    let run = midrun();
    for (sql, why) in [
        ("DELETE FROM events WHERE sequence = 3", "event 4 "),
        ("DELETE FROM events WHERE sequence = (SELECT max(sequence) FROM events) - 1", "does not replay"),
        ("UPDATE events SET event_sha256 = 'A'", "table events"),
        ("UPDATE events SET artifact_json = x'00' WHERE sequence = 2", "event 2 cannot be read"),
        ("DELETE FROM messages WHERE message_type = 'task_result'", "message that it names is missing"),
        ("UPDATE messages SET artifact_json = replace(artifact_json, 'succeeded', 'failed')", "a message is invalid"),
        ("DELETE FROM lease_history WHERE status = 'released'", "table lease_history"),
        ("DELETE FROM budget_entries WHERE event_sequence = 1", "table budget_entries"),
        ("UPDATE metadata SET value = '120' WHERE key = 'lease_ttl_seconds'", "table metadata"),
        ("UPDATE metadata SET value = '[]' WHERE key = 'host_capabilities'", "table metadata"),
        ("DELETE FROM task_graph", "no task graph"),
        ("PRAGMA application_id = 1", "another program's database"),
        ("PRAGMA user_version = 9", "unknown version 9"),
        ("PRAGMA journal_mode = WAL", "WAL mode"),
        ("CREATE TRIGGER t AFTER INSERT ON events BEGIN DELETE FROM messages; END", "foreign trigger"),
        ("DROP INDEX current_lease_owner_task", "lacks the index"),
        ("ALTER TABLE events RENAME COLUMN event_sha256 TO digest", "other columns"),
    ] {
        let (of_tick, of_recovery) = refusals(&run, |store| store.execute_batch(sql).unwrap());
        assert!(of_tick.contains(why) && of_recovery.is_some_and(|it| it.contains(why)), "{sql}: {of_tick}");
    }
}

#[test]
fn a_forged_event_is_refused_though_its_digests_are_right() {
    let mut run = midrun();
    let last = run.records(ExportKind::Events).pop().unwrap();
    let next = |cause: &str, task: &str| {
        let event = last.clone().set("/content/sequence", last["content"]["sequence"].as_u64().unwrap() + 1);
        event
            .set("/content/previous_event_sha256", digest(&last))
            .set("/content/cause", cause)
            .set("/content/task_id", task)
    };
    let forgeries: [(Value, &str); 4] = [
        (next("verification-completed", "TSK-B"), "no result to verify"),
        (next("lease-expired", "TSK-B"), "the lease has not expired"),
        (next("readiness-refreshed", "TSK-A"), "readiness has not changed"),
        (next("wall-time-observed", "TSK-A"), "no further second has passed"),
    ];
    for (event, why) in forgeries.map(|(event, why)| (sealed(event), why)) {
        let row = (
            event["content"]["sequence"].as_i64(),
            event["artifact_id"].as_str(),
            digest(&event),
            digest(&last),
            canonical(&event),
        );
        let (error, _) =
            refusals(&run, |store| _ = store.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row).unwrap());
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_store_that_is_cut_short_or_is_none_is_left_as_it_is() {
    let run = midrun();
    let bytes = run.bytes();
    for content in [&bytes[..bytes.len() / 2], &bytes[..100], b"", b"plain text"] {
        let path = run.folder.write("other.sqlite3", content);
        run.agents_now("schedule tick other.sqlite3 --host-id HST-A").exits(1).says("is not a valid scheduler store");
        assert!(std::fs::read(path).unwrap() == content);
    }
}

#[test]
fn an_open_scheduler_sees_what_others_do_to_the_store_and_its_files() {
    let mut run = midrun();
    run.agents_now("mailbox approve run.sqlite3 --task TSK-C").exits(0);
    assert_eq!(run.task("C"), "running none 1");
    run.reply("C", Answer::Accept(None));

    let log = run.folder.read(LOG);
    run.folder.write(LOG, "All passed.");
    assert!(run.try_tick(&[]).unwrap_err().to_string().contains("test-log.txt does not have the digest"));
    run.folder.write(LOG, log);
    run.tick(&[]);

    let tools = "records/sdaqf/tool-registry.json";
    let pinned = run.folder.read(tools);
    run.folder.write(tools, format!("{pinned}\n"));
    assert!(run.scheduler.status().is_ok());
    assert!(run.try_tick(&[]).unwrap_err().to_string().contains("task graph no longer holds"));
    run.folder.write(tools, pinned);
    run.tick(&[]);

    Connection::open(run.folder.path(STORE)).unwrap().execute("DELETE FROM events WHERE sequence = 2", []).unwrap_err();
    Connection::open(run.folder.path(STORE)).unwrap().execute("UPDATE events SET previous_sha256 = ''", []).unwrap();
    assert!(run.try_tick(&[]).unwrap_err().to_string().contains("table events"));
}

#[test]
fn a_tick_waits_for_another_that_holds_the_store() {
    let run = midrun();
    let other = Connection::open(run.folder.path(STORE)).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let mut tick = crate::support::command(run.folder.root());
    tick.args("sdaqf agents schedule tick run.sqlite3 --host-id HST-A --at 2026-03-02T09:00:06Z".split(' '));
    let mut tick = tick.stdout(std::process::Stdio::null()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(tick.try_wait().unwrap().is_none());
    other.execute_batch("ROLLBACK").unwrap();
    assert!(tick.wait().unwrap().success());
}
