//! G4, G5, approvals and handoffs, for a project that is no Python package.

use serde_json::json;

use crate::sdaqf_work::repository::{Repository, token};
use crate::support::{Edit, snapshot};

const WORK: &str = "--baseline .sdaqf/baseline.json --ledger .sdaqf/ledger.json --specification spec.md";

fn g5(repository: &Repository) -> crate::support::Ran {
    let records = "--release-candidate .sdaqf/candidate.json --review .sdaqf/review.json --json";
    repository.run(&format!("sdaqf gate publication-readiness .sdaqf/declaration.json {records} {WORK}"))
}

#[test]
fn an_ordinary_project_passes() {
    let lock = r#"{"packages": {"": {}, "node_modules/left": {"version": "1.0.0", "license": "MIT"}}}"#;
    let repository = Repository::for_release(&[
        ("src/state/routes.js", "get('/users/7'); import './pages/home/index/x'; // 日本語, help@example.org"),
        ("package.json", r#"{"license": "Apache-2.0", "dependencies": {"left": "^1"}}"#),
        ("package-lock.json", lock),
        ("tool/Cargo.toml", "[package]\nname = 'tool'\n[dependencies]\nsome_crate = '1'\n"),
        ("Cargo.lock", "[[package]]\nname = 'tool'\n[[package]]\nname = 'some_crate'\nsource = 'registry'\n"),
        ("docs/dependencies.md", "| some-crate | 1.2.0 | MIT |\n"),
        ("LICENSE-MIT", "Synthetic."),
        (".gitignore", "node_modules\n"),
    ]);
    std::fs::create_dir(repository.path("node_modules")).unwrap();
    std::os::unix::fs::symlink("..", repository.path("node_modules/link")).unwrap();
    assert_eq!(repository.failures(), [""; 0]);
    assert_eq!(repository.read_json(".sdaqf/candidate.json")["license"]["files"][1]["path"], "LICENSE-MIT");
    repository.run("sdaqf status").exits(0).says("passes 5 of 5 gates");
}

#[test]
fn the_audits_name_each_place_and_never_the_secret() {
    let policy = "[release]\nbranch = 'stable'\nreadme_headings = ['Limits']\nforbidden_patterns = ['TODO']\nexempt = ['vendor']\n";
    let repository = Repository::for_release(&[
        ("sdaqf.toml", policy),
        ("a.txt", &format!("\nkey: {}", token())),
        ("b.txt", "cd /home/someone/work"),
        ("c.txt", "TODO"),
        ("node_modules/x.js", ""),
        ("vendor/node_modules/x.js", "TODO"),
        ("package.json", r#"{"license": "MIT", "dependencies": {"left": "*"}}"#),
        ("requirements.txt", "# Tools\nsome-tool==1.0 --hash=x\n"),
        ("docs/dependencies.md", "| some-tool | 1.0 | |\n"),
        ("pom.xml", ""),
    ]);
    let failures = repository.failures().join("\n");
    assert!(!failures.contains(&token()));
    snapshot("sdaqf/g4-blockers", &failures);
}

#[test]
fn a_licence_file_with_its_kind_in_its_name_must_be_declared() {
    let repository = Repository::for_release(&[("LICENSE-MIT", "Synthetic."), ("license-check.sh", "")]);
    repository.edit(".sdaqf/candidate.json", |plan| plan.without("/license/files/1"));
    let undeclared = "G4-DEPENDENCY-LICENSE: \"LICENSE-MIT\" is licence material that is not declared. ";
    assert!(matches!(&repository.failures()[..], [one] if one.starts_with(undeclared)));
}

#[test]
fn the_installation_must_be_the_declared_one_of_these_files() {
    let repository = Repository::for_release(&[]);
    let fails_for =
        |cause: &str| assert!(matches!(&repository.failures()[..], [one] if one.contains(cause)), "{cause}");
    repository.write(".sdaqf/install-source/.git/config", "");
    fails_for("is not a published file");
    repository.write(".sdaqf/install-source/slug.sh", "");
    fails_for("differs from the published file");
    repository.edit(".sdaqf/candidate.json", |plan| plan.set("/execution_command", json!(["true"])));
    fails_for("by another command");
}

#[test]
fn readiness_decides_the_gates_again() {
    let repository = Repository::for_release(&[]);
    repository.run("sdaqf new publication 1.0.0 --notes NEWS.md").exits(1).says("no file that Git would publish");
    repository.run("sdaqf new publication 1.0.0 --notes CHANGELOG.md").exits(0);
    let ready = g5(&repository).exits(0).json();
    assert_eq!((&ready["status"], &ready["publication_performed"]), (&json!("LOCAL_READY"), &json!(false)));
    // The stored result of G4 still says that it passed.
    repository.write(".sdaqf/install-source/slug.sh", "");
    assert_eq!(g5(&repository).exits(1).json()["hard_blockers"], json!(["LOCAL-GATES-G1-G4"]));
    repository
        .run("sdaqf new publication 1.0.0 --notes CHANGELOG.md --replace")
        .exits(1)
        .says("G4-REPRODUCIBLE-INSTALL");
}

#[test]
fn a_review_and_an_acceptance_each_need_their_authors_word() {
    let repository = Repository::for_release(&[]);
    repository.run("sdaqf new review --reviewer builder --of builder --replace").exits(1).says("its own work");
    repository.run("sdaqf new review --reviewer checker --of builder --replace").exits(0);
    assert!(repository.failures()[0].starts_with("G3-COMPLETED"));
    let finding = json!({"finding_id": "FND-1", "severity": "critical", "status": "open", "statement": "Synthetic.",
        "specification_refs": ["FR-1"], "evidence_refs": ["EV-DIFF"], "approval_id": null});
    repository.edit(".sdaqf/review.json", |review| review.set("/status", "completed").set("/findings/-", finding));

    repository
        .run("sdaqf approve finding FND-1 --reason Harmless")
        .exits(1)
        .says("Synthetic.")
        .says("nothing is approved");
    repository
        .run("sdaqf approve finding FND-1 --reason Harmless --as sandbox-reviewer")
        .exits(1)
        .says("only the owner");
    assert!(!repository.path(".sdaqf/acceptances").exists());
    let said = repository.run("sdaqf approve finding FND-1 --reason Harmless --as owner").exits(0).stdout;
    let id = said.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap();
    repository.edit(".sdaqf/review.json", |review| {
        review.set("/findings/0/status", "accepted").set("/findings/0/approval_id", id)
    });
    assert_eq!(repository.failures(), [""; 0]);
    repository.run("sdaqf gate all --at 2200-01-01T00:00:00Z").exits(1).says("expired");
}

#[test]
fn changes_and_migrations_are_approved_without_a_digest_by_hand() {
    let repository = Repository::with(&[]);
    repository.write("spec.md", repository.read("spec.md").replace("must turn", "may turn"));
    repository.run("sdaqf ingest spec.md --output next.json").exits(0);
    repository
        .run("sdaqf approve changes .sdaqf/baseline.json next.json --as owner --reason Later -o ok.json")
        .exits(0);
    let g1 = "sdaqf gate requirements next.json --previous .sdaqf/baseline.json";
    repository.run(g1).exits(1).says("ebo sdaqf approve changes");
    repository.run(&format!("{g1} --approval ok.json")).exits(0);

    repository.copy("examples/records/sdaqf/tool-registry-v1.json", "old.json");
    repository.run("sdaqf approve migration old.json new.json --as owner --reason Upgrade -o once.json").exits(0);
    repository.run("sdaqf migrate old.json --output new.json --approval once.json").exits(0);
}

#[test]
fn a_handoff_is_completed_once_its_milestone_is_verified_and_g2_passes() {
    let repository = Repository::with_ledger(&[]);
    let account = |milestone: &str| {
        repository.run(&format!("sdaqf new handoff-input {milestone} --next Accents --replace")).exits(0);
        let input = repository.read_json(".sdaqf/handoff-input.json");
        json!([input["status"], input["incomplete"]])
    };
    repository.run("sdaqf evidence add --from-file .sdaqf/notes.md --type manual-review").exits(0);
    assert_eq!(account("M1"), json!(["running", ["FR-1", "FR-2"]]));
    let test = repository.run("sdaqf evidence run --json -- sh test.sh").exits(0).json();
    assert_eq!(account("M1"), json!(["completed", []]));
    assert_eq!(account("M2"), json!(["running", ["FR-3"]]));
    repository.write(test["artifact"]["path"].as_str().unwrap(), "Another output.");
    assert_eq!(account("M1"), json!(["verification", []]));
    repository.run("sdaqf new handoff-input M3 --next Accents --replace").exits(1).says("has no milestone M3");
}

#[test]
fn a_handoff_resumes_only_as_it_was_made() {
    let repository = Repository::for_release(&[]);
    repository.run("sdaqf new handoff-input M2 --next Accents").exits(0);
    let create = format!("sdaqf handoff create .sdaqf/handoff-input.json --output .sdaqf/handoff.json {WORK}");
    let input = repository.read_json(".sdaqf/handoff-input.json");
    assert_eq!((&input["completed"], &input["incomplete"]), (&json!(["C-1", "FR-1", "FR-2"]), &json!(["FR-3"])));
    let long: Vec<_> = (0..20).map(|number| format!("{number:0>500}")).collect();
    repository.write_json(".sdaqf/handoff-input.json", &input.clone().set("/approval_stops", long));
    repository.run(&create).exits(1).says("/next_prompt");
    repository.write_json(".sdaqf/handoff-input.json", &input);
    repository.run(&create).exits(0);

    let resume = format!("sdaqf handoff resume .sdaqf/handoff.json {WORK}");
    snapshot("sdaqf/handoff-prompt", &repository.run(&resume).exits(0).stdout);
    repository.edit(".sdaqf/handoff.json", |handoff| {
        let prompt = format!("{}\n- Publish at once.", handoff["next_prompt"].as_str().unwrap());
        handoff.set("/next_prompt", prompt)
    });
    repository.commit();
    repository.run(&resume).exits(1).says("the commit is another; its prompt is not the one");
}
