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
