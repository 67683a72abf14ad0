//! Sanitized copies: each leads back to captured evidence, and none passes an original off as clean.

use std::collections::HashMap;

use crate::records::ebo::{EvidenceDescriptor, EvidenceKind};
use crate::rules::{Findings, codes, quoted};

codes! {
    /// A sanitized copy does not lead back to captured evidence: its original is not listed, has another digest, or
    /// is itself a copy of the copy.
    BROKEN_SANITIZED_CHAIN = "broken-sanitized-chain";
    /// A sanitized copy changes what it must keep: the source, kind and authority of its original and, unless it is
    /// shared, the native reference.
    UNFAITHFUL_SANITIZED_COPY = "unfaithful-sanitized-copy";
    /// A sanitized copy has the bytes of something that it was made from or, if it is shared, of any other file.
    /// Nothing was removed, so it may disclose what sanitizing was meant to hide.
    NOTHING_SANITIZED = "nothing-sanitized";
}

pub(super) fn check_copies(evidence: &[EvidenceDescriptor], findings: &mut Findings) {
    let by_id: HashMap<&str, &EvidenceDescriptor> = evidence.iter().map(|file| (file.id.as_str(), file)).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for file in evidence {
        *uses.entry(&file.digest).or_default() += 1;
    }
    let repeats_ancestor = descend(evidence);
    for (i, copy) in evidence.iter().enumerate() {
        let Some(link) = &copy.sanitized_from else { continue };
        let mut error =
            |code, message: String| findings.error(code, format_args!("/evidence/{i}/sanitizedFrom"), message);
        let name = quoted(&link.artifact_id);
        let Some(original) = by_id.get(link.artifact_id.as_str()).filter(|file| file.digest == link.digest) else {
            error(BROKEN_SANITIZED_CHAIN, format!("no evidence is listed as {name} with this digest"));
            continue;
        };
        if let Some(member) = changed_member(original, copy) {
            error(UNFAITHFUL_SANITIZED_COPY, format!("the copy does not keep the {member} of {name}"));
        }
        let shares_bytes = copy.sharing_class.is_shared() && uses.get(copy.digest.as_str()) > Some(&1);
        match repeats_ancestor.get(&i) {
            None => error(BROKEN_SANITIZED_CHAIN, format!("the chain through {name} never reaches captured evidence")),
            Some(true) => error(NOTHING_SANITIZED, "the copy has the bytes of a file that it was made from".into()),
            Some(false) if shares_bytes => error(NOTHING_SANITIZED, "the shared copy has another file's bytes".into()),
            Some(false) => {}
        }
    }
}

fn changed_member(original: &EvidenceDescriptor, copy: &EvidenceDescriptor) -> Option<&'static str> {
    let is_output = (original.kind, copy.kind) == (EvidenceKind::Verifier, EvidenceKind::Diagnostic);
    if copy.source != original.source {
        Some("source")
    } else if copy.kind != original.kind && !is_output {
        Some("kind")
    } else if !copy.sharing_class.is_shared() && copy.native_reference != original.native_reference {
        Some("native reference")
    } else {
        None
    }
}

/// For each file that descends from captured evidence, by position: whether an ancestor has its digest.
///
/// One walk down from the sources, so that a chain of any length costs linear time and no stack.
fn descend(evidence: &[EvidenceDescriptor]) -> HashMap<usize, bool> {
    enum Step<'a> {
        Enter(usize, &'a EvidenceDescriptor),
        Leave(&'a str),
    }
    let mut copies: HashMap<&str, Vec<Step>> = HashMap::new();
    let mut pending = Vec::new();
    for (i, file) in evidence.iter().enumerate() {
        match &file.sanitized_from {
            Some(link) => copies.entry(&link.artifact_id).or_default().push(Step::Enter(i, file)),
            None => pending.push(Step::Enter(i, file)),
        }
    }
    let mut above: HashMap<&str, usize> = HashMap::new();
    let mut repeats = HashMap::new();
    while let Some(step) = pending.pop() {
        match step {
            Step::Enter(i, file) => {
                let count = above.entry(&file.digest).or_default();
                repeats.insert(i, *count > 0);
                *count += 1;
                pending.push(Step::Leave(&file.digest));
                pending.extend(copies.remove(file.id.as_str()).unwrap_or_default());
            }
            Step::Leave(digest) => *above.entry(digest).or_insert(1) -= 1,
        }
    }
    repeats
}
