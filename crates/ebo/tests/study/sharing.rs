//! `ebo share`.

use serde_json::{Value, json};

use crate::study::desk::{CLAUDE_LOG, Desk, QUESTION};
use crate::support::{Edit, files_under};

fn all_text(desk: &Desk, folder: &str) -> String {
    let files = files_under(&desk.path(folder));
    files.iter().map(|file| format!("{}\n{}", file.file_name().unwrap().display(), desk.read(file))).collect()
}

/// All that a report says in numbers.
fn figures(report: &Value) -> Value {
    let answers = report["answers"].as_array().unwrap().iter();
    let answers = answers.map(|it| json!([it["sentence"], it["outcomes"], it["groups"], it["weeks"], it["confusion"]]));
    let groups = report["groups"].as_array().unwrap().iter().map(|it| it.clone().without("/dimensions/0/dimension"));
    json!([answers.collect::<Vec<_>>(), groups.collect::<Vec<_>>()])
}

#[test]
fn three_commands_lead_from_logs_to_a_copy_that_names_nobody() {
    let desk = Desk::new();
    desk.write(CLAUDE_LOG, desk.read(CLAUDE_LOG).replace("/home/example/shop", "/home/zanzi/zanzi-shop"));
    let key = format!("ghp_{}", "aB3dE5fG7hJ9".repeat(3));
    desk.script(&format!(
        "Zanzi's fix in /Users/quill/cart.py, C:\\Users\\Orla Vane\\cart.py and notes_quill.md, \
         mailed to wren@corp.example with {key}, is sound."
    ));
    desk.ask("").exits(0);
    let review = json!({"state": "disputed", "assessment": "mixed", "rationale": "Synthetic: ask Orla or Tamsin."});
    desk.write_json("s/reviews.json", &desk.saved(1, "Tamsin Synthetic", &review));
    desk.run("study s").exits(0);
    desk.run("share s out")
        .exits(0)
        .says("2 runs, 2 verdicts, 2 reviews")
        .says("/Users/quill")
        .says("wren@corp.example")
        .says("secret");

    let copy = all_text(&desk, "out");
    for private in [
        "zanzi",
        "quill",
        "orla",
        "vane",
        "wren",
        "tamsin",
        &key.to_lowercase(),
        "a cent short",
        desk.root().to_str().unwrap(),
    ] {
        assert!(!copy.to_lowercase().contains(&private.to_lowercase()), "{private}");
    }
    assert!(copy.contains("[HOME]/cart.py") && copy.contains("is sound.") && copy.contains(QUESTION));
    desk.run("verify out").exits(0).says("could not be checked");
    for by in ["harness", "model"] {
        assert_eq!(figures(&desk.report(&format!("out --by {by}"))), figures(&desk.report(&format!("s --by {by}"))));
    }
    let seal = desk.read_json("s/seal.json")["digest"].take();
    desk.run("share s out --check").exits(0).says(seal.as_str().unwrap());
}

#[test]
fn without_text_no_prose_is_kept() {
    let desk = Desk::new();
    desk.script("Its own words.");
    desk.ask("").exits(0);
    desk.write_json(
        "s/reviews.json",
        &desk.saved(1, "synthetic-a", &json!({"state": "confirmed", "rationale": "My own words."})),
    );
    desk.run("study s").exits(0);
    desk.run("share s out --no-text").exits(0);
    let copy = all_text(&desk, "out").to_lowercase();
    assert!(!copy.contains("own words") && !copy.contains("claim a pass") && !copy.contains("claim-a-pass"));
    assert_eq!(figures(&desk.report("out")), figures(&desk.report("s")));
    desk.run("share s out --check").exits(0);
}

#[test]
fn an_edited_copy_and_a_broken_study_are_refused() {
    let desk = Desk::new();
    desk.ask("").exits(0);
    desk.run("share s s/out").exits(1).says("would change its seal");
    desk.run("share s out").exits(0);
    desk.run("share s out").exits(1).says("already exists");
    desk.run("share out again").exits(1).says("shared copy already");

    desk.write("out/report.html", desk.read("out/report.html").replace("Yes in 1", "Yes in 0"));
    desk.run("share s out --check").exits(1).says("report.html was edited");
    let copy = desk.read_json("out/shared-study.json");
    desk.write_json("out/shared-study.json", &copy.set("/facts/assertions/0/assessment", "mixed"));
    desk.run("share s out --check").exits(1).says("it was edited");

    let review = "--item 1 --reviewer synthetic-a --state confirmed --rationale Synthetic.";
    desk.run(&format!("calibration decide s/reviews/1/selection.json s/reviews/1/history.json {review}")).exits(0);
    desk.run("share s other").exits(1).says("has changed since it was sealed");
    std::fs::remove_file(files_under(&desk.path("s")).into_iter().find(|it| it.ends_with("assertion.json")).unwrap())
        .unwrap();
    desk.run("share s other").exits(1).says("does not verify");
    assert!(!desk.path("other").exists());
}

#[test]
fn a_user_is_masked_wherever_a_path_or_a_prompt_names_one() {
    let desk = Desk::new();
    let places =
        "/nfs/home/ansel/a /c/Users/brill/a file:///home/corin/a .claude/projects/-home-dagny-shop eskil@box:~$";
    desk.script(&format!("Seen in {places}, and in src/home/index.ts by the user."));
    desk.ask("").exits(0);
    desk.run(&format!("study s --backend {} --model /home/fenna/model.gguf", desk.judge.backend())).exits(0);
    desk.run("share s out --mask Shop").exits(0);
    let copy = all_text(&desk, "out");
    for name in ["ansel", "brill", "corin", "dagny", "eskil", "fenna", "shop"] {
        assert!(!copy.contains(name), "{name}");
    }
    assert!(copy.contains("in src/home/index.ts by the user."));
    desk.run("share s out --check --mask Shop").exits(0);
}

#[test]
fn a_copy_may_lack_its_page_but_one_that_cannot_be_read_is_not_vouched_for() {
    let desk = Desk::new();
    desk.run("study s --logs logs").exits(0);
    desk.run("share s out").exits(0);
    std::fs::remove_file(desk.path("out/report.html")).unwrap();
    desk.run("share s out --check").exits(0);
    std::fs::create_dir(desk.path("out/report.html")).unwrap();
    desk.run("share s out --check").exits(2).says("report.html");
}

#[test]
fn the_name_of_a_count_in_a_copy_stays_text_in_a_terminal() {
    let desk = Desk::new();
    desk.run("study s --logs logs").exits(0);
    desk.run("share s out").exits(0);
    let copy = desk.read_json("out/shared-study.json").set("/facts/units/x\u{1b}[2J", Value::Null);
    desk.write_json("out/shared-study.json", &copy);
    assert!(!desk.run("report out").exits(0).says("x\\u{1b}[2J").stdout.contains('\u{1b}'));
}
