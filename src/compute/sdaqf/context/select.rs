//! Which nodes of a graph a query selects within its budget, and why each of the others is left out.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::graph::{contradiction_ids, highest_sensitivity};
use super::links::Links;
use super::words::Words;
use super::{Refusal, cost, place, walk};
use crate::compute::sdaqf::envelope::Envelope;
use crate::compute::sdaqf::values::instant;
use crate::records::sdaqf::{
    ContextBudget, ContextFreshness, ContextGraph, ContextGraphContent, ContextNode, ContextQuery, ContextQueryContent,
    ContextSelectionContent, ExcludedNode, SelectedNode, SelectionRank,
};

pub(super) const REQUIRED: &str = "required-reference";
pub(crate) const CLOSURE_UNAVAILABLE: &str = "contradiction-closure-unavailable";
const CLOSURE: &str = "contradiction-closure";
/// The most details that an exclusion can hold.
const MAX_DETAILS: usize = 16;

/// Whether a source may still be used at a time.
pub fn is_current(freshness: &ContextFreshness, as_of: &str) -> bool {
    let period = freshness.observed_at.as_deref().zip(freshness.valid_until.as_deref());
    period.is_none_or(|(from, until)| (instant(from)..=instant(until)).contains(&instant(as_of)))
}

/// A query is about this graph, and names only its nodes.
pub(crate) fn check_query(graph: &ContextGraph, query: &ContextQueryContent) -> Result<(), Refusal> {
    if query.graph_id != graph.artifact_id || query.candidate != graph.content.candidate {
        return Err(Refusal("the query is about another graph or candidate".to_owned()));
    }
    let known: foldhash::HashSet<_> = graph.content.nodes.iter().map(|node| &node.node_id).collect();
    let unknown = query.required_node_ids.iter().chain(&query.seed_node_ids).find(|id| !known.contains(id));
    unknown.map_or(Ok(()), |id| Err(Refusal(format!("the query names {id}, which is no node of the graph"))))
}

/// Applies a query to a graph.
pub fn select(graph: &ContextGraph, query: &ContextQueryContent) -> Result<ContextSelectionContent, Refusal> {
    check_query(graph, query)?;
    let (nodes, links) = (&graph.content.nodes, Links::new(&graph.content));
    let mut retrievals = retrieve(nodes, &links, query)?;
    let mut chosen = Selected::new(&graph.content, &links, &query.budget);
    let core: Vec<_> = (0..nodes.len()).filter(|node| retrievals[*node].is_core()).collect();
    chosen.add(&core).map_err(|bound| {
        Refusal(format!("the required context and what contradicts it pass the query's {}", bound.member))
    })?;

    let mut order: Vec<_> = (0..nodes.len()).filter(|node| retrievals[*node].left_out.is_none()).collect();
    order.sort_by_key(|node| retrievals[*node].order(*node));
    for node in order {
        let group = links.group(node);
        if chosen.cost_of_node[node].is_some() {
            continue;
        }
        let withheld =
            group.iter().map(|member| &nodes[*member]).filter(|member| why_withheld(member, query).is_some());
        let withheld: Vec<_> = withheld.take(MAX_DETAILS).map(|member| member.node_id.clone()).collect();
        if !withheld.is_empty() {
            retrievals[node].left_out = Some((CLOSURE_UNAVAILABLE, withheld));
        } else if let Err(bound) = chosen.add(group) {
            retrievals[node].left_out = Some((bound.reason, Vec::new()));
        } else {
            for member in group.iter().filter(|member| **member != node) {
                retrievals[*member].rank.phase = retrievals[node].rank.phase;
                retrievals[*member].reasons.insert(CLOSURE);
            }
        }
    }
    Ok(chosen.into_selection(retrievals, query))
}

/// What the query makes of one node.
struct Retrieval {
    reasons: BTreeSet<&'static str>,
    rank: SelectionRank,
    /// Why it is left out, with details, unless another member of its group brings it in.
    left_out: Option<(&'static str, Vec<String>)>,
}

impl Retrieval {
    fn is_core(&self) -> bool {
        self.left_out.is_none() && self.rank.phase == 0
    }

    /// Nodes are tried in this order. A graph's nodes are in the order of their ids.
    fn order(&self, position: usize) -> impl Ord + use<> {
        let it = &self.rank;
        (it.phase, it.authority_rank, it.graph_distance, Reverse(it.lexical_score), it.sensitivity_rank, position)
    }
}

/// Why the query may not be shown a node.
fn why_withheld(node: &ContextNode, query: &ContextQueryContent) -> Option<&'static str> {
    if node.sensitivity > query.clearance {
        Some("sensitivity-clearance")
    } else {
        (!is_current(&node.freshness, &query.as_of)).then_some("stale")
    }
}

