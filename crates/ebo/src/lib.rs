#![doc = include_str!("overview.md")]
// What only the program calls is not public, and so is unused without it.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The layers, from the bottom: a module imports only from the groups above it.
mod error;
mod progress;
mod read;
mod store;

pub mod evidence;

pub mod observe;

mod briefing;
pub mod corpus;
mod locate;

#[cfg(feature = "cli")]
mod authoring;
pub mod calibration;
pub mod judge;
#[cfg(feature = "sdaqf")]
pub mod sdaqf;

mod check;
pub mod study;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use ebo_contracts::{
    Code, Context, Contract, Digest, Finding, Invalid, Record, Report, Root, Severity, Valid, json, parse, records,
    validate, validate_with,
};
pub use error::{Error, ErrorKind, Result};
pub use progress::Progress;
pub use read::read_record;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
