//! `ebo events`.

use std::path::PathBuf;

use ebo_contracts::__private::{printable, quoted};
use ebo_contracts::records::ebo::{ActorKind, EventFamily};
use serde_json::{Value, json};

use crate::cli::output::{Format, Stdout, warn};
use crate::cli::values::one_of;
use crate::cli::{Outcome, Verdict};
use crate::evidence::Evidence;
use crate::output::json_line;
use crate::transcript::{EventFilter, EventRow, list_events};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The folder of a captured or imported run
    bundle: PathBuf,
    /// Show the native record behind this event
    #[arg(conflicts_with = "Filters")]
    event: Option<String>,
    /// The most characters in an excerpt
    #[arg(long, value_name = "N", default_value_t = 80)]
    width: usize,
    /// A table, or a JSON object on each line with what a citation needs
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten, next_help_heading = "Filters")]
    filters: Filters,
}

#[derive(clap::Args)]
struct Filters {
    /// Only events of these families
    #[arg(long, value_delimiter = ',', value_parser = one_of(EventFamily::ALL, EventFamily::as_str))]
    family: Vec<EventFamily>,
    /// Only events of these actors
    #[arg(long, value_delimiter = ',', value_parser = one_of(ActorKind::ALL, ActorKind::as_str))]
    actor: Vec<ActorKind>,
    /// Only calls and results of these tools, in any case
    #[arg(long, value_delimiter = ',')]
    tool: Vec<String>,
    /// Only events whose record says that something failed or was declined
    #[arg(long)]
    failed: bool,
    /// Only events whose content has this text, in any case
    #[arg(long, value_name = "TEXT")]
    contains: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let evidence = Evidence::open(&arguments.bundle)?;
    let mut stdout = Stdout::new();
    match &arguments.event {
        Some(id) => show(&evidence, id, arguments.format, &mut stdout)?,
        None => list(&evidence, arguments, &mut stdout)?,
    }
    stdout.finish()?;
    Ok(Verdict::Yes)
}

fn show(evidence: &Evidence, id: &str, format: Format, stdout: &mut Stdout) -> Result<()> {
    let event = evidence.event(id).ok_or_else(|| {
        Error::refused(format!("the run has no event {}; without an id, `ebo events` lists them", quoted(id)))
    })?;
    let reference = &event.source.native_reference;
    let record = evidence.record(reference)?.document().to_value();
    match format {
        Format::Json => {
            stdout.line(json_line(&json!({ "event": event, "place": evidence.place(reference), "record": record })))
        }
        Format::Text => format!("{record:#}").lines().try_for_each(|line| stdout.line(printable(line))),
    }
}

fn list(evidence: &Evidence, arguments: &Arguments, stdout: &mut Stdout) -> Result<()> {
    let Filters { family, actor, tool, failed, contains } = &arguments.filters;
    let (families, actors, tools, contains) = (family.clone(), actor.clone(), tool.clone(), contains.clone());
    let kept = list_events(evidence, &EventFilter { families, actors, tools, failed: *failed, contains })?;
    if kept.is_empty() {
        warn(format_args!("none of the run's {} events is selected", evidence.events().len()));
    }
    let widths = kept.iter().map(cells).fold([0; 5], |widths, cells| {
        // One odd name must not push every line off the screen.
        std::array::from_fn(|column| widths[column].max(cells[column].chars().count().min(48)))
    });
    for row in &kept {
        let excerpt = evidence.excerpt(row.event, arguments.width)?;
        match arguments.format {
            Format::Json => stdout.line(json_line(&row_json(row, &excerpt)))?,
            Format::Text => {
                let padded = cells(row).into_iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
                stdout.line(format!("{}{}", padded.collect::<String>(), printable(&excerpt)).trim_end())?;
            }
        }
    }
    Ok(())
}

fn cells(row: &EventRow) -> [String; 5] {
    let event = row.event;
    let kind = format!("{}/{}", event.family, event.phase);
    [&event.id, &kind, event.actor.kind.as_str(), row.tool.as_deref().unwrap_or("-"), row.status.unwrap_or("-")]
        .map(|cell| printable(cell).into_owned())
}

fn row_json(row: &EventRow, excerpt: &str) -> Value {
    json!({
        "eventId": row.event.id,
        "nativeReference": row.event.source.native_reference,
        "family": row.event.family,
        "phase": row.event.phase,
        "actor": row.event.actor.kind,
        "time": row.event.native_time.known(),
        "tool": row.tool,
        "status": row.status,
        "excerpt": excerpt,
    })
}
