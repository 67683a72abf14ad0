//! `ebo show`.

use std::fmt::Write;
use std::io::IsTerminal;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use ebo_contracts::__private::counted;
use ebo_host::shown;

use super::logs::{LogArguments, RulesArgument, refuse_unreadable, say_coverage};
use super::output::{Stdout, note, progress_beside_results};
use super::{Outcome, Verdict};
use crate::audit::RuleFinder;
use crate::views::{Coverage, Ink, Line, Page, Passage, Run, Story, Tone};
use crate::{Clock, Error, Result};

const AFTER_HELP: &str = "Examples:
  ebo show                          the latest run in the agents' usual folders
  ebo show session.jsonl --turn 3
  ebo show session.jsonl:412        the step on that line, whole
  ebo show session.jsonl --html session.html";

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Tell a run as a story: prompts, messages, commands with their results, and edits as diffs
    #[command(after_help = AFTER_HELP)]
    Show(Arguments),
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Only this turn of one run, or these: 3, 3-5, 3-
    #[arg(long, value_name = "N", value_parser = turn_numbers)]
    turn: Option<RangeInclusive<usize>>,
    /// Only the step on this line of one log, and those near it; the same as PATH:LINE
    #[arg(long, value_name = "N", conflicts_with = "turn", value_parser = clap::value_parser!(u64).range(1..))]
    line: Option<u64>,
    /// How many steps to show on each side of a line's step
    #[arg(short = 'C', long, value_name = "N", default_value_t = Story::default().context)]
    context: usize,
    /// Only the run that was last active. With no path and no choice of runs, this is the default
    #[arg(long)]
    last: bool,
    /// Shorten nothing, and show reasoning and subagents' steps
    #[arg(long)]
    full: bool,
    /// Write one offline page to this file, or to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    html: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesArgument,
    #[command(flatten)]
    logs: LogArguments,
}

fn turn_numbers(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(usize::MAX) } else { last.parse() };
    match (first.parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a number from 1, or a range such as 3-5"),
    }
}

pub(super) fn run(Command::Show(mut arguments): Command) -> Outcome {
    take_line_from_path(&mut arguments)?;
    let mut stdout = Stdout::new();
    let coverage = match &arguments.html {
        Some(file) => write_page(&arguments, file, &mut stdout)?,
        None => print_story(&arguments, &mut stdout)?,
    };
    stdout.finish()?;
    // Each run has said for itself what its log lacks.
    say_coverage(&Coverage { gaps: Default::default(), ..coverage.clone() });
    refuse_unreadable(&coverage)?;
    Ok(Verdict::Yes)
}

/// `log.jsonl:412`, as `audit` and `search` print a place.
fn take_line_from_path(arguments: &mut Arguments) -> Result<()> {
    let place = |path: &Path| {
        let (file, line) = path.to_str().filter(|_| !path.exists())?.trim_end_matches(':').rsplit_once(':')?;
        Some((PathBuf::from(file), line.parse().ok()?))
    };
    if let Some((file, line)) = arguments.logs.paths.iter().find_map(|path| place(path)) {
        if arguments.logs.paths.len() > 1 || arguments.line.is_some() || arguments.turn.is_some() {
            return Err(Error::cannot_run("give PATH:LINE alone, with no other path, --line or --turn"));
        }
        (arguments.logs.paths, arguments.line) = (vec![file], Some(line));
    }
    Ok(())
}

fn print_story(arguments: &Arguments, stdout: &mut Stdout) -> Result<Coverage> {
    let (secrets, width) = (arguments.logs.secrets(), Stdout::width().unwrap_or(usize::MAX));
    let story = Story { secrets, is_full: arguments.full, context: arguments.context, width };
    let (has_colour, mut is_first) = (Stdout::has_colour(), true);
    for_each_passage(arguments, |passage| {
        if !std::mem::take(&mut is_first) {
            stdout.line("\n")?;
        }
        for line in story.lines(passage)? {
            if has_colour { stdout.line(coloured(&line)) } else { stdout.line(line) }?;
        }
        stdout.go_on()
    })
}

