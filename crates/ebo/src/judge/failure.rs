//! Why a call to a judge gave no assertion, and what could come of another try.

use std::time::Duration;

use ebo_contracts::__private::printable;
use ebo_contracts::records::ebo::FailedJudgeParse;
use ebo_contracts::secrets;
use ebo_host::process::Stop;

use super::text;

/// Ends the message of a failure that was not the input's fault. A later command knows such a record by it.
const NOT_JUDGED: &str = " The input was not judged, and can be sent again.";

/// The `parse.kind` of a failed judgment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Timeout,
    Interrupted,
    Provider,
    MalformedResponse,
    OutputLimit,
    InvalidResponse,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Interrupted => "interrupted",
            Self::Provider => "provider",
            Self::MalformedResponse => "malformed-response",
            Self::OutputLimit => "output-limit",
            Self::InvalidResponse => "invalid-response",
        }
    }

    pub fn because(self, message: impl Into<String>) -> Failure {
        Failure { kind: self, message: message.into(), retry: Retry::OnRequest }
    }
}

/// When the same input is worth sending again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Retry {
    /// The cause is this input or the model's reply, so only if the user asks.
    OnRequest,
    /// With the next command. Other inputs may succeed meanwhile.
    NextCommand,
    /// After a wait, which the service may have named.
    AfterWait(Option<Duration>),
    /// Once somebody has logged in, paid or changed a setting. Until then every other call would fail too.
    AfterRepair,
}

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub kind: Kind,
    pub message: String,
    pub retry: Retry,
}

impl Failure {
    /// The backend, or the service behind it, did not do its part.
    pub fn provider(message: impl Into<String>) -> Self {
        Kind::Provider.because(message)
    }

    /// The backend cannot be used until somebody installs, starts or configures something.
    pub fn setup(message: impl Into<String>) -> Self {
        Self::provider(message).retried(Retry::AfterRepair)
    }

    pub fn retried(self, retry: Retry) -> Self {
        Self { retry, ..self }
    }

    pub fn record(&self) -> FailedJudgeParse {
        let ending = match self.retry {
            Retry::OnRequest => String::new(),
            _ if self.message.ends_with(['.', '!', '?']) => NOT_JUDGED.to_owned(),
            _ => format!(".{NOT_JUDGED}"),
        };
        FailedJudgeParse::new(self.kind.as_str(), format!("{}{ending}", self.message))
    }
}

/// The message of a recorded failure, without our word on sending the input again.
pub(super) fn cause(failure: &FailedJudgeParse) -> &str {
    failure.message.trim_end_matches(NOT_JUDGED)
}

/// Whether a recorded failure leaves its input still to be judged.
pub(super) fn left_unjudged(failure: &FailedJudgeParse) -> bool {
    failure.kind == Kind::Interrupted.as_str() || failure.message.ends_with(NOT_JUDGED)
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TimedOut(allowed) => Kind::Timeout
                .because(format!("The judge did not finish within {} ms (maxWallClockMs).", allowed.as_millis())),
            Stop::Interrupted => Kind::Interrupted.because("The judgment was interrupted."),
            Stop::CannotStart(_) | Stop::TooMuchOutput(_) => Self::provider(format!("The backend {stop}.")),
        }
    }
}

/// Another program's words, masked, cut short and made printable, so that a record can hold them.
pub(super) fn sanitized(words: &str) -> String {
    const MAX_UNITS: usize = 800;
    let words = secrets::mask(words.trim()).text;
    if words.is_empty() {
        return "(no message)".to_owned();
    }
    printable(text::keep_ends(&words, MAX_UNITS).as_deref().unwrap_or(&words)).into_owned()
}
