//! Observations and the corpus index.

#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../bundles/mod.rs"]
mod bundles;
#[path = "../support/mod.rs"]
mod support;

mod commands;
mod corpus;
mod extractors;
mod outcomes;
mod validation;
