//! What an error of a model's service means for the next call. The status alone does not say: an empty account is a
//! 429 at OpenAI, a 400 at Anthropic and a 402 at OpenRouter.

use std::time::Duration;

use crate::judge::failure::{Failure, Retry, sanitized};

/// Signs that the account is empty, or at a limit that will not lift within minutes.
const EXHAUSTED: &[&str] = &[
    "insufficient_quota",
    "insufficient credit",
    "insufficient balance",
    "credit balance",
    "out of credits",
    "billing_",
    "usage limit",
    "usage_limit",
    "usagelimit",
    "spend limit",
    "spendlimit",
    "spending limit",
    "key limit",
    "hit your",
    "budget has been exceeded",
    "per day",
    "per-day",
];
const TOO_LONG: &[&str] = &[
    "context_length",
    "context length",
    "context_size",
    "context size",
    "context window",
    "contextwindow",
    "too long",
    "too large",
    "too many tokens",
];
const FLAGGED: &[&str] = &[
    "flagged",
    "moderation",
    "guardrail",
    "content_filter",
    "content_policy",
    "content policy",
    "content management policy",
    "usage polic",
    "invalid_prompt",
    "cyberpolicy",
    "biopolicy",
    "policyviolation",
];
/// Signs that a 403 is about the caller, and not about one input.
const NO_ACCESS: &[&str] = &["auth", "key", "token", "permission", "access", "region", "country", "account", "login"];

pub(super) struct ServiceError<'a> {
    pub status: Option<u64>,
    pub message: &'a str,
    /// The service's own names for the error, such as `insufficient_quota`.
    pub codes: &'a str,
    pub retry_after: Option<Duration>,
}

impl From<ServiceError<'_>> for Failure {
    fn from(error: ServiceError) -> Self {
        let words = format!("{} {}", error.codes, error.message).to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
        // Google words a limit by the minute as OpenAI does an empty account, but adds when to come back.
        let is_over_quota =
            words.contains("exceeded your current quota") && !words.contains("retry in") && error.retry_after.is_none();
        let (what, retry) = match error.status {
            Some(401 | 407) => ("Authentication failed", Retry::AfterRepair),
            status if status == Some(402) || is_over_quota || says(EXHAUSTED) => {
                ("The account is empty or at its limit", Retry::AfterRepair)
            }
            status if status == Some(413) || says(TOO_LONG) => {
                ("The input is too long for this model, so lower maxInputChars", Retry::OnRequest)
            }
            Some(400 | 403 | 422) | None if says(FLAGGED) => ("The service flagged this input", Retry::OnRequest),
            Some(403) if says(NO_ACCESS) => ("Authentication failed", Retry::AfterRepair),
            Some(403) => ("The service refused this call", Retry::NextCommand),
            Some(408 | 409 | 425 | 429 | 500 | 502..=504 | 520..=530) => {
                ("The service is busy or failing", Retry::AfterWait(error.retry_after))
            }
            Some(300..600) => ("The service rejected the request", Retry::AfterRepair),
            _ if words.contains("invalid_request") => ("The service rejected the request", Retry::AfterRepair),
            _ => ("The backend reported an error", Retry::OnRequest),
        };
        let status = error.status.map(|status| format!(" (HTTP {status})")).unwrap_or_default();
        Failure::provider(format!("{what}{status}: {}", sanitized(error.message))).retried(retry)
    }
}
