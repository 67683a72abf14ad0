//! Findings: what is wrong with a record, and where.

mod code;
mod place;
mod shown;

use std::fmt;
use std::str::FromStr;

pub use code::{Code, UnknownName, define_code};
pub(crate) use place::{ExcerptPolicy, place};
use serde::ser::{Serialize, SerializeStruct, Serializer};
pub use shown::{counted, printable, quoted};

pub(crate) use crate::codes;
pub use crate::secrets::holds_secret;

/// How many findings one record reports. Past it, a record is plainly broken, and more would only cost time.
pub(crate) const MAX_FINDINGS: usize = 1000;

codes! {
    /// The record has more than 1,000 findings, and the rest are not listed.
    /// Mend those that are, and validate again.
    TOO_MANY_FINDINGS = "too-many-findings";
}

/// Whether a finding makes its record invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The record is invalid.
    Error,
    /// The record is valid, but another tool may read it differently.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Severity {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        [Self::Error, Self::Warning].into_iter().find(|it| it.as_str() == text).ok_or(UnknownName("error or warning"))
    }
}

/// One thing that is wrong with a record. It displays as `line:column: severity[code]: message`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Parts {
    code: Code,
    severity: Severity,
    pointer: String,
    message: String,
    offset: Option<usize>,
    line_and_column: Option<(usize, usize)>,
    excerpt: Option<(String, usize)>,
}

impl Finding {
    /// A finding of a check of your own, at a JSON Pointer.
    pub fn new(code: Code, severity: Severity, pointer: impl fmt::Display, message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            code,
            severity,
            pointer: pointer.to_string(),
            message: message.into(),
            offset: None,
            line_and_column: None,
            excerpt: None,
        }))
    }

    /// The stable code, which `ebo explain` describes.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether it makes the record invalid.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// The JSON Pointer of the value concerned; empty for the whole record.
    pub fn pointer(&self) -> &str {
        &self.0.pointer
    }

    /// One sentence that says what is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The pointer and the message together, safe to print.
    pub fn sentence(&self) -> String {
        let separator = if self.0.pointer.is_empty() { "" } else { ": " };
        format!("{}{separator}{}", shown::pointer(&self.0.pointer), printable(&self.0.message))
    }

    /// The line in the source, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line_and_column.map(|(line, _)| line)
    }

    /// The column in the source, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.line_and_column.map(|(_, column)| column)
    }

    /// The source around the finding, safe to print, and how many of its characters come before the place.
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.0.excerpt.as_ref().map(|(text, before)| (text.as_str(), *before))
    }

    /// Places the finding at a byte of the source, where its pointer would not say enough.
    pub(crate) fn at_offset(mut self, offset: usize) -> Self {
        self.0.offset = Some(offset);
        self
    }

    pub(crate) fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    pub(crate) fn set_pointer(&mut self, pointer: String) {
        self.0.pointer = pointer;
    }

    #[cfg(feature = "kdna")]
    pub(crate) fn set_code(&mut self, code: Code) {
        self.0.code = code;
    }

    /// The finding with a remark after its message.
    pub(crate) fn with_remark(mut self, remark: &str) -> Self {
        self.0.message = format!("{} ({remark})", self.0.message);
        self
    }

    /// Counts lines from the start of a file in which the record begins on `line`.
    pub fn move_to_line(&mut self, line: usize) {
        self.0.line_and_column = Some((line + self.line().map_or(0, |own| own - 1), self.column().unwrap_or(1)));
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.line_and_column {
            write!(f, "{line}:{column}: ")?;
        }
        write!(f, "{}[{}]: {}", self.0.severity.as_str(), self.0.code, self.sentence())
    }
}

impl std::error::Error for Finding {}

/// The members are those of `--format json`. The excerpt is left out, since it holds the record's text.
impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut members = serializer.serialize_struct("Finding", 6)?;
        members.serialize_field("code", &self.code())?;
        members.serialize_field("severity", &self.severity())?;
        members.serialize_field("pointer", self.pointer())?;
        members.serialize_field("line", &self.line())?;
        members.serialize_field("column", &self.column())?;
        members.serialize_field("message", self.message())?;
        members.end()
    }
}

/// Where rules put their findings. A pointer is formatted only when something fails.
#[derive(Debug, Default)]
pub struct Findings(Vec<Finding>);

impl Findings {
    /// No findings yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an error at a JSON Pointer.
    pub fn error(&mut self, code: Code, pointer: impl fmt::Display, message: impl Into<String>) {
        self.push(Finding::new(code, Severity::Error, pointer, message));
    }

    /// Adds a warning at a JSON Pointer.
    pub fn warning(&mut self, code: Code, pointer: impl fmt::Display, message: impl Into<String>) {
        self.push(Finding::new(code, Severity::Warning, pointer, message));
    }

    /// Adds a finding. Past the limit, one note stands for the rest, and is an error if any of them is.
    pub fn push(&mut self, finding: Finding) {
        if self.0.len() < MAX_FINDINGS {
            self.0.push(finding);
        } else if let Some(note) = self.0.get_mut(MAX_FINDINGS) {
            if finding.is_error() {
                note.0.severity = Severity::Error;
            }
        } else {
            let message = format!("only the first {MAX_FINDINGS} findings are listed");
            self.0.push(Finding::new(TOO_MANY_FINDINGS, finding.severity(), "", message));
        }
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Finding::is_error)
    }

    /// The findings, in the order they were added.
    pub fn into_vec(self) -> Vec<Finding> {
        self.0
    }
}

impl std::ops::Deref for Findings {
    type Target = [Finding];

    fn deref(&self) -> &[Finding] {
        &self.0
    }
}

impl Extend<Finding> for Findings {
    fn extend<I: IntoIterator<Item = Finding>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }
}
