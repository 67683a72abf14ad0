//! `ebo validate` on observations: alone, with a dataset, and recomputed from a bundle.

use serde_json::{Value, json};

use crate::bundles::Bundle;
use crate::support::{Edit, Scratch, example, snapshot};

fn told(scratch: &Scratch, name: &str, record: &Value, with: &str) -> String {
    scratch.write_json("record.json", record);
    let reports = scratch.run(&format!("validate record.json --format json {with}")).exits(1).json_lines();
    let findings = reports[0]["findings"].as_array().unwrap().iter().map(|finding| {
        let [code, pointer, message] = ["code", "pointer", "message"].map(|name| finding[name].as_str().unwrap());
        format!("{code} {pointer}: {message}\n")
    });
    format!("# {name}\n{}", findings.collect::<String>())
}

#[test]
fn findings_about_one_edit_each() {
    let scratch = Scratch::new();
    scratch.write_json("dataset.json", &example("ebo/normalized-dataset.json"));
    let set = || example("ebo/structural-observation-set.json");
    let mut text = String::new();
    for (name, record) in [
        ("an id twice", set().set("/observations/1/id", set()["observations"][0]["id"].clone())),
        ("another run", set().set("/observations/0/runId", "other")),
        ("another denominator", example("ebo/structural-observation.json").set("/denominator/id", "other")),
        ("another adapter", set().set("/normalization/adapter/version", "9")),
        ("a wrong count", set().set("/observations/1/sourceRecordCount", 3)),
        ("a path that leaves", example("ebo/corpus-index-entry.json").set("/manifestPath", "../manifest.json")),
    ] {
        text += &told(&scratch, name, &record, "");
    }
    for (name, record) in [
        ("another dataset", set().set("/normalization/datasetDigest", format!("sha256:{}", "0".repeat(64)))),
        ("another profile", set().set("/normalization/capabilityProfile/families/tool/status", "partial")),
        ("an unknown event", set().set("/observations/1/sourceEventIds/0", "nothing")),
        ("an uncited event", set().set("/observations/1/sourceEventIds/-", "answer")),
    ] {
        text += &told(&scratch, name, &record, "--with dataset.json");
    }

    Bundle::codex().write(scratch.path("run"));
    scratch.run("observations create run set.json").exits(0);
    let set = || scratch.read_json("set.json");
    for (name, record) in [
        ("another value", set().set("/observations/5/value/value", 99)),
        (
            "a zero for an unavailable value",
            set().set("/observations/19/value", json!({"status": "known", "value": 0, "unit": "usd"})),
        ),
        ("fewer events", set().without("/observations/5/sourceEventIds/0")),
        ("another record", set().set("/observations/1/citations/0/recordLocator", "#/nothing")),
        ("another definition", set().set("/observations/5/definition", "Lines of code.")),
        ("an observation left out", set().without("/observations/8")),
        ("another mode", set().set("/assessmentMode", "verified")),
    ] {
        text += &told(&scratch, name, &record, "--with run");
    }
    snapshot("findings/observations", &text);
}

#[test]
fn a_set_holds_in_any_order_and_without_its_profile() {
    let scratch = Scratch::new();
    Bundle::claude().write(scratch.path("run"));
    scratch.run("observations create run set.json").exits(0);
    let mut set = scratch.read_json("set.json").without("/normalization/capabilityProfile");
    let observations = set["observations"].as_array_mut().unwrap();
    observations.reverse();
    observations.iter_mut().for_each(|observation| observation["citations"].as_array_mut().unwrap().reverse());
    scratch.write_json("set.json", &set);
    assert_eq!(
        scratch.run("validate set.json --with run --format json").exits(0).json_lines()[0]["unchecked"],
        json!([])
    );
}
