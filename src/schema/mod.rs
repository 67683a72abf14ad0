//! Contracts: recognising a record's, and checking the record against its schema.

mod blame;
pub mod codes;
mod compile;
mod contract;
mod faults;
mod formats;
mod instance;
mod patterns;
mod recognition;
mod registry;
mod route;
mod wording;

pub use contract::{Contract, SchemaError};
pub(crate) use recognition::{Recognised, recognise};
pub(crate) use registry::AnyRecord;
pub use registry::Record;
pub use wording::closest;