fn write_page(arguments: &Arguments, file: &Path, stdout: &mut Stdout) -> Result<Coverage> {
    let is_stdout = file == Path::new("-");
    if is_stdout && std::io::stdout().is_terminal() {
        return Err(Error::cannot_run("name a file for the page: --html run.html"));
    } else if !is_stdout {
        Page::check_destination(file)?;
    }
    let mut page = Page::default();
    (page.secrets, page.is_full) = (arguments.logs.secrets(), arguments.full);
    let coverage = for_each_passage(arguments, |passage| page.add(passage).map(ControlFlow::Continue))?;
    if is_stdout {
        stdout.bytes(page.html()?.as_bytes())?;
    } else {
        page.write(file)?;
        stdout.line(format_args!("Wrote {}", shown(file)))?;
    }
    Ok(coverage)
}

fn for_each_passage(
    arguments: &Arguments,
    mut take: impl FnMut(&Passage) -> Result<ControlFlow<()>>,
) -> Result<Coverage> {
    let rules = arguments.rules.finder()?;
    let is_bare = arguments.logs.paths.is_empty() && arguments.logs.choice.choice(Clock::System)?.is_all();
    let is_last = arguments.last || is_bare;
    let (logs, progress) = (arguments.logs.find()?, progress_beside_results("Reading"));
    let coverage = if is_last || arguments.turn.is_some() || arguments.line.is_some() {
        let (latest, coverage) = logs.latest(&progress);
        drop(progress);
        let runs = counted(coverage.runs, "run");
        if coverage.runs > 1 && !is_last {
            return Err(Error::cannot_run(format!("there are {runs}: name one log, or give --session or --last")));
        } else if coverage.runs > 1 {
            note(format_args!("this is the latest of {runs}; `ebo table runs` lists them"));
        }
        if let Some(run) = latest {
            _ = take(&narrowed(arguments, run, &rules)?)?;
        }
        coverage
    } else {
        logs.try_for_each(&progress, |run| Passage::new(run, &rules), |passage| take(&passage))?
    };
    if coverage.runs == 0 {
        say_coverage(&coverage);
        return Err(Error::cannot_run("there is no run to show"));
    }
    Ok(coverage)
}

fn narrowed(arguments: &Arguments, run: Run, rules: &RuleFinder) -> Result<Passage> {
    let file = arguments.logs.paths.first().unwrap_or(&run.transcript.path).clone();
    let passage = Passage::new(run, rules)?;
    match (&arguments.turn, arguments.line) {
        (Some(numbers), _) => passage.turns(numbers),
        (_, Some(line)) => passage.line(&file, line),
        _ => Ok(passage),
    }
}

fn coloured(line: &Line) -> String {
    let faint = Style::new().dimmed();
    let ink = match line.ink {
        Ink::Heading => Style::new().bold(),
        Ink::Plain => Style::new(),
        Ink::Faint => faint,
        Ink::Prompt => AnsiColor::Blue.on_default().bold(),
        Ink::Call => AnsiColor::Cyan.on_default(),
        Ink::Added => AnsiColor::Green.on_default(),
        Ink::Removed => AnsiColor::Red.on_default(),
    };
    let mut text = format!("{faint}{}{faint:#}{ink}{}{ink:#}", line.margin, line.text);
    for mark in &line.marks {
        let colour = match mark.tone {
            Tone::Good => AnsiColor::Green,
            Tone::Bad => AnsiColor::Red,
            Tone::Mixed => AnsiColor::Yellow,
            Tone::Accent => AnsiColor::Magenta,
        };
        let style = colour.on_default().bold();
        _ = write!(text, "  {style}[{}]{style:#}", mark.label);
    }
    text
}
