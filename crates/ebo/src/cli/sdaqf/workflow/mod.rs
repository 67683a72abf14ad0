//! `ebo sdaqf workflow`.

mod arguments;
mod intent;
mod text;

use std::path::PathBuf;

use ebo_contracts::records::sdaqf::OutcomeDisposition;
use ebo_host::shown;
use serde_json::json;

use self::arguments::{Place, StepArguments, TickArguments, reported};
use super::json::{file_name, with_members};
use super::options::{At, Printing};
use crate::cli::values::one_of;
use crate::cli::{Outcome, Verdict};
use crate::sdaqf::workflow::{Scenario, validate};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Start an intent for a task graph, with its ids, digests and links filled in
    #[command(after_help = "Example:
  ebo sdaqf workflow intent .sdaqf/tasks.json --objective 'Verify the tool' --output .sdaqf/intent.json")]
    Intent(intent::IntentArguments),
    /// Check an intent, plan, event, state or outcome by itself
    #[command(after_help = "Example:\n  ebo sdaqf workflow validate workflow/plan.json")]
    Validate {
        /// The record
        record: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
    /// Derive the plan of an intent, and enter it in the store
    #[command(after_help = "Example:\n  ebo sdaqf workflow plan .sdaqf/intent.json")]
    Plan {
        /// The intent
        intent: PathBuf,
        /// The new file for the plan, under workflow/
        #[arg(long, short, value_name = "FILE", default_value = "workflow/plan.json")]
        output: PathBuf,
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        at: At,
    },
    /// Derive a plan again, and say what it takes, what it leaves out and what blocks it
    #[command(after_help = "Example:\n  ebo sdaqf workflow explain")]
    Explain {
        /// The plan [default: the store's latest]
        plan: Option<PathBuf>,
        #[command(flatten)]
        place: Place,
    },
    /// Start a plan with one tick of the scheduler
    #[command(after_help = "Example:\n  ebo sdaqf workflow run")]
    Run {
        /// The plan [default: the store's latest]
        plan: Option<PathBuf>,
        #[command(flatten)]
        tick: TickArguments,
        #[command(flatten)]
        step: StepArguments,
    },
    /// Tick again, or take over what hosts have done since, and decide the gates once all tasks are done
    #[command(after_help = "Example:\n  ebo sdaqf workflow resume --message .sdaqf/result.json")]
    Resume {
        #[command(flatten)]
        from: StateArguments,
        #[command(flatten)]
        tick: TickArguments,
        #[command(flatten)]
        step: StepArguments,
    },
    /// Check every step of a plan, and say where it stands
    #[command(after_help = "Example:\n  ebo sdaqf workflow status")]
    Status {
        #[command(flatten)]
        from: StateArguments,
        #[command(flatten)]
        place: Place,
    },
    /// Finish a step that was cut short, write lost files again, and add a state without a tick
    #[command(after_help = "Example:\n  ebo sdaqf workflow recover")]
    Recover {
        #[command(flatten)]
        from: StateArguments,
        /// An event that must be the plan's latest, or that of the unfinished step; repeatable
        #[arg(long = "event", value_name = "FILE")]
        events: Vec<PathBuf>,
        #[command(flatten)]
        step: StepArguments,
    },
    /// Close a plan for good, with the outcome of its latest state
    #[command(after_help = "Example:\n  ebo sdaqf workflow outcome")]
    Outcome {
        #[command(flatten)]
        from: StateArguments,
        /// The new file for the outcome [default: named after the plan]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        step: StepArguments,
    },
    /// Close a plan for good, because the repository has become another candidate
    #[command(after_help = "Example:\n  ebo sdaqf workflow supersede --successor-intent .sdaqf/intent-2.json")]
    Supersede {
        #[command(flatten)]
        from: StateArguments,
        /// An intent for the repository as it is now
        #[arg(long, value_name = "FILE")]
        successor_intent: PathBuf,
        /// The new file for the outcome [default: named after the plan]
        #[arg(long, value_name = "FILE")]
        output_outcome: Option<PathBuf>,
        #[command(flatten)]
        step: StepArguments,
    },
    /// Say how a closed plan ended, and on whose word each claim rests
    #[command(after_help = "Example:\n  ebo sdaqf workflow report --page .sdaqf/report.html")]
    Report(ReportArguments),
    /// Play a scenario with a plan's inputs, in a folder that is thrown away
    #[command(after_help = "Example:\n  ebo sdaqf workflow simulate --scenario lease-lost")]
    Simulate {
        /// The plan [default: the store's latest]
        plan: Option<PathBuf>,
        /// What happens
        #[arg(long, value_parser = one_of(Scenario::ALL, Scenario::name))]
        scenario: Scenario,
        #[command(flatten)]
        place: Place,
    },
}

