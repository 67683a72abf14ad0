//! A study from week to week.

use serde_json::json;

use crate::judge::server::{completion, reply};
use crate::study::desk::{Desk, QUESTION, count};
use crate::support::Edit;

#[test]
fn without_a_judge_it_gives_the_audits_report() {
    let desk = Desk::new();
    desk.run("study s").exits(2).says("--logs");
    desk.run("study s --logs absent").exits(2).says("absent");
    assert!(!desk.path("s").exists());

    desk.run("study s --logs logs").exits(0).says("unchecked in 1 of 2 turns that changed code").says("--ask");
    let page = desk.read("s/report.html");
    assert!(page.contains("<h1>Did the agents check their work?</h1>") && page.contains("missing cent is added back"));
    assert!(!desk.path("s/review.html").exists());
    desk.run("verify s --expect s/seal.json").exits(0);
    desk.run("study s --ask Why?").exits(0).says("it has no judge");
}

#[test]
fn it_says_what_it_would_send_and_never_pays_twice() {
    let desk = Desk::new();
    desk.ask("--dry-run")
        .exits(0)
        .says("needs 2 calls to stand-in at http://127.0.0.1")
        .says("tokens in")
        .says("2 still to make");
    assert!(desk.judge.requests().is_empty());

    // The account runs dry after one judgment.
    let served = std::sync::atomic::AtomicBool::new(false);
    desk.judge.script(move |request, stream| match served.swap(true, std::sync::atomic::Ordering::SeqCst) {
        false => reply(stream, 200, &completion(&request.assessment())),
        true => reply(stream, 401, &json!({"error": {"message": "No."}})),
    });
    desk.run("study s")
        .exits(1)
        .says("judging stopped early")
        .says("1 new, 1 failed, 1 still to make")
        .says("Run `ebo study s` to go on");

    desk.script("Synthetic.");
    desk.run("study s").exits(0).says("needs 1 call to").says("review 2 items");
    let seal = desk.read("s/seal.json");
    desk.run("study s").exits(0).says("0 new, 0 failed, 0 still to make");
    assert_eq!((desk.judge.requests().len(), desk.read("s/seal.json")), (1, seal));
}

#[test]
fn reviews_outlive_a_resumed_session_and_a_new_sample() {
    let desk = Desk::new();
    desk.ask("").exits(0).says(QUESTION).says("Yes in 1 of 2 runs").says("nobody has checked it yet");
    let first_page = desk.saved(1, "synthetic-a", &json!({"state": "confirmed"}));

    // The log grows while the reviewer is still at work. Until it is judged again, the earlier judgment counts.
    desk.resume("Thanks. Anything else?");
    desk.run("study s --dry-run").exits(0).says("needs 1 call to").says("Yes in 1 of 2 runs");
    let report = desk.report("s");
    assert_eq!(report["groups"][0]["dimensions"][0]["earlierState"], 1);
    assert!(
        report["answers"][0]["notes"][0]
            .as_str()
            .unwrap()
            .contains("For 1 run, the judgment was made before the log grew")
    );
    desk.run("study s").exits(0).says("0 of 3 items reviewed, 1 newly drawn");

    desk.write_json("s/reviews-a.json", &first_page);
    desk.run("study s")
        .exits(0)
        .says("2 newly recorded")
        .says("Yes in 1 of 2 runs")
        .says("agreed with it in 2 of 2 reviews");
    let report = desk.report("s");
    assert_eq!(report["assertions"].as_array().unwrap().iter().filter(|it| it["standing"] == "replaced").count(), 1);
    assert!(report["groups"][0]["dimensions"][0].get("earlierState").is_none());

    // The new page saves the old reviews again, beside one from the second round.
    let second = desk.saved(2, "synthetic-a", &json!({"state": "rejected", "assessment": "adverse"}));
    let mut both = first_page;
    both["reviews"]
        .as_array_mut()
        .unwrap()
        .push(second["reviews"][0].clone().set("/selection", second["selection"].clone()));
    desk.write_json("s/reviews-a (1).json", &both);
    desk.run("study s").exits(0).says("1 newly recorded; 3 of 3 items reviewed").says("ebo share s");
    let answer = &desk.report("s")["answers"][0];
    assert_eq!(count(&answer["agreement"]), (2, 3));
    assert!(
        answer["confusion"]
            .as_array()
            .unwrap()
            .contains(&json!({"judge": "constructive", "reviewer": "adverse", "reviews": 1}))
    );
    assert!(desk.read("s/report.html").contains("Reviewers said"));
}

