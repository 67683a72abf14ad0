//! What is kept from a judge: secrets, and the name of the evaluated model.

use std::borrow::Cow;
use std::cmp::Reverse;

use ebo_contracts::records::ebo::{RequestedModelIdentity, SemanticJudgeRequest};
use ebo_contracts::secrets;
use regex::Regex;
use serde_json::{Map, Value};

use crate::Error;
use crate::views::Secrets;

const MARKER: &str = "[EVALUATED_MODEL_REDACTED]";

/// What was taken out of some evidence.
#[derive(Clone, Copy, Default)]
pub(super) struct Removed {
    pub secrets: usize,
    /// The strings and member names that held the model's name.
    pub redactions: u64,
}

impl std::iter::Sum for Removed {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, one| Self {
            secrets: sum.secrets + one.secrets,
            redactions: sum.redactions + one.redactions,
        })
    }
}

/// Evidence passes it before it is cut, since half a secret may not be recognised.
pub(super) struct Screen {
    models: Option<Regex>,
    secrets: Secrets,
}

impl Screen {
    /// `models` are the names of the model that is evaluated.
    pub fn new<'a>(
        request: &SemanticJudgeRequest,
        models: impl Iterator<Item = &'a str>,
        secrets: Secrets,
    ) -> Result<Self, Error> {
        let redacts = request.blinding.evaluated_model_identity == RequestedModelIdentity::Redact;
        let mut patterns: Vec<_> = models.filter(|name| redacts && !name.is_empty()).map(regex::escape).collect();
        // The first alternative wins, and one name may be the start of another.
        patterns.sort_by_key(|pattern| Reverse(pattern.len()));
        let models = (!patterns.is_empty()).then(|| Regex::new(&patterns.join("|"))).transpose();
        let models = models.map_err(|_| Error::refused("the run names too many models to redact them"))?;
        Ok(Self { models, secrets })
    }

    pub fn text(&self, text: &mut String) -> Removed {
        let mut removed = Removed::default();
        if self.secrets == Secrets::Masked {
            let masked = secrets::mask(text);
            removed.secrets = masked.count;
            if let Cow::Owned(masked) = masked.text {
                *text = masked;
            }
        }
        Removed { redactions: u64::from(self.redact_text(text)), ..removed }
    }

    pub fn json(&self, value: &mut Value) -> Removed {
        let secrets = if self.secrets == Secrets::Masked { secrets::mask_json(value) } else { 0 };
        Removed { secrets, redactions: self.redact(value) }
    }

    fn redact(&self, value: &mut Value) -> u64 {
        match value {
            Value::String(text) => u64::from(self.redact_text(text)),
            Value::Array(items) => items.iter_mut().map(|item| self.redact(item)).sum(),
            Value::Object(members) => self.redact_members(members),
            _ => 0,
        }
    }

    fn redact_members(&self, members: &mut Map<String, Value>) -> u64 {
        let mut count = 0;
        for (mut name, mut value) in std::mem::take(members) {
            count += u64::from(self.redact_text(&mut name)) + self.redact(&mut value);
            while members.contains_key(&name) {
                name.push_str("#redacted");
            }
            members.insert(name, value);
        }
        count
    }

    fn redact_text(&self, text: &mut String) -> bool {
        let Some(Cow::Owned(redacted)) = self.models.as_ref().map(|names| names.replace_all(text, MARKER)) else {
            return false;
        };
        *text = redacted;
        true
    }
}
