//! `ebo search`.

use std::fmt::Write;
use std::ops::ControlFlow;

use anstyle::{AnsiColor, Style};
use ebo_contracts::__private::{counted, printable};
use ebo_host::shown;
use serde_json::json;

use super::Outcome;
use super::logs::{LogArguments, as_cannot_run, refuse_unreadable, say_coverage};
use super::output::{Format, Stdout, note, progress_beside_results};
use super::values::one_of;
use crate::Error;
use crate::output::json_line;
use crate::views::{Hit, Part, Pattern, Run, RunName, Search, Secrets};

const AFTER_HELP: &str = "Examples:
  ebo search 'git push.*--force' --in command
  ebo search -e --no-verify logs --since 7d

Exit status, as grep's: 0 something matched, 1 nothing did, 2 could not run.";

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Find text in the prompts, messages, commands, output and edits of agents' logs
    #[command(after_help = AFTER_HELP)]
    Search(Arguments),
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A regular expression, matched against each line of a step's text
    #[arg(required_unless_present = "regexp")]
    pattern: Option<std::ffi::OsString>,
    /// A pattern, which may start with a dash; may be repeated. All other words are then paths
    #[arg(short = 'e', long, value_name = "PATTERN", allow_hyphen_values = true)]
    regexp: Vec<String>,
    /// Only these parts of steps [default: all]
    #[arg(long = "in", value_name = "PART", value_parser = one_of(&Part::ALL, Part::name), value_delimiter = ',')]
    parts: Vec<Part>,
    /// Take upper and lower case as alike
    #[arg(short, long)]
    ignore_case: bool,
    /// Take the pattern as plain text
    #[arg(short = 'F', long)]
    fixed_strings: bool,
    /// Match whole words only
    #[arg(short, long)]
    word_regexp: bool,
    /// Print only the runs that match, each with its number of hits
    #[arg(short, long, group = "brief")]
    count: bool,
    /// Print only the paths of the runs that match
    #[arg(short = 'l', long, group = "brief")]
    files_with_matches: bool,
    /// Print nothing, and stop at the first hit
    #[arg(short, long, group = "brief")]
    quiet: bool,
    /// Hits under their runs, or a JSON line for each
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    logs: LogArguments,
}

pub(super) fn run(Command::Search(mut arguments): Command) -> Outcome {
    let mut any_of = std::mem::take(&mut arguments.regexp);
    match arguments.pattern.take() {
        Some(pattern) if any_of.is_empty() => {
            any_of.push(pattern.into_string().map_err(|_| Error::cannot_run("the pattern is not UTF-8"))?);
        }
        Some(path) => arguments.logs.paths.insert(0, path.into()),
        None => {}
    }
    let Arguments { fixed_strings: is_fixed, ignore_case: ignores_case, word_regexp: is_words, .. } = arguments;
    let pattern = Pattern { any_of, is_fixed, ignores_case, is_words };
    let search = Search::new(&pattern, &arguments.parts, arguments.logs.secrets())?;
    let has_colour = Stdout::has_colour();

    let (mut stdout, mut hits) = (Stdout::new(), 0);
    let coverage = arguments.logs.find()?.try_for_each(
        &progress_beside_results("Searching"),
        |run| {
            search
                .hits(&run)
                .map_err(as_cannot_run)
                .map(|hits| (hits.len(), listing(&arguments, &run, &hits, has_colour)))
        },
        |(count, listing)| {
            hits += count;
            stdout.bytes(listing.as_bytes())?;
            Ok(if arguments.quiet && hits > 0 { ControlFlow::Break(()) } else { stdout.go_on()? })
        },
    )?;
    stdout.finish()?;
    if arguments.quiet && hits > 0 {
        return Ok(true.into());
    }
    say_coverage(&coverage);
    if hits == 0 && !arguments.quiet {
        note(format_args!("no match in {}", counted(coverage.runs, "run")));
    }
    refuse_unreadable(&coverage)?;
    Ok((hits > 0).into())
}

/// What is printed for one run.
fn listing(arguments: &Arguments, run: &Run, hits: &[Hit], has_colour: bool) -> String {
    if hits.is_empty() || arguments.quiet {
        return String::new();
    }
    let (transcript, secrets) = (&run.transcript, arguments.logs.secrets());
    let name = RunName::of(transcript, secrets);
    let path = transcript.path.to_string_lossy();
    match arguments.format {
        Format::Json if arguments.count || arguments.files_with_matches => {
            format!("{}\n", json_line(&json!({"file": path, "run": name.to_string(), "hits": hits.len()})))
        }
        Format::Json => hits.iter().map(|hit| json_hit(run, &name, hit, secrets) + "\n").collect(),
        Format::Text if arguments.files_with_matches => format!("{}\n", shown(&transcript.path)),
        Format::Text if arguments.count => format!("{}:{}: {name}\n", shown(&transcript.path), hits.len()),
        Format::Text => text(&name, hits, has_colour),
    }
}

fn json_hit(run: &Run, name: &RunName, hit: &Hit, secrets: Secrets) -> String {
    let transcript = &run.transcript;
    json_line(&json!({
        "file": hit.file.to_string_lossy(),
        "line": hit.line,
        "in": hit.part.name(),
        "text": hit.text,
        "run": name.to_string(),
        "session": transcript.session.as_deref().map(|id| secrets.apply(id)),
        "turn": transcript.turns.get(hit.step.turn).map(|turn| turn.number),
        "step": hit.step.step + 1,
    }))
}

fn text(name: &RunName, hits: &[Hit], has_colour: bool) -> String {
    let [heading, place, found] =
        [Style::new().bold(), AnsiColor::Magenta.on_default(), AnsiColor::Red.on_default().bold()]
            .map(|style| if has_colour { style } else { Style::new() });
    let safe = |text: &str| printable(&text.replace('\t', " ")).into_owned();
    let mut listing = format!("{heading}{name}{heading:#}\n");
    for hit in hits {
        _ = write!(listing, "{place}{}:{}{place:#}: {}: ", shown(&hit.file), hit.line, hit.part.name());
        let mut done = 0;
        for range in &hit.matches {
            _ = write!(
                listing,
                "{}{found}{}{found:#}",
                safe(&hit.text[done..range.start]),
                safe(&hit.text[range.clone()])
            );
            done = range.end;
        }
        _ = writeln!(listing, "{}", safe(&hit.text[done..]));
    }
    listing + "\n"
}
