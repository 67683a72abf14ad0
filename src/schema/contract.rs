//! One contract: its name, its marks and its schema, which is compiled when a record first needs it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, OnceLock};

use jsonschema::Validator;
use serde::Deserialize;
use serde_json::Value;

use super::instance::{ErrorBudget, Flat, Instance};
use super::recognition::{Marks, rank};
use super::registry::{AnyRecord, BUILT_IN, BuiltIn};
use super::{blame, codes, compile, ecmascript, faults, patterns};
use crate::finding::{ExcerptPolicy, Findings, UnknownName};
use crate::json::{Node, TypeError};

/// One version of one kind of record.
#[derive(Clone)]
pub struct Contract(Shared);

/// Every record holds its contract, and threads would contend for the count of references to a built-in one.
#[derive(Clone)]
enum Shared {
    BuiltIn(&'static Definition),
    Own(Arc<Definition>),
}

impl Deref for Shared {
    type Target = Definition;

    #[inline]
    fn deref(&self) -> &Definition {
        match self {
            Self::BuiltIn(definition) => definition,
            Self::Own(definition) => definition,
        }
    }
}

struct Definition {
    source: Source,
    /// These two are there from the start for a user's schema.
    marks: OnceLock<Marks>,
    parsed: OnceLock<Value>,
    compiled: OnceLock<Result<Box<Validator<Flat>>, SchemaError>>,
}

enum Source {
    BuiltIn(&'static BuiltIn),
    /// A user's schema as it was written.
    Written(String),
    /// A user's schema that `ebo-codegen` has checked and restated.
    Bundled(String),
}

impl Definition {
    fn new(source: Source) -> Self {
        Self { source, marks: OnceLock::new(), parsed: OnceLock::new(), compiled: OnceLock::new() }
    }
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
        static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
            let mut all = Vec::from_iter(BUILT_IN);
            all.sort_by_key(|built_in| rank(!built_in.tags.is_empty(), built_in.priority));
            all.into_iter().map(|built_in| Definition::new(Source::BuiltIn(built_in))).collect()
        });
        static ALL: LazyLock<Vec<Contract>> =
            LazyLock::new(|| DEFINITIONS.iter().map(Shared::BuiltIn).map(Contract).collect());
        &ALL
    }

    /// The built-in contract of that name.
    pub fn named(name: &str) -> Option<&'static Contract> {
        Self::all().iter().find(|contract| contract.name() == name)
    }

    /// A contract of your own, from a JSON Schema that refers to no other file.
    ///
    /// It has the name in its `x-contract` annotation, or else the name `schema`.
    ///
    /// ```
    /// let order = ebo_contracts::Contract::from_schema(r#"{"type": "object", "required": ["id"]}"#)?;
    /// assert!(order.validate(br#"{"id": 7}"#).is_valid());
    /// assert_eq!(order.validate(b"{}").findings()[0].pointer(), "/id");
    /// # Ok::<(), ebo_contracts::SchemaError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no JSON, breaks the metaschema of its draft, or has a pattern or a reference that cannot be used.
    pub fn from_schema(schema: impl Into<String>) -> Result<Self, SchemaError> {
        Self::own("schema", schema.into(), Source::Written)
    }

    fn own(name: &str, schema: String, source: fn(String) -> Source) -> Result<Self, SchemaError> {
        let mut parsed: Value = serde_json::from_str(&schema).map_err(|error| SchemaError::new("", error))?;
        let marks = parsed.get("x-contract").map_or_else(|| Ok(Marks::named(name)), Marks::deserialize);
        let marks = marks.map_err(|error| SchemaError::new("/x-contract", error))?;
        parsed.sort_all_objects();
        ecmascript::restate_all(&mut parsed);
        let definition = Definition { marks: marks.into(), parsed: parsed.into(), ..Definition::new(source(schema)) };
        let contract = Self(Shared::Own(Arc::new(definition)));
        contract.compiled().map_err(Clone::clone)?;
        Ok(contract)
    }

    /// The name, with its version: `kdna.judgment-trace/0.1.0`.
    pub fn name(&self) -> &str {
        self.built_in().map_or_else(|| self.marks().name.as_str(), |built_in| built_in.name)
    }

    /// What the records are for.
    pub fn description(&self) -> &str {
        self.parsed()["description"].as_str().unwrap_or_default()
    }

    /// The JSON Schema, with every definition that it refers to.
    pub fn schema(&self) -> &str {
        match &self.0.source {
            Source::BuiltIn(built_in) => (built_in.schema)(),
            Source::Written(schema) | Source::Bundled(schema) => schema,
        }
    }

    pub(super) fn built_in(&self) -> Option<&'static BuiltIn> {
        if let Source::BuiltIn(built_in) = self.0.source { Some(built_in) } else { None }
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.built_in().is_some()
    }

    /// Whether a record can be known for one of another kind than this.
    pub(crate) fn is_a_kind_of_record(&self) -> bool {
        self.is_built_in() || self.marks().tell_records()
    }

    pub(super) fn marks(&self) -> &Marks {
        let parse = || self.built_in().and_then(|built_in| serde_json::from_str(built_in.annotation).ok());
        self.0.marks.get_or_init(|| parse().unwrap_or_default())
    }

    /// The schema as the validator gets it.
    pub(super) fn parsed(&self) -> &Value {
        self.0.parsed.get_or_init(|| {
            let mut schema = serde_json::from_str(self.schema()).unwrap_or(Value::Bool(false));
            // With serde_json's `preserve_order`, findings would depend on the order of keywords.
            schema.sort_all_objects();
            patterns::restate_as_formats(&mut schema);
            schema
        })
    }

    fn compiled(&self) -> Result<&Validator<Flat>, &SchemaError> {
        let build = match self.0.source {
            Source::BuiltIn(_) => compile::built_in,
            Source::Written(_) => compile::written,
            Source::Bundled(_) => compile::bundled,
        };
        let compile = || {
            build(self.parsed()).map(Box::new).map_err(|error| SchemaError::new(error.instance_path().as_str(), &error))
        };
        self.0.compiled.get_or_init(compile).as_deref()
    }

    pub(crate) fn excerpt_policy(&self) -> ExcerptPolicy {
        if self.marks().holds_evidence { ExcerptPolicy::Outline } else { ExcerptPolicy::Text }
    }

    /// Whether the value passes the schema. If not, `findings` gains at least one error.
    pub(crate) fn check(&self, root: Node<'_>, findings: &mut Findings) -> bool {
        if self.built_in().and_then(|built_in| built_in.check).is_some_and(|check| check(root)) {
            return true;
        }
        let validator = match self.compiled() {
            Ok(validator) => validator,
            Err(error) => {
                findings.error(codes::UNSUPPORTED_CONTRACT, "", format!("the contract's schema is broken: {error}"));
                return false;
            }
        };
        let budget = ErrorBudget::default();
        if validator.is_valid(Instance::new(root, &budget)) {
            return true;
        }
        let budget = ErrorBudget::for_errors(root, !self.is_built_in());
        let errors: Vec<_> = validator.iter_errors(Instance::new(root, &budget)).collect();
        let entry = if matches!(self.0.source, Source::Written(_)) { "" } else { compile::ENTRY };
        findings.extend(blame::findings(faults::of_errors(&errors, self.parsed(), entry, root)));
        if !findings.has_errors() {
            findings.error(codes::WRONG_VALUE, "", "the record does not pass its schema");
        }
        false
    }

    /// The generated type of a value that passed the schema. A user's contract has none.
    pub(crate) fn read(&self, root: Node<'_>) -> Result<Option<AnyRecord>, TypeError> {
        self.built_in().map(|built_in| (built_in.typing.read)(root)).transpose()
    }

    pub(crate) fn write(&self, record: &AnyRecord) -> Option<Vec<u8>> {
        (self.built_in()?.typing.write)(record)
    }
}

/// The contract for a schema that `ebo-codegen` has made self-contained. `name` is for one without an annotation.
pub fn bundled_contract(name: &str, schema: String) -> Result<Contract, SchemaError> {
    Contract::own(name, schema, Source::Bundled)
}

/// What the generated check, if there is one, and the validator each say of a value. They must agree.
pub fn schema_verdicts(contract: &Contract, value: Node<'_>) -> (Option<bool>, bool) {
    let budget = ErrorBudget::default();
    let of_validator = contract.compiled().is_ok_and(|validator| validator.is_valid(Instance::new(value, &budget)));
    (contract.built_in().and_then(|built_in| built_in.check).map(|check| check(value)), of_validator)
}

impl PartialEq for Contract {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<Definition>(&*self.0, &*other.0)
    }
}

impl fmt::Debug for Contract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Eq for Contract {}

impl Hash for Contract {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Contract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Finds the built-in contract of that name.
impl FromStr for Contract {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Self::named(name).cloned().ok_or(UnknownName("the name of a built-in contract"))
    }
}
