//! Finding a record's contract from its content, by the `x-contract` annotation of each schema.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use super::Contract;
use super::codes::{UNKNOWN_CONTRACT, UNKNOWN_VERSION, UNSUPPORTED_CONTRACT};
use super::wording::{closest, listed};
use crate::finding::{Finding, Severity, quoted};
use crate::json::{Node, escape};

/// The `x-contract` annotation.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Marks {
    pub name: String,
    #[serde(default)]
    equals: BTreeMap<String, String>,
    #[serde(default)]
    has: Vec<String>,
    #[serde(default)]
    lacks: Vec<String>,
    #[serde(default)]
    version: BTreeMap<String, String>,
    #[serde(default)]
    each: bool,
    #[serde(default)]
    priority: i64,
    #[serde(default)]
    pub holds_evidence: bool,
}

impl Marks {
    /// Those of a schema without the annotation, which is never recognised.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Whether a record can be recognised by these.
    pub fn tell_records(&self) -> bool {
        !(self.equals.is_empty() && self.has.is_empty())
    }

    fn rank(&self) -> (bool, Reverse<i64>) {
        rank(!self.equals.is_empty(), self.priority)
    }

    /// The object that carries the marks, if it has the right members.
    fn bearer<'a>(&self, root: Node<'a>) -> Option<Node<'a>> {
        let object = if self.each { root.items().next()? } else { root };
        let has = |name: &String| object.get(name).is_some();
        (self.tell_records() && self.has.iter().all(has) && !self.lacks.iter().any(has)).then_some(object)
    }

    fn tagged<'a>(&self, root: Node<'a>, same: impl Fn(&str, &str) -> bool) -> Option<Node<'a>> {
        self.bearer(root).filter(|object| {
            self.equals.iter().all(|(name, tag)| text(*object, name).is_some_and(|found| same(found, tag)))
        })
    }

    /// The member that states another version, with that version. One that states none is left to the schema.
    fn other_version<'a>(&'a self, object: Node<'a>) -> Option<(&'a str, &'a str)> {
        self.equals.iter().chain(&self.version).find_map(|(name, version)| {
            text(object, name).filter(|found| found != version).map(|found| (name.as_str(), found))
        })
    }
}

/// A type tag is surer than the presence of members, so tagged contracts come first whatever their priority.
pub(super) fn rank(is_tagged: bool, priority: i64) -> (bool, Reverse<i64>) {
    (!is_tagged, Reverse(priority))
}

fn text<'a>(object: Node<'a>, name: &str) -> Option<&'a str> {
    object.get(name)?.as_str()
}

/// A name or tag less its version.
fn stem(name: &str) -> &str {
    name.rsplit_once('/').map_or(name, |(stem, _)| stem)
}

pub(crate) enum Recognised {
    Contract(Contract),
    /// A record of a known family that cannot be checked.
    Unsupported(Finding),
    /// JSON that is no record of ours.
    Stranger(Finding),
}

/// `found_in_folder` is for a file that nobody named, of which one telling member is not enough.
pub(crate) fn recognise(root: Node<'_>, own: &[Contract], found_in_folder: bool) -> Recognised {
    let contracts = || own.iter().chain(Contract::all());
    let is_credible = |contract: &Contract| !found_in_folder || is_distinct(contract, root);
    let is_match = |contract: &&Contract| {
        let marks = contract.marks();
        marks.tagged(root, str::eq).is_some_and(|object| marks.other_version(object).is_none()) && is_credible(contract)
    };
    let matches = own.iter().filter(is_match).chain(first_built_in(root, is_match));
    let found = matches.min_by_key(|contract| contract.marks().rank());
    if let Some(tagged) = found.filter(|contract| !contract.marks().equals.is_empty()) {
        return Recognised::Contract(tagged.clone());
    }
    // A tag of another version says more than members that happen to be an untagged contract's.
    let in_other_version = contracts().find_map(|contract| {
        let marks = contract.marks();
        let object = marks.tagged(root, |found, tag| stem(found) == stem(tag))?;
        let outranked = found.is_some_and(|found| found.marks().rank() <= marks.rank());
        marks.other_version(object).filter(|_| !outranked && is_credible(contract)).map(|version| (contract, version))
    });
    if let Some((contract, (member, version))) = in_other_version {
        let mut known: Vec<_> =
            contracts().map(Contract::name).filter(|name| stem(name) == stem(contract.name())).collect();
        known.sort_unstable();
        let message =
            format!("the version {} is unknown; this release knows {}", quoted(version), listed(known, "and"));
        return Recognised::Unsupported(Finding::new(
            UNKNOWN_VERSION,
            Severity::Error,
            format!("/{}", escape(member)),
            message,
        ));
    }
    if let Some(finding) = unsupported(root, contracts()) {
        return Recognised::Unsupported(finding);
    }
    found.map_or_else(|| Recognised::Stranger(stranger(root)), |contract| Recognised::Contract(contract.clone()))
}

