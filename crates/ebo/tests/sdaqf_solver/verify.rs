//! `ebo sdaqf solver verify` as a program.

use serde_json::json;

use crate::sdaqf_solver::plain_solver::Posed;
use crate::sdaqf_solver::{example, sealed};
use crate::support::{Edit, Scratch, snapshot};

const VERIFY: &str = "sdaqf solver verify records/sdaqf/solver-result.json";

fn examples() -> Scratch {
    let folder = Scratch::new();
    folder.copy("examples/records/sdaqf", "records/sdaqf");
    folder
}

#[test]
fn the_example_verification_is_reproduced_with_its_id() {
    let folder = examples();
    let ran = folder.run(&format!("{VERIFY} --output out/verification.json")).exits(0);
    snapshot("sdaqf/solver-verified", &ran.stdout);
    assert_eq!(folder.read_json("out/verification.json"), example("solver-verification"));
    folder.run("validate out/verification.json --root .").exits(0);

    let ran = folder.run(&format!("{VERIFY} --format json")).exits(0).says("the lease was taken from the result");
    assert_eq!(ran.stdout, folder.read("out/verification.json"));
}

#[test]
fn the_root_may_be_anywhere() {
    let folder = examples();
    folder.write("elsewhere/empty", "");
    let mut command = crate::support::command(&folder.path("elsewhere"));
    command.args(["sdaqf", "solver", "verify", "../records/sdaqf/solver-result.json", "--format", "json", "--root"]);
    assert_eq!(crate::support::Ran::of(command.arg(folder.root())).exits(0).json(), example("solver-verification"));
    folder.run(&format!("{VERIFY} --root elsewhere")).exits(1).says("is not inside the root");
    folder.run(&format!("{VERIFY} --root records")).exits(2).says("cannot read the result's request under the root");
}

#[test]
fn a_rejection_is_explained_and_written() {
    let folder = examples();
    let result =
        example("solver-result").set("/content/witness/assignments/1/value", 4).set("/content/objective_value", 4);
    folder.write_json("records/sdaqf/solver-result.json", &sealed(result));
    let ran = folder.run(&format!("{VERIFY} --output verification.json")).exits(1);
    snapshot("sdaqf/solver-rejected", &ran.stdout);
    assert_eq!(folder.read_json("verification.json")["content"]["outcome"], "rejected");
}

#[test]
fn a_verified_result_that_falls_short_is_no_success() {
    let posed = Posed::new(&[("resource_policy/max_solve_steps", json!(5))]);
    posed.folder.write_json("result.json", &sealed(posed.solve(5)));
    posed.folder.run("sdaqf solver verify result.json").exits(1).says("verified").says("required-claim-unsatisfied");
}

#[test]
fn the_request_and_registry_can_be_named() {
    let folder = examples();
    folder.write("registry.json", folder.read("records/sdaqf/solver-registry.json"));
    folder.write("request.json", folder.read("records/sdaqf/solver-request.json"));
    folder.run(&format!("{VERIFY} --registry registry.json --request records/sdaqf/solver-request.json")).exits(0);
    folder.run(&format!("{VERIFY} --request request.json")).exits(1).says("`request.path` is not the request's path");
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let refused = |name: &str, edit: &dyn Fn(String) -> String, cause: &str| {
        let (folder, path) = (examples(), format!("records/sdaqf/{name}.json"));
        folder.write(&path, edit(folder.read(&path)));
        let ran = folder.run(&format!("{VERIFY} --output verification.json")).exits(1).says(cause);
        assert!(!folder.path("verification.json").exists());
        ran
    };
    refused("solver-result", &|text| text.replace("\"objective_value\": 3", "\"objective_value\": 2"), "stale-id");
    refused("solver-result", &|text| text[..500].to_owned(), "invalid-json");
    refused("solver-result", &|text| text + &" ".repeat(1 << 20), "over the limit");
    refused("solver-result", &|_| example("solver-request").to_string(), "wrong-contract");
    refused(
        "solver-result",
        &|text| text.replace("records/sdaqf/solver-request", "../solver-request"),
        "/content/request/path",
    );
    refused("solver-registry", &|text| text.replace('\n', "\r\n"), "does not have the digest");
    let key = format!("AKIA{}", "7".repeat(16));
    let ran = refused("solver-result", &|text| text.replace("HST-EXAMPLE", &format!("HST-{key}")), "secret-in-text");
    assert!(!ran.stderr.contains(&key));

    let folder = examples();
    folder.write("verification.json", "mine");
    folder.run(&format!("{VERIFY} --output verification.json")).exits(1).says("already exists");
    assert_eq!(folder.read("verification.json"), "mine");
    folder.run("sdaqf solver verify missing.json").exits(2).says("missing.json does not exist");
}

#[test]
fn a_problem_that_its_solver_does_not_take_is_an_error() {
    let posed = Posed::new(&[("adapter_id", json!("example-sat"))]);
    let error = posed.try_verify(&posed.solve(20)).unwrap_err();
    assert_eq!(error.findings()[0].code(), "beyond-budget");
}

#[cfg(unix)]
#[test]
fn a_link_is_refused() {
    let folder = examples();
    std::fs::rename(folder.path("records/sdaqf/solver-request.json"), folder.path("request.json")).unwrap();
    std::os::unix::fs::symlink("../../request.json", folder.path("records/sdaqf/solver-request.json")).unwrap();
    folder.run(VERIFY).exits(1).says("symbolic link");
}
