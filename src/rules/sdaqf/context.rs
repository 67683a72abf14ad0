//! The context envelopes: their ids, and those of the sources, nodes and edges in them.

use super::envelope::{self, bind_named, check_address};
use super::form::{Form, MIB};
use super::references::check_pinned_files;
use crate::json::Node;
use crate::json::sdaqf::{digest_of_members, sha256};
use crate::records::sdaqf::*;
use crate::rules::{Chain, Findings, Rules, Subject};

const SMALL: Form = Form::PLAIN.up_to(MIB).with_values(250_000).verbatim(&["text"]);
const LARGE: Form = SMALL.up_to(16 * MIB);

impl Rules for ContextManifest {
    fn alone(manifest: Subject<Self>, findings: &mut Findings) {
        envelope::check(manifest.document(), SMALL, findings);
        check_item_ids(manifest.node(), "sources", "source_id", &[], findings);
    }

    fn linked(manifest: Subject<Self>, chain: &mut Chain) {
        check_pinned_files(manifest.node(), &[], chain);
    }
}

impl Rules for ContextGraph {
    fn alone(graph: Subject<Self>, findings: &mut Findings) {
        envelope::check(graph.document(), LARGE, findings);
        check_nodes_and_edges(graph.node(), &graph.content.nodes, findings);
    }

    fn linked(graph: Subject<Self>, chain: &mut Chain) {
        bind_named::<ContextManifest>(graph.node(), "manifest_id", "manifest", chain);
        check_pinned_files(graph.node(), &[], chain);
    }
}

impl Rules for ContextQuery {
    fn alone(query: Subject<Self>, findings: &mut Findings) {
        envelope::check(query.document(), SMALL, findings);
    }

    fn linked(query: Subject<Self>, chain: &mut Chain) {
        bind_named::<ContextGraph>(query.node(), "graph_id", "graph", chain);
    }
}

impl Rules for ContextSelection {
    fn alone(selection: Subject<Self>, findings: &mut Findings) {
        envelope::check(selection.document(), LARGE, findings);
        if let Some(query) = selection.node().at("/content/query") {
            let digest = digest_of_members(query, |_| true);
            check_address(&selection.content.query_id, &digest, "/content/query_id", findings);
        }
    }

    fn linked(selection: Subject<Self>, chain: &mut Chain) {
        bind_named::<ContextGraph>(selection.node(), "graph_id", "graph", chain);
        bind_named::<ContextQuery>(selection.node(), "query_id", "query", chain);
    }
}

impl Rules for ContextSnapshot {
    fn alone(snapshot: Subject<Self>, findings: &mut Findings) {
        envelope::check(snapshot.document(), LARGE, findings);
        check_nodes_and_edges(snapshot.node(), &snapshot.content.nodes, findings);
    }

    fn linked(snapshot: Subject<Self>, chain: &mut Chain) {
        bind_named::<ContextGraph>(snapshot.node(), "graph_id", "graph", chain);
        bind_named::<ContextQuery>(snapshot.node(), "query_id", "query", chain);
        bind_named::<ContextSelection>(snapshot.node(), "selection_id", "selection", chain);
        check_pinned_files(snapshot.node(), &[], chain);
    }
}

impl Rules for ContextCompaction {
    fn alone(compaction: Subject<Self>, findings: &mut Findings) {
        envelope::check(compaction.document(), LARGE, findings);
        let texts = compaction.content.extracts.iter().map(|extract| (&extract.text, &extract.text_sha256));
        check_texts(texts, "extracts", findings);
    }

    fn linked(compaction: Subject<Self>, chain: &mut Chain) {
        bind_named::<ContextSnapshot>(compaction.node(), "snapshot_id", "snapshot", chain);
        bind_named::<ContextHostSummaryProposal>(compaction.node(), "host_summary_proposal_id", "summary", chain);
    }
}

impl Rules for ContextHostSummaryProposal {
    fn alone(summary: Subject<Self>, findings: &mut Findings) {
        envelope::check(summary.document(), SMALL, findings);
    }

    fn linked(summary: Subject<Self>, chain: &mut Chain) {
        bind_named::<ContextSnapshot>(summary.node(), "snapshot_id", "snapshot", chain);
    }
}

impl Rules for ContextQualityReport {
    fn alone(report: Subject<Self>, findings: &mut Findings) {
        envelope::check(report.document(), LARGE, findings);
    }

    fn linked(report: Subject<Self>, chain: &mut Chain) {
        bind_named::<ContextSnapshot>(report.node(), "snapshot_id", "snapshot", chain);
    }
}

fn check_nodes_and_edges(envelope: Node<'_>, nodes: &[ContextNode], findings: &mut Findings) {
    check_texts(nodes.iter().map(|node| (&node.text, &node.text_sha256)), "nodes", findings);
    check_item_ids(envelope, "nodes", "source_id", &["node_id", "text", "text_sha256"], findings);
    check_item_ids(envelope, "nodes", "node_id", &[], findings);
    check_item_ids(envelope, "edges", "edge_id", &[], findings);
}

fn check_texts<'a>(texts: impl Iterator<Item = (&'a String, &'a String)>, list: &str, findings: &mut Findings) {
    for (index, (text, stated)) in texts.enumerate() {
        check_address(stated, &sha256(text.as_bytes()), format_args!("/content/{list}/{index}/text_sha256"), findings);
    }
}

/// In each item of a list, the member `id` is the address of the other members, less those `left_out`.
fn check_item_ids(envelope: Node<'_>, list: &str, id: &str, left_out: &[&str], findings: &mut Findings) {
    let items = envelope.get("content").and_then(|content| content.get(list));
    for (index, item) in items.into_iter().flat_map(Node::items).enumerate() {
        let digest = digest_of_members(item, |name| name != id && !left_out.contains(&name));
        let stated = item.get(id).and_then(Node::as_str).unwrap_or_default();
        check_address(stated, &digest, format_args!("/content/{list}/{index}/{id}"), findings);
    }
}
