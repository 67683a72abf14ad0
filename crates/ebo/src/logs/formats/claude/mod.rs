//! Claude Code's two formats, and the conversation that both hold.

mod conversation;
mod message;
mod responses;
mod results;
pub(super) mod stream;
pub(super) mod transcript;

pub(crate) use results::exit_line;