#[derive(clap::Args)]
pub(in crate::cli) struct StateArguments {
    /// A state of the plan [default: its latest]
    state: Option<PathBuf>,
    /// The plan [default: the state's, or the store's latest]
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(in crate::cli) struct ReportArguments {
    /// The outcome [default: the plan's]
    outcome: Option<PathBuf>,
    /// The plan's last state
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// The plan [default: the state's, or the store's latest]
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Also write the report as an HTML page, to a new file that Git ignores
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// Exit with 1 unless the plan was completed
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    place: Place,
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Intent(arguments) => intent::run(arguments),
        Command::Validate { record, printing } => reported("validate", printing, || {
            let (kind, id) = validate(&record)?;
            let printed = json!({"artifact_type": kind, "artifact_id": id, "valid": true});
            printing.print(&printed, || format!("{} is a valid {kind}.", shown(&record))).map(|()| Verdict::Yes)
        }),
        Command::Plan { intent, output, place, at } => place.run("plan", |workflow, printing| {
            let plan = workflow.plan(intent, &output, at.clock())?;
            let printed = json!({
                "artifact_id": plan.artifact_id, "output": file_name(&output),
                "side_effect_free_derivation": true, "workflow_epoch_opened": true, "valid": true,
            });
            printing.print(&printed, || text::plan(&plan.content, &output))
        }),
        Command::Explain { plan, place } => place.run("explain", |workflow, printing| {
            let explanation = workflow.explain(plan.as_deref())?;
            printing.print(&explanation, || text::explanation(&explanation.plan.content))
        }),
        Command::Run { plan, tick, step } => {
            step.take("run", (None, plan), |workflow, options| workflow.run(&tick.added_to(options)))
        }
        Command::Resume { from, tick, step } => {
            step.take("resume", (from.state, from.plan), |workflow, options| workflow.resume(&tick.added_to(options)))
        }
        Command::Status { from, place } => place.run("status", |workflow, printing| {
            let status = workflow.status(from.state.as_deref(), from.plan.as_deref())?;
            let printed = with_members(&status, json!({"valid": true, "side_effect_free": true}));
            printing.print(&printed, || text::status(&status))
        }),
        Command::Recover { from, events, step } => {
            step.take("recover", (from.state, from.plan), |workflow, options| workflow.recover(&options, &events))
        }
        Command::Outcome { from, output, step } => {
            step.take("outcome", (from.state, from.plan), |workflow, mut options| {
                options.output_outcome = output;
                workflow.outcome(&options)
            })
        }
        Command::Supersede { from, successor_intent, output_outcome, step } => {
            step.take("supersede", (from.state, from.plan), |workflow, mut options| {
                options.output_outcome = output_outcome;
                workflow.supersede(&options, successor_intent)
            })
        }
        Command::Report(arguments) => report(arguments),
        Command::Simulate { plan, scenario, place } => place.run("simulate", |workflow, printing| {
            let simulation = workflow.simulate(plan.as_deref(), scenario)?;
            let members = json!({
                "project_fixture": null, "project_fixture_root": null, "fixture_bundle_id": null,
                "offline": true, "real_ui_observed": false, "hosted_runtime_used": false,
            });
            printing.print(&with_members(&simulation, members), || text::simulation(&simulation))
        }),
    }
}

fn report(ReportArguments { outcome, state, plan, page, check, place }: ReportArguments) -> Outcome {
    reported("report", place.printing, || {
        let report = place.open()?.report(outcome.as_deref(), state.as_deref(), plan.as_deref())?;
        page.iter().try_for_each(|path| report.write_page(path))?;
        let printed = with_members(&report, json!({"deterministic": true, "side_effect_free": page.is_none()}));
        place.printing.print(&printed, || text::report(&report, page.as_deref()))?;
        Ok((!check || report.disposition == OutcomeDisposition::Completed).into())
    })
}
