//! `ebo calibration` and `ebo report`, through the real program.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[path = "../bundles/mod.rs"]
mod bundles;
#[path = "../support/mod.rs"]
mod support;

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod chromium;
mod contention;
mod deciding;
mod packet;
mod reports;
mod sampling;
mod study;
