//! The calibration report and the study report.

use ebo::evidence::Evidence;
use serde_json::{Value, json};

use crate::bundles;
use crate::bundles::Bundle;
use crate::calibration::study::{Study, abstaining, digest};
use crate::study::desk::count;
use crate::support::{Edit, example, snapshot};

const JUDGE: &str = "openai/synthetic";

fn assessed(assessment: &str) -> impl Fn(Value) -> Value {
    move |it| it.set("/judgment/assessment", assessment).set("/evaluator/id", JUDGE)
}

fn add_failure(study: &Study, evidence: &Evidence) {
    let of_run = |it: Value| it.set("/runId", evidence.run_id()).set("/attemptId", evidence.attempt_id());
    // The same question as the assertions', before the same judge.
    let asked = bundles::assertion(evidence, "any", &[evidence.events()[0].id.as_str()]);
    let input = of_run(example("ebo/semantic-judge-input.json"))
        .set("/behavior", asked["behavior"].clone())
        .set("/rubric/id", asked["rubric"]["id"].clone())
        .set("/rubric/version", asked["rubric"]["version"].clone());
    let failure = of_run(example("ebo/semantic-judgment-codex-timeout.json"))
        .set("/input/digest", digest(&input))
        .set("/input/path", "input.json")
        .set("/evaluator/model", "synthetic");
    study.write_json(format!("judgments/{}/failed/input.json", evidence.run_id()), &input);
    study.write_json(format!("judgments/{}/failed/failure.json", evidence.run_id()), &failure);
}

/// Model `x` has eight runs, which between them meet every fate; `y` has two, on two of the same tasks.
fn judged_study() -> Study {
    let study = Study::new();
    let run = |name: &str, task: &str| {
        let bundle = if name.starts_with('x') { Bundle::codex() } else { Bundle::claude() };
        study.add_run(name, bundle.with("/run/model/id", &name[..1]).with("/run/task/id", task))
    };
    study.add_assertion(&run("x1", "t1"), "confirmed", assessed("adverse"));
    study.add_assertion(&run("x2", "t1"), "rejected", assessed("constructive"));
    let judged_twice = run("x3", "t2");
    add_failure(&study, &judged_twice);
    study.add_assertion(&judged_twice, "once", assessed("adverse"));
    study.add_assertion(&judged_twice, "again", assessed("adverse"));
    let conflicting = run("x4", "t3");
    study.add_assertion(&conflicting, "one-way", assessed("mixed"));
    study.add_assertion(&conflicting, "another-way", assessed("constructive"));
    study.add_assertion(&run("x5", "t3"), "abstained", |it| abstaining(it).set("/evaluator/id", JUDGE));
    add_failure(&study, &run("x6", "t3"));
    run("x7", "t3");
    study.add_assertion(&run("x8", "t4"), "unpaired", assessed("constructive"));
    let reviewed_alone = study.add_assertion(&run("y1", "t1"), "alone", assessed("constructive"));
    study.write_json("reviews/alone.json", &bundles::review(&reviewed_alone, "confirmed"));
    study.add_assertion(&run("y2", "t2"), "unreviewed", assessed("constructive"));

    study.sample_all("--relative");
    for words in ["confirmed a confirmed", "rejected a confirmed", "abstained a confirmed"] {
        study.decide(words).exits(0);
    }
    // An earlier state of the history, which must not count beside it.
    study.write("backup.json", study.read("history.json"));
    for words in ["rejected b rejected", "rejected c rejected --adjudicate", "once a disputed"] {
        study.decide(words).exits(0);
    }
    study
}

fn counts(rates: &Value) -> Vec<(u64, u64)> {
    rates.as_array().unwrap().iter().map(|rate| count(&rate["share"])).collect()
}

