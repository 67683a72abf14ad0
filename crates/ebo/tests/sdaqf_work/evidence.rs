//! Recording checks and installations.

use std::process::Stdio;

use ebo::Digest;
use serde_json::{Value, json};

use crate::sdaqf_work::repository::{INSTALL, Repository, TEST, token};
use crate::support::{Edit, Ran, files_under};

const LEDGER: &str = ".sdaqf/ledger.json";
const RUN: &str = "sdaqf evidence run --id EV-CHECK --";

fn evidence(repository: &Repository, id: &str) -> Value {
    let ledger = repository.read_json(LEDGER);
    ledger["evidence"]
        .as_array()
        .unwrap()
        .iter()
        .find(|record| record["evidence_id"] == id)
        .cloned()
        .unwrap_or_default()
}

fn states(ran: &Ran) -> Vec<String> {
    ran.json()["claim_states"].as_object().unwrap().values().map(|state| state.as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_claim_is_verified_only_by_its_test_and_one_other_kind_of_evidence() {
    let repository = Repository::with_ledger(&[]);
    let read = repository.run("sdaqf evidence add --from-file .sdaqf/notes.md --type manual-review --json").exits(0);
    assert_eq!(states(&read), ["verified", "implemented", "implemented"]);
    repository.run("sdaqf gate all").exits(1).says("CLM-FR-1 lacks a passing test").says("To pass: ");
    // The installation is a TEST too, and must not count as that one.
    assert_eq!(
        repository.run(&INSTALL.replace("install --run", "install --json --run")).json()["claim_states"],
        json!({"CLM-C-1": "verified"})
    );
    assert_eq!(states(&repository.run("sdaqf evidence run --claim FR-1 --json -- sh test.sh").exits(0)), ["verified"]);
    repository.run("sdaqf gate all").says("CLM-FR-2 lacks a passing test");
    repository.run(TEST).exits(0);
    repository.run("sdaqf gate all").says("G2 passed.");
}

#[test]
fn the_record_has_the_result_the_output_and_the_candidate() {
    let repository = Repository::with_ledger(&[]);
    repository.run_script(RUN, "echo out; echo err >&2; exit 3").exits(1).says("as FAIL").says("3 known_problem");
    let (record, candidate) = (evidence(&repository, "EV-CHECK"), repository.run("sdaqf candidate spec.md").json());
    assert_eq!(
        (&record["commit"], &record["repository_digest"]),
        (&candidate["git_head"], &candidate["repository_digest"])
    );
    assert_eq!(record["environment"]["stdout_sha256"], Digest::of_bytes(b"out\n").hex().to_uppercase());
    let log = repository.read(record["artifacts"][0]["path"].as_str().unwrap());
    assert_eq!(record["artifacts"][0]["sha256"], Digest::of_bytes(log.as_bytes()).hex().to_uppercase());
    assert!(log.contains("\nout\n") && log.contains("\nerr\n") && log.contains("exited with 3"), "{log}");

    repository.run_script(RUN, ": > .sdaqf/ran").exits(1).says("has already failed");
    assert!(!repository.path(".sdaqf/ran").exists());
    repository.run_script("sdaqf evidence run --id EV-CHECK --replace --", "true").exits(0);
    assert_eq!(evidence(&repository, "EV-CHECK")["status"], "PASS");
}

#[test]
fn secrets_paths_and_floods_stay_out_of_the_records() {
    let repository = Repository::with_ledger(&[]);
    let script = format!("echo {} in /home/someone/x; yes | head -c 3000000; echo last", token());
    repository.run_script(RUN, &script).exits(0);
    let record = evidence(&repository, "EV-CHECK");
    let log = repository.read(record["artifacts"][0]["path"].as_str().unwrap());
    assert_eq!(record["command"], json!(["sh", "-c", "[omitted]"]));
    assert!(!log.contains(&token()) && !log.contains("someone") && log.contains("\nlast\n") && log.len() < 1_000_000);
}

#[test]
fn a_secret_is_hidden_whole_though_a_part_of_it_looks_like_a_key_or_a_home_folder() {
    let repository = Repository::with_ledger(&[]);
    let secrets =
        [format!("AKIA{}:wJalr9XUtnFEMI7K7MDENG", "7Q".repeat(8)), "Zx81q/users/Kq93mzP/w8Lq2vB7n".to_owned()];
    repository.write(".sdaqf/output.txt", secrets.map(|secret| format!("password={secret}\n")).concat());
    repository.run(&format!("{RUN} cat .sdaqf/output.txt")).exits(0);
    let log = repository.read(evidence(&repository, "EV-CHECK")["artifacts"][0]["path"].as_str().unwrap());
    assert!(log.contains("\npassword=[REDACTED]\npassword=[REDACTED]\n"), "{log}");
}

#[test]
fn what_is_no_evidence_for_this_tree_leaves_the_ledger_as_it_was() {
    let repository = Repository::with_ledger(&[]);
    let before = repository.read(LEDGER);
    repository.run("sdaqf evidence run -- no-such-program").exits(2).says("cannot be started");
    repository.run("sdaqf evidence run --claim FR-9 -- true").exits(1).says("no claim \"FR-9\"");
    repository.run("sdaqf evidence run --id EV-DIFF -- true").exits(1).says("diff review");
    repository.run_script(RUN, "echo new > output.txt").exits(1).says("the working tree changed");
    repository.run(TEST).exits(1).says("ebo sdaqf new ledger --replace");
    assert_eq!(repository.read(LEDGER), before);
}

#[test]
fn a_check_that_runs_out_of_time_fails() {
    let repository = Repository::with_ledger(&[]);
    repository.run("sdaqf evidence run --id EV-CHECK --timeout 1 -- sleep 60").exits(1);
    assert_eq!(evidence(&repository, "EV-CHECK")["environment"]["ending"], "ran out of time");
}

#[test]
fn checks_that_run_at_once_all_land_and_killed_ones_damage_nothing() {
    let repository = Repository::with_ledger(&[]);
    let start = |id: String| {
        let mut command = repository.command(&format!("sdaqf evidence run --id {id} -- true"));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let running: Vec<_> = (0..4).map(|number| start(format!("EV-{number}"))).collect();
    assert!(running.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_eq!(repository.run("sdaqf evidence validate .sdaqf/ledger.json --json").json()["evidence"], 5);

    // Each is killed as soon as it has begun to write, or a little later.
    for delay in 0..6 {
        let (files, mut child) = (files_under(&repository.path(".sdaqf")), start(format!("EV-KILLED-{delay}")));
        while child.try_wait().unwrap().is_none() && files_under(&repository.path(".sdaqf")) == files {}
        std::thread::sleep(std::time::Duration::from_micros(300 * delay));
        _ = (child.kill(), child.wait());
        repository.run("validate .sdaqf/ledger.json --root .").exits(0);
    }
    assert!(!repository.run("sdaqf gate all").stdout.contains("The artifact"));
    repository.run(TEST).exits(0);
}

#[test]
fn evidence_for_more_claims_than_a_record_holds_is_split() {
    let many: String = (1..=70).map(|number| format!("- `FR-{number}`: It must do thing {number}.\n")).collect();
    let repository = Repository::with_ledger(&[("spec.md", &many)]);
    repository.run_script(RUN, "true").exits(0).says("70 claims");
    repository.run_script(RUN, "true").exits(0);
    assert_eq!(evidence(&repository, "EV-CHECK-PART-2")["claim_ids"].as_array().unwrap().len(), 6);
}

#[test]
fn a_new_ledger_keeps_the_claims_and_none_of_the_evidence() {
    let repository = Repository::with_ledger(&[]);
    repository.run(TEST).exits(0);
    repository.edit(LEDGER, |ledger| {
        ledger.set("/claims/0/criticality", "security").set("/claims/1/acceptance_criteria/-", "AC-FR-9-01")
    });
    repository.commit();
    let again = "sdaqf new ledger --diff-review .sdaqf/notes.md --requirement FR-3";
    repository.run(again).exits(1).says("--replace");
    repository.run(&format!("{again} --replace")).exits(0).says("4 claims");
    let ledger = repository.read_json(LEDGER);
    assert_eq!(ledger["claims"][1]["acceptance_criteria"], json!(["AC-FR-1-01"]));
    assert_eq!(
        (&ledger["claims"][0]["criticality"], ledger["evidence"].as_array().unwrap().len()),
        (&json!("security"), 1)
    );
}

#[test]
fn an_installation_sees_only_published_files_and_leaves_nothing_if_it_fails() {
    let repository = Repository::with_ledger(&[(".gitignore", "local.cfg\n"), ("local.cfg", "")]);
    let install = |script| repository.run_script("sdaqf install --run ./program --", script);
    for (script, cause) in [
        ("cat local.cfg", "the installation exited with 1"),
        ("true", "nothing was installed"),
        ("echo >> README.md; : > {target}/program", "differs from the published file"),
        ("cp /bin/false {target}/program", "the installed program exited with 1"),
    ] {
        install(script).exits(1).says(cause);
        assert!(!repository.path(".sdaqf/install").exists() && !repository.path(".sdaqf/install-source").exists());
    }
    assert_eq!(evidence(&repository, "EV-INSTALL"), Value::Null);

    install("mkdir build; cp /bin/true {target}/program; [ $CARGO_NET_OFFLINE = true ]").exits(0);
    assert!(!repository.path(".sdaqf/install-source/build").exists());
    install("true").exits(1).says("--replace");
    repository.run("sdaqf install --target .sdaqf/evidence --replace --run true -- true").exits(1).says("exists");
    repository.run("sdaqf install --target .sdaqf/../out --run true -- true").exits(1).says("not a plain name");
    assert!(repository.path(".sdaqf/evidence").exists());
}
