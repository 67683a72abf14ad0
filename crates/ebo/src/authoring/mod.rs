//! What the authors of schemas need: their contracts at run time, Rust types, and the effect of a change.

mod bindings;
mod diff;
mod load;
mod probe;

pub(crate) use bindings::{bindings_are_current, bindings_file, write_bindings};
pub(crate) use diff::{Change, Effect, diff};
pub(crate) use load::{find_contract, load_contracts, printed_schema};