/// The first built-in contract that matches. An object's type tag leads to it with no search.
fn first_built_in(root: Node<'_>, is_match: impl Fn(&&Contract) -> bool) -> Option<&'static Contract> {
    static BY_TAG: LazyLock<HashMap<&str, Vec<usize>>> = LazyLock::new(|| {
        let mut by_tag = HashMap::<_, Vec<_>>::default();
        for (index, contract) in Contract::all().iter().enumerate() {
            let tags = contract.built_in().map_or(&[][..], |built_in| built_in.tags);
            tags.iter().for_each(|tag| by_tag.entry(*tag).or_default().push(index));
        }
        by_tag
    });
    let all = Contract::all();
    // Testing a candidate searches the members, so one that several of them name is still tested once.
    let mut candidates = Vec::<usize>::new();
    for [_, value] in root.pairs() {
        if let Some(tagged) = value.as_str().and_then(|text| BY_TAG.get(text)) {
            candidates.extend(tagged);
        }
    }
    candidates.sort_unstable();
    candidates.dedup();
    candidates.into_iter().map(|index| &all[index]).chain(all).find(|contract| is_match(contract))
}

/// Whether the value has a type tag, or else most of the members that the contract requires.
fn is_distinct(contract: &Contract, root: Node<'_>) -> bool {
    let marks = contract.marks();
    if !marks.equals.is_empty() {
        return true;
    }
    let schema = contract.parsed();
    let schema = if marks.each { super::route::resolved(&schema["items"], schema) } else { schema };
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let present = required.iter().filter_map(|name| marks.bearer(root)?.get(name.as_str()?)).count();
    present >= required.len().min(3).max((2 * required.len()).div_ceil(3))
}

/// A tag in the namespace of a family, which names no contract that we have.
fn unsupported<'a>(root: Node<'_>, contracts: impl Iterator<Item = &'a Contract>) -> Option<Finding> {
    let is_envelope = ["schema_version", "artifact_id", "content"].iter().all(|name| root.get(name).is_some());
    let (member, tag) = [("schemaVersion", "ebo."), ("type", "kdna."), ("artifact_type", "")]
        .into_iter()
        .filter(|(_, namespace)| is_envelope || !namespace.is_empty())
        .find_map(|(member, namespace)| Some((member, text(root, member).filter(|tag| tag.starts_with(namespace))?)))?;
    let tags = contracts.filter_map(|contract| contract.marks().equals.get(member).map(String::as_str));
    let hint = closest(tag, tags).map(|near| format!("; did you mean \"{near}\"?")).unwrap_or_default();
    let message = format!("the contract {} is not one that this release checks{hint}", quoted(tag));
    Some(Finding::new(UNSUPPORTED_CONTRACT, Severity::Error, format!("/{member}"), message))
}

fn stranger(root: Node<'_>) -> Finding {
    let message = if root.is_array() {
        "an array is no record; several records go in JSON Lines, one on each line"
    } else {
        "this is JSON, but no record of a known contract"
    };
    Finding::new(UNKNOWN_CONTRACT, Severity::Error, "", message)
}
