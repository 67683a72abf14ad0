//! Reading, canonical forms and digests.

mod canonical;
mod reading;
#[path = "../support/mod.rs"]
mod support;
