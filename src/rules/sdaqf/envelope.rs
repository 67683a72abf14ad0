//! Content-addressed ids: an envelope's own, and those by which it names others.

use std::fmt::Display;

use super::codes::STALE_ID;
use super::form::{Form, MIB};
use super::references::check_agreement;
use crate::json::sdaqf::digest_of_node;
use crate::json::{Document, Node};
use crate::rules::{Chain, Findings, Subject};
use crate::schema::Record;

/// The form of the scheduler's and the solver's envelopes.
pub(super) const FORM: Form = Form::publishable(MIB);

/// Checks an envelope's form, and that its id is that of its content.
pub(super) fn check(document: &Document, form: Form, findings: &mut Findings) {
    form.check(document, findings);
    let envelope = document.root();
    if let (Some(id), Some(content)) = (envelope.get("artifact_id").and_then(Node::as_str), envelope.get("content")) {
        check_address(id, &digest_of_node(content), "/artifact_id", findings);
    }
}

/// Checks that an id ends in a digest. The schema has seen to the prefix before it, if there is one.
pub(super) fn check_address(id: &str, digest: &str, pointer: impl Display, findings: &mut Findings) {
    let prefix = id.trim_end_matches(|digit: char| digit.is_ascii_hexdigit());
    if id.strip_prefix(prefix) != Some(digest) {
        findings.error(STALE_ID, pointer, format!("the content gives {prefix}{digest}"));
    }
}

/// Binds the envelope that a member of the content names, if one of its kind was given.
/// It is returned only if it is the one named, since nothing else about another is worth a finding.
pub(super) fn bind_named<'a, T: Record>(
    envelope: Node<'_>,
    member: &str,
    other_name: &str,
    chain: &mut Chain<'a>,
) -> Option<Subject<'a, T>> {
    let named = envelope.get("content")?.get(member).filter(|id| !id.is_null())?;
    let other = chain.optional_where(|other: Subject<'_, T>| other.node().get("artifact_id") == Some(named))?;
    is_named(envelope, member, other.node(), other_name, chain.findings()).then_some(other)
}

/// Checks that a member of the content names `other`, and then that the two are about one candidate.
pub(super) fn is_named(
    envelope: Node<'_>,
    member: &str,
    other: Node<'_>,
    other_name: &str,
    findings: &mut Findings,
) -> bool {
    let pointer = format!("/content/{member}");
    let is_named = envelope.at(&pointer) == other.get("artifact_id");
    let pair = if is_named { ("/content/candidate", "/content/candidate") } else { (pointer.as_str(), "/artifact_id") };
    check_agreement(envelope, other, other_name, &[pair], findings);
    is_named
}
