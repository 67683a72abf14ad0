//! The steps that a record takes alone.

use std::borrow::Cow;
use std::sync::Arc;
use std::thread;

use super::report::{EditReport, Report};
use crate::finding::{ExcerptPolicy, Finding, Findings, Severity};
use crate::json::codes::NUMBER_OUT_OF_RANGE;
use crate::json::document::Original;
use crate::json::{Digest, Document, Node};
use crate::rules::{self, Member, Subject};
use crate::schema::codes::WRONG_CONTRACT;
use crate::schema::{AnyRecord, Contract, Recognised, Record, recognise};

const MIN_BYTES_FOR_A_THREAD: usize = 1 << 20;

/// How records are read.
#[derive(Clone, Copy, Default)]
pub struct Reading<'a> {
    /// The contract of every record, in place of recognition.
    pub contract: Option<&'a Contract>,
    /// Contracts beside the built-in ones.
    pub own_contracts: &'a [Contract],
    /// No rules.
    pub schema_only: bool,
    /// The file was found in a folder, where most JSON is somebody else's.
    pub found_in_folder: bool,
    /// The record will be linked with no other and nobody needs its type, which for a huge one is then not made.
    pub verdict_only: bool,
}

/// A record that has been read, recognised and checked as far as it can be alone.
pub struct Inspected {
    pub(super) member: Member,
    contract: Option<Contract>,
    findings: Vec<Finding>,
    /// Whether the bytes were JSON with one meaning, and so have a digest.
    is_json: bool,
    is_stranger: bool,
}

impl Inspected {
    /// Takes the bytes through every step that needs no companion.
    pub fn new<'b>(bytes: impl Into<Cow<'b, [u8]>>, reading: &Reading<'_>) -> Self {
        Self::inspect(bytes.into(), reading, None)
    }

    /// As `new`, for JSON that was made from a text in another notation.
    pub fn of_original(json: String, original: Original, reading: &Reading<'_>) -> Self {
        let read = match Document::read(json.into_bytes().into()) {
            Ok((mut document, flaws)) => {
                document.original = Some(Box::new(original));
                Ok((document, flaws))
            }
            Err(mut finding) => {
                original.place(std::slice::from_mut(&mut finding), ExcerptPolicy::Outline);
                Err(finding)
            }
        };
        Self::of_document(read, reading, None)
    }

    /// A record that could not be read at all.
    pub fn unreadable(finding: Finding) -> Self {
        let member = Member::new(Document::default());
        Self { member, contract: None, findings: vec![finding], is_json: false, is_stranger: false }
    }

    /// Stands for a large record that has passed its checks and has `digest`, so that others can be linked with it.
    /// No rule of its own runs again, and its document is only `outline`: the members by which it is found.
    pub fn already_checked<T: Record>(record: Arc<T>, outline: Document, digest: Digest) -> Self {
        let (member, contract) = (Member::shared(record, outline, digest), Contract::named(T::CONTRACT).cloned());
        Self { member, contract, findings: Vec::new(), is_json: true, is_stranger: false }
    }

    /// `typed` is the value that the bytes were written from, which then need not be read back.
    pub(super) fn inspect(bytes: Cow<'_, [u8]>, reading: &Reading<'_>, typed: Option<AnyRecord>) -> Self {
        Self::of_document(Document::read(bytes), reading, typed)
    }

    fn of_document(
        read: Result<(Document, Vec<Finding>), Finding>,
        reading: &Reading<'_>,
        typed: Option<AnyRecord>,
    ) -> Self {
        let (document, flaws) = match read {
            Ok(read) => read,
            Err(finding) => {
                let findings = in_family_codes(vec![finding], reading.contract, None);
                let member = Member::new(Document::default());
                return Self { member, contract: None, findings, is_json: false, is_stranger: false };
            }
        };
        let is_json = !flaws.iter().any(Finding::is_error);
        let mut member = Member::new(document);
        let mut findings = Findings::new();
        findings.extend(flaws);
        let recognised = match reading.contract {
            Some(contract) => Recognised::Contract(contract.clone()),
            None => recognise(member.document.root(), reading.own_contracts, reading.found_in_folder),
        };
        let is_stranger = matches!(recognised, Recognised::Stranger(_));
        let contract = match recognised {
            Recognised::Contract(contract) => Some(contract),
            Recognised::Unsupported(finding) | Recognised::Stranger(finding) => {
                findings.push(finding);
                None
            }
        };
        if let Some(contract) = &contract {
            let root = member.document.root();
            let rules = rules::of_contract(contract.name()).filter(|_| contract.is_built_in() && !reading.schema_only);
            // Only reading the type tells whether it can hold a huge number.
            let needs_no_type = reading.verdict_only && !member.document.has_huge_number();
            let untyped = rules.and_then(|rules| rules.untyped).filter(|_| needs_no_type);
            let (passes, of_rules) = side_by_side(
                untyped.is_some() && member.document.size() > MIN_BYTES_FOR_A_THREAD,
                || passes_schema(contract, root, reading, &mut findings),
                || untyped.and_then(|untyped| (untyped.check)(root)),
            );
            if let Some(of_rules) = of_rules.filter(|_| passes) {
                findings.extend(of_rules.into_vec());
                member.rules = rules;
            } else if passes && !reading.schema_only {
                member.record = typed.or_else(|| read_typed(contract, root, &mut findings));
                member.rules = member.record.as_ref().and(rules);
            }
            let early = in_family_codes(std::mem::take(&mut findings).into_vec(), Some(contract), Some(root));
            findings.extend(early);
        }
        if let Some(rules) = member.rules {
            (rules.alone)(&member, &mut findings);
        }
        let mut inspected = Self { member, contract, findings: Vec::new(), is_json, is_stranger };
        inspected.findings = inspected.place(findings.into_vec());
        inspected
    }

    /// The record's contract, if it has a known one.
    pub fn contract(&self) -> Option<&Contract> {
        self.contract.as_ref()
    }

    /// Whether this is JSON, but no record of any family.
    pub fn is_stranger(&self) -> bool {
        self.is_stranger
    }

    /// Whether nothing found so far is an error.
    pub fn is_valid(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }

    /// The top-level value; `null` if there was none to read.
    pub fn root(&self) -> Node<'_> {
        self.member.document.root()
    }

    /// The digest of the canonical form, if the bytes have one.
    pub fn digest(&self) -> Option<Digest> {
        self.is_json.then(|| self.member.digest())
    }

    /// The typed record, if it is a `T` that passed its schema.
    pub fn get<T: Record>(&self) -> Option<Subject<'_, T>> {
        self.member.subject()
    }

    /// The document that the typed record serializes to, which must have the digest of the one it was read from.
    pub fn written_back(&self) -> Option<Document> {
        Document::parse(&self.contract.as_ref()?.write(self.member.record.as_ref()?)?).ok()
    }

    /// Gives findings about this record their lines, columns and excerpts.
    pub fn place(&self, findings: Vec<Finding>) -> Vec<Finding> {
        if findings.is_empty() {
            return findings;
        }
        self.member
            .document
            .place(findings, self.contract.as_ref().map_or(ExcerptPolicy::Outline, Contract::excerpt_policy))
    }

    /// What was found alone.
    pub fn report(&self) -> Report {
        let mut report = Report::new(self.contract.clone(), self.findings.clone());
        if let Some(untyped) =
            self.member.rules.and_then(|rules| rules.untyped).filter(|_| self.member.record.is_none())
        {
            report.set_unchecked(untyped.unchecked.to_vec());
        }
        report
    }
}