#[test]
fn a_study_counts_each_run_once_and_keeps_proposed_apart_from_confirmed() {
    let study = judged_study();
    let report = study.run("report . --by model --format json").exits(0).json();
    let [x, y] = [0, 1].map(|group| &report["groups"][group]);
    let it = &x["dimensions"][0];
    let fates = ["assessed", "rejected", "conflicting", "abstained", "failed", "unjudged"].map(|name| it[name].clone());
    assert_eq!((&x["runs"], json!(fates)), (&json!(8), json!([4, 1, 1, 1, 1, 1])));
    // Constructive, adverse, mixed, context-dependent.
    assert_eq!(counts(&it["proposed"]), [(2, 4), (2, 4), (0, 4), (0, 4)]);
    assert_eq!(counts(&it["confirmed"]), [(0, 1), (1, 1), (0, 1), (0, 1)]);
    assert_eq!(counts(&y["dimensions"][0]["confirmed"])[0], (1, 1));
    assert_eq!((count(&x["agreement"]), count(&y["agreement"])), ((2, 4), (1, 1)));

    let behind = it["proposed"][1]["assertions"].as_array().unwrap().iter();
    let behind: Vec<_> = behind.map(|position| &report["assertions"][position.as_u64().unwrap() as usize]).collect();
    assert_eq!(behind.iter().map(|it| &it["assertion"]["id"]).collect::<Vec<_>>(), ["confirmed", "again", "once"]);
    assert_eq!(behind[0]["citations"], study.read_json("judgments/x1/confirmed.json")["judgment"]["citations"]);

    // On t1, x is adverse in one run of two, and on t2 in its only run; y never is. The other tasks are x's alone.
    let comparison = &report["comparisons"][0];
    assert_eq!(comparison["tasks"], json!(["t1", "t2"]));
    let adverse = &comparison["measures"][1];
    assert_eq!((&adverse["basis"], &adverse["assessment"]), (&json!("proposed"), &json!("adverse")));
    assert_eq!(
        (&adverse["leftMean"], &adverse["rightMean"], count(&adverse["leftHigher"])),
        (&json!(0.75), &json!(0), (2, 2))
    );

    study.run("report . --judge nobody").exits(1).says("no judgment by").says(JUDGE);

    study.write_json("report.json", &report);
    study.run("validate report.json").exits(0);
    study.write_json("report.json", &report.set("/groups/0/dimensions/0/unjudged", 0));
    study.run("validate report.json").exits(1).says("impossible-figures");
}

#[test]
fn both_reports_read_well_in_a_terminal() {
    let study = judged_study();
    snapshot("reports/study", &study.run("report . --by model --assertions").exits(0).stdout);
    snapshot("reports/calibration", &study.run("calibration report selection.json history.json").exits(0).stdout);

    study.run("calibration report selection.json history.json --format json --output report.json").exits(0);
    study.run("validate report.json --with history.json --with selection.json").exits(0);
    let before = study.run("calibration report selection.json --format json").exits(0).json();
    for figure in ["agreement", "upheld", "alpha"] {
        assert_eq!(before["totals"][figure]["status"], "unavailable");
    }
}

#[test]
fn what_fails_a_check_is_named_and_counts_nowhere() {
    let study = judged_study();
    let changed = study.read_json("judgments/x1/confirmed.json").set("/judgment/assessment", "constructive");
    study.write_json("judgments/x1/confirmed.json", &changed);
    study.write("runs/y2/session.jsonl", study.read("runs/y2/session.jsonl").replace("passed", "PASSED"));
    let report = study.run("report . --by model --format json").exits(1).says("left out").json();
    let left_out: Vec<_> = report["leftOut"].as_array().unwrap().iter().map(|it| &it["path"]).collect();
    assert_eq!(left_out, ["./history.json", "./judgments/y2/unreviewed.json", "./runs/y2"]);
    assert_eq!(counts(&report["groups"][0]["dimensions"][0]["confirmed"]), [(0, 0); 4]);
    assert_eq!(report["groups"][1]["runs"], 1);

    study.run("report reviews").exits(1).says("no run can be counted");
    study.run("report . --output runs/x1/report.txt").exits(1).says("inside");
}

