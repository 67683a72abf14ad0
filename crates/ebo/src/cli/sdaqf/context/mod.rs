//! `ebo sdaqf context`.

mod new;
mod text;

use std::path::PathBuf;

use ebo_contracts::Record;
use ebo_host::shown;
use serde::Serialize;
use serde_json::json;

use super::json::file_name;
use super::options::Printing;
use crate::Result;
use crate::cli::output::print;
use crate::cli::{Outcome, Verdict};
use crate::sdaqf::context::{self, Made, Roots};
use crate::sdaqf::read;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Start a manifest, query or summary, with its ids and digests filled in
    #[command(
        subcommand,
        after_help = "Example:\n  ebo sdaqf context new manifest spec.md src --output .sdaqf/manifest.json"
    )]
    New(new::Command),
    /// Read a manifest's sources into a graph
    #[command(after_help = "Example:\n  ebo sdaqf context index .sdaqf/manifest.json --output .sdaqf/graph.json")]
    Index {
        /// The manifest
        manifest: PathBuf,
        #[command(flatten)]
        roots: RootOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Choose the nodes that a query asks for, within its budget
    #[command(after_help = "Example:\n  ebo sdaqf context select graph.json query.json --output selection.json")]
    Select {
        /// The graph
        graph: PathBuf,
        /// The query
        query: PathBuf,
        #[command(flatten)]
        output: Output,
    },
    /// Read the selected sources again, and fix what an agent is shown
    #[command(after_help = "Example:\n  ebo sdaqf context snapshot graph.json selection.json --output snapshot.json")]
    Snapshot {
        /// The graph
        graph: PathBuf,
        /// A selection from it
        selection: PathBuf,
        #[command(flatten)]
        roots: RootOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Print a snapshot's texts, each under its place and authority
    #[command(after_help = "Example:\n  ebo sdaqf context show snapshot.json")]
    Show {
        /// The snapshot
        snapshot: PathBuf,
    },
    /// Keep only the texts of a snapshot
    #[command(after_help = "Example:\n  ebo sdaqf context compact snapshot.json --output compaction.json")]
    Compact {
        /// The snapshot
        snapshot: PathBuf,
        /// A host's summary of it, whose id is recorded
        #[arg(long, value_name = "FILE")]
        host_summary_proposal: Option<PathBuf>,
        #[command(flatten)]
        roots: RootOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Measure a snapshot: its size, repeats and contradictions
    #[command(after_help = "Example:\n  ebo sdaqf context quality selection.json snapshot.json --output quality.json")]
    Quality {
        /// The selection
        selection: PathBuf,
        /// Its snapshot
        snapshot: PathBuf,
        #[command(flatten)]
        output: Output,
    },
    /// List what one snapshot has and another lacks
    #[command(after_help = "Example:\n  ebo sdaqf context compare snapshot-1.json snapshot-2.json")]
    Compare {
        /// The earlier snapshot
        base: PathBuf,
        /// The later snapshot
        current: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
    /// Check a context record of any type, by itself
    #[command(after_help = "Example:\n  ebo sdaqf context validate graph.json")]
    Validate {
        /// The record
        file: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
}

#[derive(clap::Args)]
pub(in crate::cli) struct RootOptions {
    /// The top of the Git working tree
    #[arg(long, value_name = "DIR", default_value = ".")]
    repository_root: PathBuf,
    /// The owner's private folder, if a source lies in it
    #[arg(long, value_name = "DIR")]
    owner_root: Option<PathBuf>,
}

impl From<RootOptions> for Roots {
    fn from(options: RootOptions) -> Self {
        let mut roots = Self::new(options.repository_root);
        roots.owner = options.owner_root;
        roots
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct Output {
    /// The .json file to write, where Git ignores it; it must not exist yet
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    printing: Printing,
}

impl Output {
    /// Makes and writes a record, and prints its id or what `describe` says of it.
    fn write<T: Record + Serialize>(
        &self,
        make: impl FnOnce() -> Result<Made<T>>,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<()> {
        context::check_output(&self.output)?;
        let made = make()?;
        made.write(&self.output)?;
        let (record, name) = (made.record(), file_name(&self.output));
        let identity = made.identity();
        let value =
            json!({"artifact_type": identity.artifact_type, "artifact_id": identity.artifact_id, "output": name});
        self.printing.print(&value, || format!("Wrote {}: {}", shown(&self.output), describe(record)))
    }
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::New(command) => new::run(command)?,
        Command::Index { manifest, roots, output } => {
            let manifest = read(&manifest)?;
            output.write(|| context::index(&manifest, &roots.into()), |graph| text::graph(&manifest, graph))?;
        }
        Command::Select { graph, query, output } => {
            let (graph, query) = (read(&graph)?, read(&query)?);
            output.write(|| context::select(&graph, &query), |it| text::selection(&graph, it))?;
        }
        Command::Snapshot { graph, selection, roots, output } => {
            let (graph, selection) = (read(&graph)?, read(&selection)?);
            output.write(|| context::snapshot(&graph, &selection, &roots.into()), |it| text::snapshot(&graph, it))?;
        }
        Command::Show { snapshot } => print(text::sources(&*read(&snapshot)?))?,
        Command::Compact { snapshot, host_summary_proposal, roots, output } => {
            let (snapshot, summary) = (read(&snapshot)?, host_summary_proposal.as_deref().map(read).transpose()?);
            output.write(|| context::compact(&snapshot, summary.as_ref(), &roots.into()), text::compaction)?;
        }
        Command::Quality { selection, snapshot, output } => {
            output.write(|| context::quality(&read(&selection)?, &read(&snapshot)?), text::quality)?;
        }
        Command::Compare { base, current, printing } => {
            let (base, current) = (read(&base)?, read(&current)?);
            let changes = context::compare(&base, &current);
            printing.print(&changes, || text::changes(&base, &current, &changes))?;
        }
        Command::Validate { file, printing } => {
            let it = context::validate(&file)?;
            let value = json!({"artifact_type": it.artifact_type, "artifact_id": it.artifact_id, "valid": true});
            printing
                .print(&value, || format!("{} is a valid {}: {}", shown(&file), it.artifact_type, it.artifact_id))?;
        }
    }
    Ok(Verdict::Yes)
}
