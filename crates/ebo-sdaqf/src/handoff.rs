//! Handoffs: what one session tells the next, bound to the state of the repository. The prompt is never run.
//!
//! ```no_run
//! use ebo_sdaqf::{Checkout, handoff, read};
//!
//! let (baseline, ledger) = (read(".sdaqf/baseline.json".as_ref())?, read(".sdaqf/ledger.json".as_ref())?);
//! let checkout = Checkout::observe(".", "spec.md")?;
//! println!("{}", handoff::resume(".sdaqf/handoff.json", &baseline, &ledger, &checkout)?.next_prompt);
//! # Ok::<(), ebo_host::Error>(())
//! ```

use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::handoff::{has_own_prompt, next_prompt};
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::{
    AutomatedHandoff, ClaimEvidenceLedger, HandoffCheckout, HandoffInput, RequirementBaseline, WorktreeCleanliness,
};
use ebo_host::{Error, Result, shown, store};

use crate::Checkout;
use crate::files::{STATE_FOLDER, read_strictly, require_json_name, seal};
use crate::gate::{require_current_ledger, require_same_specification, unless};

/// SDAQF's contract has no other name for the folder.
const PRIMARY_FOLDER: &str = "repo/";

/// Writes a handoff to a new file below `.sdaqf`.
///
/// # Errors
///
/// Refused if the ledger is not about this baseline and checkout, lacks evidence that the input names, or the prompt
/// would have over 8,000 characters.
pub fn create(
    input: &Valid<HandoffInput>,
    output: impl AsRef<Path>,
    baseline: &Valid<RequirementBaseline>,
    ledger: &Valid<ClaimEvidenceLedger>,
    checkout: &Checkout,
) -> Result<Valid<AutomatedHandoff>> {
    let (output, input, candidate) = (output.as_ref(), input.clone().into_inner(), checkout.candidate());
    require_in_state_folder(output, checkout)?;
    require_evidence(&input.evidence_ids, baseline, ledger, checkout)?;
    let mut handoff = AutomatedHandoff::new(
        input.milestone,
        input.status,
        git_state(checkout),
        &baseline.baseline_id,
        &candidate.source_spec_sha256,
        &candidate.repository_digest,
        input.completed,
        input.incomplete,
        input.evidence_ids,
        input.open_decisions,
        input.known_problems,
        input.recommended_next,
        PRIMARY_FOLDER,
        input.approval_stops,
        input.next_prompt_context,
        "",
    );
    handoff.next_prompt = next_prompt(&handoff);
    let (handoff, text) = seal(&handoff).map_err(|error| error.context("the handoff could not be resumed"))?;
    store::refuse_existing(output)?;
    store::write_new(output, text.as_bytes())?;
    Ok(handoff)
}

/// Reads a handoff, if it is still true.
///
/// # Errors
///
/// Refused if the branch, commit, files, baseline or evidence have changed, or its prompt was edited.
pub fn resume(
    path: impl AsRef<Path>,
    baseline: &Valid<RequirementBaseline>,
    ledger: &Valid<ClaimEvidenceLedger>,
    checkout: &Checkout,
) -> Result<Valid<AutomatedHandoff>> {
    let (path, candidate, git) = (path.as_ref(), checkout.candidate(), git_state(checkout));
    require_in_state_folder(path, checkout)?;
    let mut handoff = read_strictly::<AutomatedHandoff>(path)?.into_inner();
    let conditions = [
        (handoff.git.branch == git.branch, "the branch is another"),
        (handoff.git.head == git.head, "the commit is another"),
        (handoff.git.worktree == git.worktree, "whether everything is committed has changed"),
        (handoff.repository_digest == candidate.repository_digest, "the files have changed"),
        (handoff.baseline_id == baseline.baseline_id, "the baseline is another"),
        (handoff.source_spec_sha256 == candidate.source_spec_sha256, "the specification has changed"),
        (has_own_prompt(&handoff), "its prompt is not the one that its other members give"),
    ];
    let faults: Vec<_> = unless(conditions).collect();
    if !faults.is_empty() {
        return Err(Error::refused(format!("{} cannot be resumed: {}", shown(path), faults.join("; "))));
    }
    require_evidence(&handoff.evidence_ids, baseline, ledger, checkout)?;
    PRIMARY_FOLDER.clone_into(&mut handoff.primary_folder);
    Ok(Valid::new(handoff)?)
}

fn git_state(checkout: &Checkout) -> HandoffCheckout {
    let worktree = if checkout.is_clean() { WorktreeCleanliness::Clean } else { WorktreeCleanliness::Dirty };
    HandoffCheckout::new(checkout.branch(), &checkout.candidate().git_head, worktree)
}

fn require_evidence(
    ids: &[String],
    baseline: &RequirementBaseline,
    ledger: &ClaimEvidenceLedger,
    checkout: &Checkout,
) -> Result<()> {
    require_same_specification(baseline, checkout)?;
    require_current_ledger(baseline, ledger, checkout)?;
    let missing = ids.iter().find(|id| !ledger.evidence.iter().any(|evidence| evidence.evidence_id == **id));
    missing.map_or(Ok(()), |id| Err(Error::refused(format!("the handoff names {id}, which the ledger does not have"))))
}

fn require_in_state_folder(path: &Path, checkout: &Checkout) -> Result<()> {
    require_json_name(path)?;
    // The root has no link in it, so a linked `.sdaqf` resolves to somewhere else.
    let state = checkout.root().join(STATE_FOLDER);
    if store::folder_of(path).canonicalize().is_ok_and(|folder| folder.is_dir() && folder.starts_with(state)) {
        return Ok(());
    }
    Err(Error::refused(format!("{} is not in a folder that exists in the repository's .sdaqf", shown(path))))
}
