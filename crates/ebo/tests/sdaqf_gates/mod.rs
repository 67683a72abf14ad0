//! From a specification through the gates G1 to G3, with the real program and real Git repositories.

mod compare;
pub mod git_folder;
mod ingest;
mod markdown;

// The example repository is made by a shell script, and some refusals need links.
#[cfg(unix)]
mod candidate;
#[cfg(unix)]
mod gates;
#[cfg(unix)]
mod ledger;
#[cfg(unix)]
mod project;
