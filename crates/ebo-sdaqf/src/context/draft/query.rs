//! A query and a host's summary, which name nodes by the places of their sources.

use ebo_contracts::__private::compute::sdaqf::values::sorted;
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::{
    ContextBudget, ContextEdgeType as Edge, ContextGraph, ContextHostSummaryProposal,
    ContextHostSummaryProposalContent, ContextNode, ContextQuery, ContextQueryContent, ContextSnapshot, Sensitivity,
    SummaryClaim,
};
use ebo_host::Result;
use jiff::Timestamp;

use super::place::Place;
use crate::context::envelope::{Made, made};

/// What a query asks for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// Words to look for in titles, labels, paths and texts.
    pub terms: Vec<String>,
    /// Ids to look for, such as that of a requirement.
    pub identifiers: Vec<String>,
    /// [Places](super) that must be selected.
    pub required: Vec<String>,
    /// Places from which edges are followed.
    pub seeds: Vec<String>,
    /// The types of the edges that are followed.
    pub edge_types: Vec<Edge>,
    /// The highest sensitivity that the agent may be shown.
    pub clearance: Sensitivity,
    /// The most that may be selected, in bytes of canonical JSON.
    pub budget_bytes: u64,
    /// The time at which sources must be valid.
    pub as_of: Timestamp,
}

impl Question {
    /// The budget, unless another is chosen.
    pub const BUDGET_BYTES: u64 = 128 * 1024;

    /// Asks for what is required, following every type of edge, and for nothing of the owner's.
    pub fn new(as_of: Timestamp) -> Self {
        use Edge::{Contradicts, DependsOn, DerivedFrom, Implements, References, Supersedes, Verifies};
        let (terms, identifiers, required, seeds) = Default::default();
        let edge_types = vec![Contradicts, DependsOn, DerivedFrom, Implements, References, Supersedes, Verifies];
        let (clearance, budget_bytes) = (Sensitivity::RepositoryPrivate, Self::BUDGET_BYTES);
        Self { terms, identifiers, required, seeds, edge_types, clearance, budget_bytes, as_of }
    }
}

/// Makes a query of a graph. Only its bytes are limited: the other bounds are the widest that SDAQF allows.
///
/// # Errors
///
/// Refused if no node lies at one of the places, or if a term or the budget is past SDAQF's limits.
pub fn query(graph: &Valid<ContextGraph>, question: &Question) -> Result<Made<ContextQuery>> {
    let ids = |places: &[String]| {
        nodes_at(places, &graph.content.nodes).map(|nodes| sorted(nodes.iter().map(|it| &it.node_id)))
    };
    let mut edge_types = question.edge_types.clone();
    edge_types.sort_by_key(|edge_type| edge_type.as_str());
    edge_types.dedup();
    made(ContextQueryContent::new(
        graph.content.candidate.clone(),
        &graph.artifact_id,
        format!("{:.0}", question.as_of),
        question.clearance,
        ids(&question.required)?,
        ids(&question.seeds)?,
        sorted(&question.identifiers),
        sorted(&question.terms),
        edge_types,
        ContextBudget::new(question.budget_bytes, 4096, 16_384, 8),
    ))
}

/// Makes a host's summary of a snapshot, from claims and the [places](super) that each rests on.
///
/// # Errors
///
/// Refused if no node of the snapshot lies at one of the places.
pub fn summary(
    snapshot: &Valid<ContextSnapshot>,
    claims: &[(String, Vec<String>)],
) -> Result<Made<ContextHostSummaryProposal>> {
    let claims = claims.iter().map(|(claim, places)| {
        let nodes = nodes_at(places, &snapshot.content.nodes)?;
        let (ids, digests) = (nodes.iter().map(|it| &it.node_id), nodes.iter().map(|it| &it.text_sha256));
        Ok(SummaryClaim::new(claim, sorted(ids), sorted(digests)))
    });
    let claims = claims.collect::<Result<_>>()?;
    made(ContextHostSummaryProposalContent::new(&snapshot.artifact_id, snapshot.content.sensitivity, claims))
}

fn nodes_at<'a>(places: &[String], nodes: &'a [ContextNode]) -> Result<Vec<&'a ContextNode>> {
    let found = places.iter().map(|place| Place::find(place, nodes, |node| &node.locator));
    Ok(found.collect::<Result<Vec<_>>>()?.concat())
}
