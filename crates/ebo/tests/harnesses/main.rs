//! The OpenHands, DeepSeek, Pi and Cursor adapters, each on a synthetic run: its events, and a failing input per gate.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../bundles/mod.rs"]
mod bundles;
#[path = "../support/mod.rs"]
mod support;

mod cursor;
mod deepseek;
mod openhands;
mod pi;
mod run;