/// Runs both, the second on a thread of its own if that is wanted and can be had.
fn side_by_side<A, B: Send>(wants_thread: bool, first: impl FnOnce() -> A, second: impl Fn() -> B + Sync) -> (A, B) {
    if !wants_thread {
        return (first(), second());
    }
    thread::scope(|scope| {
        let started = thread::Builder::new().spawn_scoped(scope, &second);
        (first(), started.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(&second))
    })
}

/// A record of quite another kind gets one finding that says so, in place of one for each member.
fn passes_schema(contract: &Contract, root: Node<'_>, reading: &Reading<'_>, findings: &mut Findings) -> bool {
    let mut of_schema = Findings::new();
    if contract.check(root, &mut of_schema) {
        return true;
    }
    match reading
        .contract
        .filter(|named| named.is_a_kind_of_record())
        .map(|_| recognise(root, reading.own_contracts, true))
    {
        Some(Recognised::Contract(actual)) if actual != *contract && of_schema.len() > 1 => {
            let message = format!("this is a record of {}, where one of {} is needed", actual.name(), contract.name());
            findings.error(WRONG_CONTRACT, "", message);
        }
        Some(Recognised::Unsupported(finding)) => findings.push(finding),
        Some(Recognised::Stranger(_)) if of_schema.len() > 5 => {
            let message = format!(
                "this is no record of {}: it breaks that schema in {} places",
                contract.name(),
                of_schema.len()
            );
            findings.error(WRONG_CONTRACT, "", message);
        }
        _ => findings.extend(of_schema.into_vec()),
    }
    false
}

/// The types hold whatever their schemas accept, except for integers past 64 bits.
fn read_typed(contract: &Contract, root: Node<'_>, findings: &mut Findings) -> Option<AnyRecord> {
    contract.read(root).unwrap_or_else(|error| {
        let message = "holds an integer that does not fit 64 bits, so the record's rules cannot be checked";
        findings.push(Finding::new(NUMBER_OUT_OF_RANGE, Severity::Error, error.pointer(), message));
        None
    })
}

/// KDNA has codes of its own for what reading and the schema find, and its users' scripts match on them.
#[cfg_attr(not(feature = "kdna"), allow(unused_mut, unused_variables))]
fn in_family_codes(mut findings: Vec<Finding>, contract: Option<&Contract>, root: Option<Node<'_>>) -> Vec<Finding> {
    #[cfg(feature = "kdna")]
    for finding in
        findings.iter_mut().filter(|_| contract.is_some_and(|it| it.is_built_in() && it.name().starts_with("kdna.")))
    {
        if let Some(code) = rules::kdna::recode(root, finding) {
            finding.set_code(code);
        }
    }
    findings
}
