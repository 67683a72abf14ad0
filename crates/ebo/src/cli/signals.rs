//! Signals that end the program, for commands that must first end what they started.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::TERM_SIGNALS;

use crate::{Error, Result};

/// From here on, a signal to end the program sets `cancel` instead.
pub(super) fn cancel_on_signals(cancel: &Arc<AtomicBool>) -> Result<()> {
    #[cfg(unix)]
    let signals = TERM_SIGNALS.iter().chain((!hangups_are_ignored()).then_some(&signal_hook::consts::SIGHUP));
    #[cfg(not(unix))]
    let signals = TERM_SIGNALS.iter();
    for &signal in signals {
        signal_hook::flag::register(signal, Arc::clone(cancel))
            .map_err(|cause| Error::cannot_run(format!("cannot handle signals: {cause}")))?;
    }
    Ok(())
}

/// Whether we run under `nohup`, which a handler would undo. A child inherits that, and no safe call tells it.
#[cfg(unix)]
fn hangups_are_ignored() -> bool {
    let mut shell = std::process::Command::new("/bin/sh");
    shell.env_clear().args(["-c", "kill -s HUP $$"]).output().is_ok_and(|ran| ran.status.success())
}
