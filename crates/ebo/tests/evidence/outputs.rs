//! The store, through commands that write: an output is whole or absent, private, and outside the evidence.

#![cfg(unix)]

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::bundles::Bundle;
use crate::support::{Ran, Scratch, files_under};

fn corpus() -> Scratch {
    let scratch = Scratch::new();
    Bundle::codex().write(scratch.path("runs/codex"));
    Bundle::claude().write(scratch.path("runs/claude"));
    scratch.run("corpus build runs index.jsonl").exits(0);
    scratch
}

fn mode(scratch: &Scratch, path: impl AsRef<std::path::Path>) -> u32 {
    scratch.path(path).metadata().unwrap().permissions().mode() & 0o777
}

/// Every entry at the top, and every file below.
fn listing(scratch: &Scratch) -> Vec<std::path::PathBuf> {
    let mut paths: Vec<_> = scratch.root().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.extend(scratch.path("runs/codex").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

#[test]
fn outputs_are_private_and_replace_nothing() {
    let scratch = corpus();
    scratch.run("observations create runs/codex new/set.json").exits(0);
    scratch.run("observations corpus runs index.jsonl sets").exits(0);
    assert_eq!(["new", "new/set.json", "sets"].map(|path| mode(&scratch, path)), [0o700, 0o600, 0o700]);
    assert_eq!(mode(&scratch, &files_under(&scratch.path("sets"))[0]), 0o600);

    let before = scratch.read("new/set.json");
    scratch.run("observations create runs/claude new/set.json").exits(1).says("already exists");
    assert_eq!(scratch.read("new/set.json"), before);
    symlink("nowhere", scratch.path("dangling")).unwrap();
    scratch.run("observations create runs/claude dangling").exits(1).says("already exists");
    std::fs::create_dir(scratch.path("empty")).unwrap();
    scratch.run("observations corpus runs index.jsonl empty").exits(1).says("already exists");
}

#[test]
fn no_disguise_gets_an_output_into_a_bundle() {
    let scratch = corpus();
    symlink("runs/codex", scratch.path("link")).unwrap();
    let before = listing(&scratch);
    for output in
        ["runs/codex/set.json", "link/new/set.json", "runs/claude/../codex/set.json", "link/../codex/set.json"]
    {
        scratch.ebo(["observations", "create", "runs/codex", output]).exits(1).says("lies inside");
    }
    scratch.run("observations create link runs/codex/set.json").exits(1).says("lies inside");
    scratch.run("observations create runs/codex runs/codex/new/../../../set.json").exits(2);
    assert_eq!(listing(&scratch), before);
    scratch.run("observations create runs/codex runs/codex-set.json").exits(0);
}

#[test]
fn a_write_that_fails_leaves_the_old_state() {
    let scratch = corpus();
    let before = (listing(&scratch), scratch.read("index.jsonl"));
    for line in [
        "observations create runs/codex set.json",
        "observations corpus runs index.jsonl sets",
        "corpus build runs index.jsonl",
    ] {
        // A limit on file size fails a write part of the way through, as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell.current_dir(scratch.root()).args(["-c", &script, env!("CARGO_BIN_EXE_ebo")]);
        Ran::of(&mut shell).exits(2).says("cannot write");
        assert_eq!((listing(&scratch), scratch.read("index.jsonl")), before, "{line}");
    }
}

#[test]
fn an_update_keeps_the_link_and_mode_of_its_file() {
    let scratch = corpus();
    scratch.write("index.jsonl", "");
    std::fs::set_permissions(scratch.path("index.jsonl"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("index.jsonl", scratch.path("latest")).unwrap();
    scratch.run("corpus build runs latest").exits(0);
    assert!(scratch.path("latest").is_symlink());
    assert_eq!((scratch.read("index.jsonl").lines().count(), mode(&scratch, "index.jsonl")), (2, 0o640));

    assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    scratch.run("corpus build runs pipe").exits(1).says("not a regular file");
}