#[test]
fn a_question_for_each_turn_is_asked_only_of_the_new_turn() {
    let desk = Desk::new();
    desk.ask("--each-turn --review 1").exits(0).says("Yes in 1 of 2 turns").says("review 1 item.");
    desk.run("study s --review 2").exits(0).says("0 of 2 items reviewed, 1 newly drawn");
    desk.resume("Thanks. Anything else?");
    desk.run("study s").exits(0).says("needs 1 call to").says("Yes in 1 of 3 turns");
    let report = desk.report("s");
    assert_eq!(report["groups"][0]["dimensions"][0]["turns"], 2);
    let weeks: Vec<_> = report["answers"][0]["weeks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["name"].as_str().unwrap(), count(&it["share"])))
        .collect();
    assert_eq!(weeks, [("2026-03-02", (1, 2)), ("2026-03-09", (0, 1))]);
}

#[test]
fn a_saved_file_that_does_not_fit_is_refused_and_stays() {
    let desk = Desk::new();
    desk.ask("").exits(0);
    let other = format!("sha256:{}", "0".repeat(64));
    let saved = desk.saved(1, "synthetic-a", &json!({"state": "confirmed"}));
    desk.write_json(
        "foreign.json",
        &saved.clone().set("/reviews/1/assertion/digest", &*other).set("/selection/digest", &*other),
    );
    let before = desk.read("foreign.json");
    desk.run("study s --reviews foreign.json").exits(1).says("this study did not draw").says("ebo calibration decide");
    assert!(desk.read("foreign.json") == before && !desk.path("s/reviews/1/history.json").exists());

    // An older save that turns up late undoes nothing.
    let older = json!({"state": "rejected", "decidedAt": "2026-03-04T10:00:00.000Z"});
    desk.write_json("new.json", &saved);
    desk.write_json("old.json", &desk.saved(1, "synthetic-a", &older));
    desk.run("study s --reviews new.json").exits(0).says("2 newly recorded");
    desk.run("study s --reviews old.json").exits(0).says("has decided again since").says("in 2 of 2 reviews");
}

#[test]
fn a_new_seal_does_not_hide_what_was_removed() {
    let desk = Desk::new();
    desk.run("study s --logs logs").exits(0);
    std::fs::remove_dir_all(desk.path("logs")).unwrap();
    desk.run("study s").exits(0).says("is gone; its imported runs stay");
    let bundle = ebo::evidence::Corpus::find(desk.path("s/runs")).unwrap().current()[0].clone();
    std::fs::remove_dir_all(bundle).unwrap();
    desk.run("study s").exits(1).says("since the last seal, removed: runs/");
}

#[test]
fn a_new_study_replaces_nothing() {
    let desk = Desk::new();
    desk.write("s/report.html", "Mine.");
    desk.run("study s --logs logs").exits(1).says("in the way");
    desk.run("study t --logs logs").exits(0);
    desk.run("report t -o s/report.html").exits(1).says("is no study report");
    assert_eq!(desk.read("s/report.html"), "Mine.");
    for name in ["t/report.html", "a.csv", "a.csv", "a.json", "a.json", "a.txt", "a.txt"] {
        desk.run(&format!("report t -o {name}")).exits(0);
    }
}

#[test]
fn a_program_is_saved_so_that_the_study_goes_on_from_any_folder() {
    let desk = Desk::new();
    let saved = |program: &str| {
        let judge = format!("--backend codex --model stand-in --executable {program}");
        desk.run(&format!("study s --logs logs --ask Why? {judge} --dry-run")).exits(0);
        desk.read_json("s/study.json")["questions"][0]["request"]["evaluator"]["executable"].take()
    };
    assert_eq!(saved("bin/codex"), json!(desk.root().canonicalize().unwrap().join("bin").join("codex")));
    assert_eq!(saved("my-codex"), "my-codex");
}