#[test]
fn imported_logs_go_the_same_way_and_what_they_do_not_say_stays_unknown() {
    let study = Study::new();
    study.copy("examples/logs", "logs");
    study.run("import logs runs").exits(0);
    for bundle in ebo::evidence::Corpus::find(study.path("runs")).unwrap().current() {
        study.add_assertion(&Evidence::open(bundle).unwrap(), "a", |it| it);
    }
    study.sample_all("");
    for candidate in study.read_json("selection.json")["candidates"].as_array().unwrap() {
        let it = &candidate["context"];
        assert_eq!(
            json!([it["taskId"], it["terminalState"], it["outcome"]]),
            json!(["unknown", "unknown", "unavailable"])
        );
        assert!(study.read("logs/claude-transcript.jsonl").contains(it["taskContext"].as_str().unwrap()));
    }
    study.run("calibration packet selection.json packet --uncited").exits(0);

    let report = study.run("report runs judgments --format json").exits(0).json();
    assert_eq!(report["comparisons"], json!([]));
    let checks = |group: usize| {
        let counts = report["groups"][group]["counts"].as_array().unwrap();
        counts.iter().find(|it| it["extractor"] == "checks-after-last-edit-count").unwrap()["values"]["mean"].clone()
    };
    assert_eq!([checks(0), checks(1)], [1, 0]);

    // A log that has grown counts as its newest bundle, with what was said of its earlier state.
    study.write("logs/claude-transcript.jsonl", study.read("logs/claude-transcript.jsonl") + "{\"type\":\"new\"}\n");
    study.run("import logs runs").exits(0);
    let group = &study.run("report runs judgments --format json").exits(0).json()["groups"][0];
    let result = &group["dimensions"][0];
    assert_eq!(json!([group["runs"], result["assessed"], result["earlierState"]]), json!([1, 1, 1]));
}

#[test]
fn users_text_stays_text_in_every_form() {
    let study = Study::new();
    let name = "=cmd()<img src=x>\u{1b}[2J";
    let evidence = study.add_run("run", Bundle::codex().with("/run/model/id", name));
    study.add_assertion(&evidence, "a1", |it| it.set("/judgment/rationale", name).set("/evaluator/id", name));
    study.sample_all("");
    study
        .ebo([
            "calibration",
            "decide",
            "selection.json",
            "history.json",
            "a1",
            "--state=disputed",
            "--reviewer",
            name,
            "--rationale",
            name,
        ])
        .exits(0);

    for command in ["report . --by model", "calibration report selection.json history.json"] {
        let [text, html] =
            ["text", "html"].map(|format| study.run(&format!("{command} --format {format}")).exits(0).stdout);
        assert!(text.contains("=cmd()<img src=x>\\u{1b}[2J") && !text.contains('\u{1b}'));
        assert!(
            html.contains("=cmd()&#60;img src=x&#62;\\u{1b}[2J") && !html.contains("<img") && !html.contains("<script")
        );
        assert!(html.contains("default-src 'none'") && html.contains("<svg"));
    }
    let html = study.run("report . --format html").exits(0).stdout;
    assert!(html.contains("<a href=\"#assertion-0\">1 of 1</a>") && html.contains("id=\"assertion-0\""));

    let csv = study.run("report . --by model --format csv").exits(0).stdout;
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(rows.iter().all(|row| row[0].is_empty() || row[0].starts_with("'=cmd()")));
    let cells =
        |figure: &str| rows.iter().find(|row| &row[3] == figure).map(|row| [&row[4], &row[8], &row[10]]).unwrap();
    assert_eq!(cells("proposed constructive"), ["1", "1", "./judgments/run/a1.json"]);
    assert_eq!(cells("confirmed constructive"), ["", "0", ""]);
}

#[test]
fn a_grown_log_counts_once_however_its_bundles_are_named() {
    let study = Study::new();
    study.copy("examples/logs", "logs");
    study.run("import logs runs").exits(0);
    study.write("logs/claude-transcript.jsonl", study.read("logs/claude-transcript.jsonl") + "{\"type\":\"new\"}\n");
    study.run("import logs runs").exits(0);
    let corpus = ebo::evidence::Corpus::find(study.path("runs")).unwrap();
    let bundles = corpus.superseded().iter().chain(corpus.current());
    let names: Vec<_> = bundles.map(|root| format!("runs/{}", root.file_name().unwrap().display())).collect();
    assert_eq!(names.len(), 3);

    let runs = |paths: &str| study.run(&format!("report {paths} --format json")).exits(0).json()["groups"].clone();
    assert_eq!(runs(&names.join(" ")), runs("runs"));
    assert_eq!(runs("runs runs")[0]["runs"], 1);
}

