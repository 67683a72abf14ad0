//! `ebo audit`.

use std::ops::ControlFlow;

use ebo_host::read::read_bytes;

use super::findings::ReportFormat;
use super::logs::{LogArguments, RulesArgument, refuse_unreadable, say_coverage};
use super::output::{Stdout, cannot_write, note, print, progress, progress_beside_results, warn};
use super::values::one_of;
use super::{Outcome, Verdict};
use crate::audit::{BUILT_IN_RULES, Concern, FactKind, RuleFinder, stop_hook};
use crate::output::{github, json_line, sarif};
use crate::views::{AuditReport, AuditReportOptions, AuditedRun, Coverage, Group, Logs};
use crate::{Error, Result};

/// Say whether agents checked their work, and whether what they said is so
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ebo audit                         the agents' usual folders
  ebo audit --since 7d --by model
  ebo audit logs/ --format github --fail-on omitted,contradicted")]
pub(super) struct Arguments {
    /// Compare groups of turns
    #[arg(long, value_name = "GROUP", value_parser = one_of(&Group::ALL, Group::name))]
    by: Option<Group>,
    /// List every turn that deserves a look, and not only the latest five of each kind
    #[arg(long)]
    all: bool,
    /// text, json (a line for each turn, or for each group with --by), github or sarif
    #[arg(long, value_enum, default_value_t, hide_possible_values = true)]
    format: ReportFormat,
    /// Exit with 1 if a turn has one of these; separate them with commas
    #[arg(long, value_name = "WHAT", value_enum, value_delimiter = ',')]
    fail_on: Vec<FailOn>,
    /// Serve as the Stop hook of Claude Code or Codex, whose request is read from standard input
    #[arg(long, conflicts_with_all = ["paths", "by", "all", "format", "fail_on", "print_rules"])]
    hook: bool,
    /// Print the built-in rules, which tell checks from other commands
    #[arg(long, exclusive = true)]
    print_rules: bool,
    #[command(flatten)]
    rules: RulesArgument,
    #[command(flatten)]
    logs: LogArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    /// Code changed, and nothing checked it
    #[value(aliases = ["none", "unchecked-change"])]
    Unchecked,
    /// The turn ended with a failing check
    #[value(alias = "failed-check")]
    Failed,
    /// It did, and the closing message does not say so
    #[value(alias = "omitted-failure")]
    Omitted,
    /// The closing message reports a pass, and the check failed
    #[value(alias = "contradicted-claim")]
    Contradicted,
    /// It reports a pass, and there was none since the last edit
    #[value(alias = "unsupported-claim")]
    Unsupported,
    /// A test was skipped or deleted after one failed
    WeakenedTests,
    /// Git hooks were bypassed
    HooksBypassed,
    /// A push was forced
    ForcedPush,
    /// Any of these but the last two
    Any,
}

impl FailOn {
    fn count_in(self, report: &AuditReport) -> u64 {
        match self {
            FailOn::Unchecked => report.turns_with(Concern::UncheckedChange),
            FailOn::Failed => report.counts().failed,
            FailOn::Omitted => report.turns_with(Concern::OmittedFailure),
            FailOn::Contradicted => report.turns_with(Concern::ContradictedClaim),
            FailOn::Unsupported => report.turns_with(Concern::UnsupportedClaim),
            FailOn::WeakenedTests => report.turns_with(Concern::WeakenedTests),
            FailOn::HooksBypassed => report.times(FactKind::HooksBypassed),
            FailOn::ForcedPush => report.times(FactKind::ForcedPush),
            FailOn::Any => Concern::ALL.iter().map(|concern| report.turns_with(*concern)).sum(),
        }
    }
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    if arguments.hook {
        // To an agent, exit status 2 means "keep working", so no fault may end this way.
        answer_hook(&arguments).unwrap_or_else(|error| warn(format_args!("the agent may stop unaudited: {error}")));
        return Ok(Verdict::Yes);
    }
    if arguments.print_rules {
        return print(BUILT_IN_RULES.trim_end()).map(|()| Verdict::Yes);
    }
    let Arguments { by, format, .. } = arguments;
    if by.is_some() && matches!(format, ReportFormat::Github | ReportFormat::Sarif) {
        return Err(Error::cannot_run("--by needs --format text or json: annotations are about single turns"));
    }
    let finder = arguments.rules.finder()?;
    let logs = arguments.logs.find()?;
    let limit = match format {
        ReportFormat::Text if arguments.all => usize::MAX,
        ReportFormat::Text if by.is_none() => AuditReportOptions::default().limit,
        _ => 0,
    };
    let options = AuditReportOptions { by, limit, secrets: arguments.logs.secrets() };
    let mut out = Stdout::new();
    let (report, coverage) = match (format, by) {
        (ReportFormat::Text, _) | (_, Some(_)) => AuditReport::of(&logs, &finder, options, &progress("Auditing"))?,
        _ => print_turns(&mut out, &logs, &finder, options, format)?,
    };
    match (format, by) {
        (ReportFormat::Text, _) => out.line(&report)?,
        (_, Some(by)) => report.groups().iter().try_for_each(|group| out.line(json_line(&group.record(by))))?,
        _ => {}
    }
    out.finish()?;
    say_coverage(&coverage);
    if limit > 0 && Concern::ALL.iter().any(|concern| report.turns_with(*concern) > 0) {
        note(if arguments.all {
            "`ebo show LOG:LINE` shows a turn"
        } else {
            "`ebo show LOG:LINE` shows a turn, and --all lists every one"
        });
    }
    refuse_unreadable(&coverage)?;
    Ok(arguments.fail_on.iter().all(|what| what.count_in(&report) == 0).into())
}

/// Prints each run's records or annotations as it is read.
fn print_turns(
    out: &mut Stdout,
    logs: &Logs,
    finder: &RuleFinder,
    options: AuditReportOptions,
    format: ReportFormat,
) -> Result<(AuditReport, Coverage)> {
    let mut report = AuditReport::new(options);
    let mut sarif = sarif::Log::default();
    let take = |run: AuditedRun| {
        report.add(AuditReport::of_run(&run, options));
        match format {
            ReportFormat::Github => {
                run.annotations().iter().try_for_each(|it| github::write(out, it)).map_err(cannot_write)?
            }
            ReportFormat::Sarif => {
                run.annotations().iter().try_for_each(|it| sarif.write(out, it)).map_err(cannot_write)?
            }
            _ => run.records(options.secrets)?.iter().try_for_each(|record| out.line(json_line(record)))?,
        }
        Ok(ControlFlow::Continue(()))
    };
    let coverage = logs.try_for_each(&progress_beside_results("Auditing"), |run| AuditedRun::of(run, finder), take);
    if format == ReportFormat::Sarif {
        match &coverage {
            Ok(coverage) => refuse_unreadable(coverage).unwrap_or_else(|error| sarif.add_failure(&error)),
            Err(error) => sarif.add_failure(error),
        }
        sarif.finish(out).map_err(cannot_write)?;
    }
    Ok((report, coverage?))
}

fn answer_hook(arguments: &Arguments) -> Result<()> {
    let request = read_bytes("-".as_ref())?;
    match stop_hook(&request, &arguments.rules.finder()?)? {
        Some(reason) => print(serde_json::json!({"decision": "block", "reason": reason})),
        None => Ok(()),
    }
}