fn retrieve(nodes: &[ContextNode], links: &Links, query: &ContextQueryContent) -> Result<Vec<Retrieval>, Refusal> {
    let lists = |ids: &[String], node: &ContextNode| ids.binary_search(&node.node_id).is_ok();
    let is_required = |node: &ContextNode| node.required || lists(&query.required_node_ids, node);
    let mut is_core = vec![false; nodes.len()];
    for (position, node) in nodes.iter().enumerate() {
        if is_required(node) && !is_core[position] {
            links.group(position).iter().for_each(|member| is_core[*member] = true);
        }
    }
    let withheld: Vec<_> = nodes.iter().map(|node| why_withheld(node, query)).collect();
    if let Some((node, why)) = (0..nodes.len()).find_map(|at| Some((&nodes[at], withheld[at].filter(|_| is_core[at])?)))
    {
        let place = place(&node.locator);
        return Err(Refusal(format!("{place} is required, or contradicts what is, but cannot be shown ({why})")));
    }
    let is_start = |at: usize| is_core[at] || withheld[at].is_none() && lists(&query.seed_node_ids, &nodes[at]);
    let distances = walk::distances(links, (0..nodes.len()).map(is_start), query)?;
    let words = Words::of(&query.terms);
    let retrieval = |(at, node): (usize, &ContextNode)| {
        let score = words.score(node);
        let tests = [
            (0, REQUIRED, is_required(node)),
            (0, CLOSURE, is_core[at] && !is_required(node)),
            (1, "graph", distances[at].is_some() && !is_core[at]),
            (2, "identifier", node.identifiers.iter().any(|it| query.identifiers.binary_search(it).is_ok())),
            (3, "lexical", score > 0),
        ];
        let passed = || tests.iter().filter(|(.., passes)| *passes);
        let phase = passed().map(|(phase, ..)| *phase).next();
        let (authority, sensitivity) = (node.authority as u64, node.sensitivity as u64);
        let distance = distances[at].unwrap_or(0);
        Retrieval {
            reasons: passed().map(|(_, reason, _)| *reason).collect(),
            rank: SelectionRank::new(phase.unwrap_or(0), authority, distance, score, sensitivity, &node.node_id),
            left_out: withheld[at].or(phase.is_none().then_some("not-retrieved")).map(|reason| (reason, Vec::new())),
        }
    };
    Ok(nodes.iter().enumerate().map(retrieval).collect())
}

/// A bound of the query that some nodes would pass.
struct Bound {
    reason: &'static str,
    member: &'static str,
}

/// The nodes that have been selected so far, and the edges between them.
struct Selected<'a> {
    graph: &'a ContextGraphContent,
    links: &'a Links<'a>,
    budget: &'a ContextBudget,
    cost_of_node: Vec<Option<u64>>,
    edges: BTreeSet<usize>,
    nodes: u64,
    edge_bytes: u64,
    bytes: u64,
    /// By its first member, each group that did not fit: it never will, and need not be measured for every member.
    over_bytes: BTreeSet<usize>,
}

impl<'a> Selected<'a> {
    fn new(graph: &'a ContextGraphContent, links: &'a Links<'a>, budget: &'a ContextBudget) -> Self {
        let (cost_of_node, edges, over_bytes) = (vec![None; graph.nodes.len()], BTreeSet::new(), BTreeSet::new());
        Self { graph, links, budget, cost_of_node, edges, nodes: 0, edge_bytes: 0, bytes: 0, over_bytes }
    }

    /// Takes all of the nodes, which ascend, or none.
    fn add(&mut self, nodes: &[usize]) -> Result<(), Bound> {
        const BYTES: Bound = Bound { reason: "byte-budget", member: "budget_bytes" };
        if self.nodes + nodes.len() as u64 > self.budget.max_nodes {
            return Err(Bound { reason: "node-budget", member: "max_nodes" });
        }
        let links = nodes.iter().flat_map(|node| self.links.of(*node));
        let induced = links.filter(|it| {
            self.cost_of_node[it.other_end].is_some() || it.is_outgoing && nodes.binary_search(&it.other_end).is_ok()
        });
        let edges: Vec<_> = induced.map(|link| link.edge).collect();
        if (self.edges.len() + edges.len()) as u64 > self.budget.max_edges {
            return Err(Bound { reason: "edge-budget", member: "max_edges" });
        }
        if nodes.first().is_some_and(|first| self.over_bytes.contains(first)) {
            return Err(BYTES);
        }
        let costs: Vec<_> = nodes.iter().map(|node| cost(&self.graph.nodes[*node])).collect();
        let edge_bytes: u64 = edges.iter().map(|edge| cost(&self.graph.edges[*edge])).sum();
        let bytes = self.bytes + costs.iter().sum::<u64>() + edge_bytes;
        if bytes > self.budget.budget_bytes {
            self.over_bytes.extend(nodes.first());
            return Err(BYTES);
        }
        nodes.iter().zip(costs).for_each(|(node, cost)| self.cost_of_node[*node] = Some(cost));
        self.edges.extend(edges);
        (self.nodes, self.edge_bytes, self.bytes) =
            (self.nodes + nodes.len() as u64, self.edge_bytes + edge_bytes, bytes);
        Ok(())
    }

    fn into_selection(self, retrievals: Vec<Retrieval>, query: &ContextQueryContent) -> ContextSelectionContent {
        let (mut selected, mut excluded, mut shown) = (Vec::new(), Vec::new(), Vec::new());
        for ((node, retrieval), cost) in self.graph.nodes.iter().zip(retrievals).zip(self.cost_of_node) {
            if let Some(cost) = cost {
                let reasons = retrieval.reasons.into_iter().map(str::to_owned).collect();
                selected.push(SelectedNode::new(&node.node_id, reasons, retrieval.rank, cost));
                shown.push(node);
            } else if let Some((reason, details)) = retrieval.left_out {
                excluded.push(ExcludedNode::new(&node.node_id, reason, details));
            }
        }
        let edges = || self.edges.iter().map(|edge| &self.graph.edges[*edge]);
        ContextSelectionContent {
            candidate: query.candidate.clone(),
            graph_id: query.graph_id.clone(),
            query_id: ContextQuery::of(query.clone()).artifact_id,
            query: query.clone(),
            as_of: query.as_of.clone(),
            sensitivity: highest_sensitivity(shown),
            selected,
            excluded,
            selected_edge_ids: edges().map(|edge| edge.edge_id.clone()).collect(),
            unresolved_contradiction_ids: contradiction_ids(edges()),
            edge_cost_bytes: self.edge_bytes,
            used_bytes: self.bytes,
            budget_bytes: self.budget.budget_bytes,
            traversal_truncated: false,
        }
    }
}
