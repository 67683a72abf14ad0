//! The adapters of the harnesses that EBO captures.
//!
//! Their event ids, reasons and capability details enter dataset digests, and so every assertion ever made. They are
//! wire constants: a change needs a new adapter version.

mod claude;
mod codex;
mod cursor;
mod deepseek;
mod gates;
pub(super) mod native;
mod openhands;
mod pi;
pub(super) mod profile;

pub(super) use claude::is_hook_name;

use super::Adapter;

/// The first that reads a bundle is used. Claude is last, since it claims any harness id with its SDK in the runtime.
pub(super) const BUILT_IN: &[&dyn Adapter] =
    &[&codex::Codex, &openhands::OpenHands, &deepseek::DeepSeek, &pi::Pi, &cursor::Cursor, &claude::Claude];