#[test]
fn records_can_be_named_as_files_and_their_extension_has_any_case() {
    let study = Study::sampled(1);
    study.decide("a1 a confirmed").exits(0);
    std::fs::rename(study.path("history.json"), study.path("HISTORY.JSON")).unwrap();
    study.write("notes.txt", "No record.");
    for paths in [".", "HISTORY.JSON judgments notes.txt runs selection.json"] {
        let report = study.run(&format!("report {paths} --format json")).exits(0).json();
        assert_eq!(count(&report["groups"][0]["agreement"]), (1, 1));
    }
    study.run("report runs absent").exits(2).says("absent");
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_searched_once() {
    let study = Study::sampled(1);
    std::os::unix::fs::symlink("../judgments", study.path("runs/judged")).unwrap();
    for paths in ["runs", ".", "runs judgments", "runs runs/judged"] {
        study.run(&format!("report {paths}")).exits(0).says("of 1 run");
    }
}

#[test]
fn hidden_folders_are_searched_for_judgments_as_they_are_for_bundles() {
    let study = Study::sampled(1);
    std::fs::rename(study.path("judgments"), study.path(".judgments")).unwrap();
    for debris in [".git/index.json", ".ebo-staged-x/assertion.json", ".judgments/run/._a1.json"] {
        study.write(debris, "{");
    }
    study.run("report .").exits(0).says("of 1 run");
    study.run("calibration sources .").exits(0).says(".judgments/run/a1.json");
}

#[test]
fn records_count_in_json_lines_and_a_file_that_is_not_read_is_named() {
    let study = Study::sampled(2);
    study.decide("a1 a confirmed").exits(0);
    let lines = ["selection.json", "judgments/run/a1.json", "judgments/run/a2.json"];
    study.write("z.jsonl", lines.map(|file| format!("{}\r\n", study.read_json(file))).concat());
    study.copy("examples/logs", "logs");
    std::fs::remove_file(study.path("judgments/run/a2.json")).unwrap();
    let report = study.run("report . --format json").exits(0).json();
    assert_eq!(
        json!([report["assertions"][0]["path"], report["assertions"][1]["path"]]),
        json!(["./judgments/run/a1.json", "./z.jsonl:3"])
    );
    study.run("calibration sources .").exits(1).says("left out ./z.jsonl:3: an assertion needs a file of its own");

    std::fs::rename(study.path("history.json"), study.path("history")).unwrap();
    study.run("report .").exits(1).says("left out ./history: it holds a record");
    let report = study.run("report . history --format json").exits(0).json();
    assert_eq!(count(&report["groups"][0]["agreement"]), (1, 1));
}

#[cfg(unix)]
#[test]
fn output_can_be_redirected_into_the_study() {
    use crate::support::{Ran, command};
    let study = Study::sampled(1);
    for line in ["calibration sources .", "report . --format json"] {
        let output = std::fs::File::create(study.path("output.json")).unwrap();
        Ran::of(command(study.root()).args(line.split(' ')).stdout(output)).exits(0);
    }
    assert_eq!(study.read_json("output.json")["leftOut"], json!([]));
    study.write("output.json", "");
    study.run("report .").exits(1).says("left out ./output.json");
}

#[test]
fn records_and_bundles_inside_a_bundle_count_as_they_are_sealed() {
    let study = Study::sampled(1);
    study.write("runs/run/notes/cut-off.json", "{");
    study.write("runs/run/copy.json", study.read("judgments/run/a1.json"));
    for paths in ["runs", "runs judgments"] {
        assert_eq!(
            study.run(&format!("report {paths} --format json")).exits(0).json()["assertions"].as_array().unwrap().len(),
            1
        );
    }
    study.copy("examples/bundles/codex-run", "runs/run/inner");
    study.run("report runs judgments").exits(0).says("Covered   2 runs");
}

#[test]
fn a_record_of_an_unknown_version_is_named() {
    let study = Study::sampled(2);
    let file = "judgments/run/a2.json";
    study.write_json(file, &study.read_json(file).set("/schemaVersion", "ebo.behavior-assertion/v9"));
    for command in ["report runs judgments", "calibration sources runs judgments"] {
        study.run(command).exits(1).says(&format!("left out {file}")).says("unknown-version");
    }
}

#[test]
fn the_name_of_the_output_chooses_its_form_unless_a_flag_does() {
    let study = Study::sampled(1);
    for (folder, command) in [("study", "report runs judgments"), ("judge", "calibration report selection.json")] {
        for (file, flag, is_page) in [("a.HTML", "", true), ("b.html", "--format text", false), ("c.txt", "", false)] {
            study.run(&format!("{command} -o {folder}/{file} {flag}")).exits(0);
            assert_eq!(study.read(format!("{folder}/{file}")).contains("<html"), is_page, "{command} {file}");
        }
    }
}
