//! The deadline of a call and its cancellation, which every wait of a backend observes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::judge::failure::{Failure, Kind};

/// The longest wait between two looks at the watch.
pub(super) const TICK: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub(in crate::judge) struct Watch<'a> {
    deadline: Instant,
    allowed: Duration,
    cancel: &'a AtomicBool,
}

impl<'a> Watch<'a> {
    pub fn start(allowed: Duration, cancel: &'a AtomicBool) -> Self {
        Self { deadline: Instant::now() + allowed, allowed, cancel }
    }

    /// Fails once the time is up or the call is cancelled.
    pub fn check(&self) -> Result<(), Failure> {
        if self.remaining().is_zero() {
            let allowed = self.allowed.as_millis();
            Err(Kind::Timeout.because(format!("The judge did not finish within {allowed} ms (maxWallClockMs).")))
        } else if self.cancel.load(Ordering::Relaxed) {
            Err(Kind::Interrupted.because("The judgment was interrupted."))
        } else {
            Ok(())
        }
    }

    pub fn remaining(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// The same watch, for a step that may take at most `allowed`.
    pub fn within(&self, allowed: Duration) -> Self {
        Self { deadline: self.deadline.min(Instant::now() + allowed), ..*self }
    }
}
