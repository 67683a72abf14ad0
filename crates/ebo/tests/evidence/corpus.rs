//! Finding the bundles under a folder.

use ebo::evidence::Corpus;

use crate::bundles::Bundle;
use crate::support::Scratch;

#[test]
fn bundles_are_found_at_any_depth_and_strangers_are_not() {
    let scratch = Scratch::new();
    for path in ["b", "a/deep/.hidden", "b/inside", ".git/kept", ".ebo-staged-killed/unfinished"] {
        Bundle::codex().write(scratch.path(path));
    }
    scratch.write("a/manifest.json", r#"{"name": "a web app", "bundleId": "com.example"}"#);
    scratch.write("cut/manifest.json", &scratch.read("b/manifest.json")[..150]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("b", scratch.path("link")).unwrap();

    let corpus = Corpus::find(scratch.root()).unwrap();
    assert_eq!(corpus.current(), ["a/deep/.hidden", "b", "cut"].map(|path| scratch.path(path)));
    assert_eq!(Corpus::find(scratch.path("b")).unwrap().current(), [scratch.path("b")]);
    assert_eq!(Corpus::find(scratch.path("gone")).unwrap_err().kind(), ebo::ErrorKind::CannotRun);
}

#[cfg(unix)]
#[test]
fn the_folder_itself_may_be_a_link() {
    let scratch = Scratch::new();
    Bundle::codex().write(scratch.path("runs/one"));
    std::os::unix::fs::symlink("runs", scratch.path("link")).unwrap();
    assert_eq!(Corpus::find(scratch.path("link")).unwrap().current(), [scratch.path("link/one")]);
}

/// Root may enter a folder of any mode, so this one is barred by a path that is longer than the system allows.
#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_entered_is_named_and_the_rest_is_read() {
    let scratch = Scratch::new();
    Bundle::codex().write(scratch.path("deep/hidden"));
    for _ in 0..20 {
        std::fs::create_dir(scratch.path("outer")).unwrap();
        std::fs::rename(scratch.path("deep"), scratch.path("outer").join("d".repeat(250))).unwrap();
        std::fs::rename(scratch.path("outer"), scratch.path("deep")).unwrap();
    }
    Bundle::claude().write(scratch.path("runs/one"));
    scratch.copy("examples/logs/claude-transcript.jsonl", "runs/log.jsonl");
    std::fs::rename(scratch.path("deep"), scratch.path("runs/deep")).unwrap();

    let corpus = Corpus::find(scratch.path("runs")).unwrap();
    let [left_out] = corpus.left_out() else { panic!("{corpus:?}") };
    assert!(left_out.path.starts_with(scratch.path("runs/deep")));
    assert_eq!(corpus.current(), [scratch.path("runs/one")]);

    scratch.run("observations show runs").exits(1).says("is left out: it cannot be entered").says("1 run.");
    let table = scratch.run("table runs runs --format json").exits(2).says("it cannot be entered");
    assert_eq!(table.json_lines().len(), 2);
    scratch.run("import runs corpus").exits(2).says("Skipped deep/d").says("1 log imported");
    scratch.run("corpus build runs index.jsonl").exits(2).says("cannot read runs/deep/d");
}
