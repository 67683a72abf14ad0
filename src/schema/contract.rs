//! One contract: its name, its marks and its schema, which is compiled when a record first needs it.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use jsonschema::{Draft, Validator};
use serde::Deserialize;
use serde_json::Value;

use super::instance::{Flat, Instance, Patience};
use super::recognition::Marks;
use super::registry::{AnyRecord, BUILT_IN, BuiltIn, Typing};
use super::{blame, codes, faults, formats};
use crate::finding::{Echo, Findings};
use crate::json::{Node, TypeError};

/// One version of one kind of record.
#[derive(Clone)]
pub struct Contract(Arc<Definition>);

struct Definition {
    marks: Marks,
    schema: Cow<'static, str>,
    typing: Option<&'static Typing>,
    parsed: OnceLock<Value>,
    compiled: OnceLock<Result<Validator<Flat>, SchemaError>>,
}

/// A schema cannot serve as a contract.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{}{}", pointer, if pointer.is_empty() { "" } else { ": " }, reason)]
pub struct SchemaError {
    pointer: String,
    reason: String,
}

impl SchemaError {
    fn new(pointer: &str, reason: impl fmt::Display) -> Self {
        Self { pointer: pointer.to_owned(), reason: reason.to_string() }
    }

    /// The JSON Pointer of the fault in the schema.
    pub fn pointer(&self) -> &str {
        &self.pointer
    }

    /// What is wrong there.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl Contract {
    /// The built-in contracts of the enabled families, in the order in which recognition tries them.
    pub fn all() -> &'static [Contract] {
        static ALL: LazyLock<Vec<Contract>> = LazyLock::new(|| {
            let define = |built_in: &'static BuiltIn| {
                let marks = serde_json::from_str(built_in.annotation).ok()?;
                Some(Contract::new(marks, built_in.schema.into(), Some(&built_in.typing)))
            };
            let mut all: Vec<_> = BUILT_IN.iter().filter_map(define).collect();
            all.sort_by_key(|contract| contract.marks().rank());
            all
        });
        &ALL
    }

    /// The built-in contract of that name.
    pub fn named(name: &str) -> Option<&'static Contract> {
        Self::all().iter().find(|contract| contract.name() == name)
    }

    /// A contract of your own, from a self-contained schema with an `x-contract` annotation.
    pub fn from_schema(schema: impl Into<String>) -> Result<Self, SchemaError> {
        let schema = schema.into();
        let parsed: Value = serde_json::from_str(&schema).map_err(|error| SchemaError::new("", error))?;
        let annotation = parsed.get("x-contract").ok_or_else(|| SchemaError::new("", "`x-contract` is missing"))?;
        let marks = Marks::deserialize(annotation).map_err(|error| SchemaError::new("/x-contract", error))?;
        let contract = Self::new(marks, schema.into(), None);
        contract.compiled().map_err(Clone::clone)?;
        Ok(contract)
    }

    fn new(marks: Marks, schema: Cow<'static, str>, typing: Option<&'static Typing>) -> Self {
        Self(Arc::new(Definition { marks, schema, typing, parsed: OnceLock::new(), compiled: OnceLock::new() }))
    }

    /// The name, with its version: `kdna.judgment-trace/0.1.0`.
    pub fn name(&self) -> &str {
        &self.0.marks.name
    }

    /// What the records are for.
    pub fn description(&self) -> &str {
        self.parsed()["description"].as_str().unwrap_or_default()
    }

    /// The JSON Schema, with every definition that it refers to.
    pub fn schema(&self) -> &str {
        &self.0.schema
    }

    pub(super) fn marks(&self) -> &Marks {
        &self.0.marks
    }

    pub(super) fn parsed(&self) -> &Value {
        self.0.parsed.get_or_init(|| serde_json::from_str(&self.0.schema).unwrap_or(Value::Bool(false)))
    }

    fn compiled(&self) -> Result<&Validator<Flat>, &SchemaError> {
        let compile = || {
            let options = jsonschema::options_for::<Flat>()
                .offline()
                .should_validate_formats(true)
                .should_ignore_unknown_formats(false)
                .with_format("date-time", formats::is_date_time)
                .with_format("uri", formats::is_uri);
            // Naming the draft spares loading the others; a user's schema may name its own.
            let options = if self.0.typing.is_some() { options.with_draft(Draft::Draft202012) } else { options };
            options.build(self.parsed()).map_err(|error| SchemaError::new(error.instance_path().as_str(), &error))
        };
        self.0.compiled.get_or_init(compile).as_ref()
    }

    pub(crate) fn echo(&self) -> Echo {
        if self.0.marks.holds_evidence { Echo::Outline } else { Echo::Text }
    }

    /// Whether the value passes the schema. If not, `findings` gains at least one error.
    pub(crate) fn check(&self, root: Node<'_>, findings: &mut Findings) -> bool {
        let validator = match self.compiled() {
            Ok(validator) => validator,
            Err(error) => {
                findings.error(codes::UNSUPPORTED_CONTRACT, "", format!("the contract's schema is broken: {error}"));
                return false;
            }
        };
        let patience = Patience::default();
        if validator.is_valid(Instance::new(root, &patience)) {
            return true;
        }
        let patience = Patience::for_errors(root, self.0.typing.is_none());
        let errors: Vec<_> = validator.iter_errors(Instance::new(root, &patience)).collect();
        findings.extend(blame::findings(faults::of_errors(&errors, self.parsed(), root)));
        if !findings.has_errors() {
            findings.error(codes::WRONG_VALUE, "", "the record does not pass its schema");
        }
        false
    }

    /// The generated type of a value that passed the schema. A user's contract has none.
    pub(crate) fn read(&self, root: Node<'_>) -> Result<Option<AnyRecord>, TypeError> {
        self.0.typing.map(|typing| (typing.read)(root)).transpose()
    }

    pub(crate) fn write(&self, record: &AnyRecord) -> Option<Vec<u8>> {
        (self.0.typing?.write)(record)
    }
}

impl PartialEq for Contract {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Contract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
