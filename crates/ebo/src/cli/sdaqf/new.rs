//! `ebo sdaqf new`.

use std::path::PathBuf;

use ebo_contracts::records::sdaqf::{Parallelism, Platform, ProblemScale, ProblemType, Risk};

use super::options::{At, in_any_spelling, named_list};
use super::places::{Base, Project};
use super::results::Destination;
use crate::cli::Outcome;
use crate::sdaqf::drafts::{self, Publication};

pub(super) const EXAMPLE: &str = "Example:\n  ebo sdaqf new ledger --diff-review notes.md";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(subcommand)]
    record: Record,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Subcommand)]
enum Record {
    /// A ledger for the present tree, with a claim for each must requirement
    #[command(after_help = EXAMPLE)]
    Ledger {
        /// The notes of your own review of the whole change, which found nothing wrong
        #[arg(long, value_name = "NOTES")]
        diff_review: PathBuf,
        /// Also claim this requirement of a lower priority; repeatable
        #[arg(long = "requirement", value_name = "ID", value_delimiter = ',')]
        requirements: Vec<String>,
        #[command(flatten)]
        project: Project,
    },
    /// An independent review of the present tree, for the reviewer to complete
    #[command(after_help = "Example:\n  ebo sdaqf new review --reviewer checker --of builder")]
    Review {
        /// Who reviews
        #[arg(long, value_name = "NAME")]
        reviewer: String,
        /// Whose work it is; repeatable
        #[arg(long = "of", value_name = "NAME", required = true)]
        authors: Vec<String>,
        /// As the reviewer: say that you have read every listed file, and found nothing
        #[arg(long)]
        completed: bool,
        #[command(flatten)]
        base: Base,
        #[command(flatten)]
        project: Project,
    },
    /// The project's manifest
    #[command(after_help = "Example:\n  ebo sdaqf new manifest --title 'Slug maker' --platform linux")]
    Manifest {
        /// The project's title [default: the name of its folder]
        #[arg(long)]
        title: Option<String>,
        /// A system that it must run on; repeatable [default: this one]
        #[arg(long = "platform", value_name = "SYSTEM", value_parser = in_any_spelling(Platform::ALL))]
        platforms: Vec<Platform>,
        /// It has a user interface in a browser
        #[arg(long)]
        ui: bool,
        #[command(flatten)]
        project: Project,
    },
    /// The UI record of a project that has no UI
    #[command(after_help = "Example:\n  ebo sdaqf new ui-validation")]
    UiValidation(Project),
    /// A release candidate, for the installation that the ledger records
    #[command(after_help = "Example:\n  ebo sdaqf new release-candidate --license MIT")]
    ReleaseCandidate {
        /// The project's licence, as its packages state it [default: none is chosen]
        #[arg(long, value_name = "SPDX")]
        license: Option<String>,
        /// A further document of the release; repeatable
        #[arg(long = "document", value_name = "PATH")]
        documents: Vec<String>,
        #[command(flatten)]
        project: Project,
    },
    /// The declaration of a publication, with the results of G1 to G4
    #[command(after_help = "Example:\n  ebo sdaqf new publication 1.0.0 --notes CHANGELOG.md")]
    Publication {
        /// The version to be released
        version: String,
        /// The release notes, by their path from the top of the repository
        #[arg(long, value_name = "PATH")]
        notes: String,
        /// The tag that it is to get [default: v and the version]
        #[arg(long)]
        tag: Option<String>,
        /// Anything else that you declare, such as the audience or a policy; repeatable
        #[arg(long = "statement", value_name = "TEXT")]
        statements: Vec<String>,
        #[command(flatten)]
        base: Base,
        #[command(flatten)]
        project: Project,
    },
    /// An account of the work for a handoff, from what the ledger shows
    #[command(after_help = "Example:\n  ebo sdaqf new handoff-input M1 --next 'Handle accents.'")]
    HandoffInput {
        /// The milestone: M and a number
        milestone: String,
        /// What to do next
        #[arg(long, value_name = "TEXT")]
        next: String,
        #[command(flatten)]
        project: Project,
    },
    /// A tool registry
    #[command(after_help = "Example:\n  ebo sdaqf new tool-registry cargo make")]
    ToolRegistry {
        /// Programs beside Git
        programs: Vec<String>,
    },
    /// An agent registry with five usual roles
    #[command(after_help = "Example:\n  ebo sdaqf new agent-registry")]
    AgentRegistry,
    /// A template registry with one template
    #[command(after_help = "Example:\n  ebo sdaqf new template-registry release-notes NEWS.md")]
    TemplateRegistry {
        /// The template's id
        id: String,
        /// The file that it makes
        target: String,
        #[command(flatten)]
        at: At,
    },
    /// A request for roles
    #[command(after_help = "Example:\n  ebo sdaqf new request implementation --risk medium")]
    Request {
        /// The kind of work
        #[arg(value_parser = in_any_spelling(ProblemType::ALL))]
        problem_type: ProblemType,
        /// How large it is
        #[arg(long, default_value = "small", value_parser = in_any_spelling(ProblemScale::ALL))]
        scale: ProblemScale,
        /// How much harm it could do
        #[arg(long, default_value = "low", value_parser = in_any_spelling(Risk::ALL))]
        risk: Risk,
        /// Whether agents work at the same time
        #[arg(long, default_value = "sequential", value_parser = in_any_spelling(Parallelism::ALL))]
        parallelism: Parallelism,
        /// A role to take it on; repeatable [default: the planner chooses]
        #[arg(long = "role", value_name = "ID")]
        roles: Vec<String>,
    },
    /// A plan of who writes where, from the present commit
    #[command(after_help = "Example:\n  ebo sdaqf new worktree-plan builder=src,docs tester=tests")]
    WorktreePlan {
        /// Each writer's role, with the paths that it owns
        #[arg(required = true, value_name = "ROLE=PATH,...", value_parser = named_list)]
        writers: Vec<(String, Vec<String>)>,
        /// The role that merges their work
        #[arg(long, value_name = "ROLE", default_value = "integrator")]
        integrator: String,
        #[command(flatten)]
        project: Project,
    },
    /// An agent's result, for the agent to complete
    #[command(
        after_help = "Example:\n  ebo sdaqf new agent-result builder-1 --role builder --summary 'Slugs are made.'"
    )]
    AgentResult {
        /// The agent
        agent: String,
        /// Its role
        #[arg(long, value_name = "ID")]
        role: String,
        /// What it did
        #[arg(long, value_name = "TEXT")]
        summary: String,
        /// For a reviewer: whose work it reviewed; repeatable
        #[arg(long = "of", value_name = "NAME")]
        reviewed: Vec<String>,
    },
}

pub(super) fn run(Arguments { record, destination }: Arguments) -> Outcome {
    let draft = match record {
        Record::Ledger { diff_review, requirements, project } => {
            drafts::ledger(&project.open()?, diff_review, &requirements)
        }
        Record::Review { reviewer, authors, completed, base, project } => {
            drafts::review(&base.open(&project)?, &reviewer, &authors, completed)
        }
        Record::Manifest { title, platforms, ui, project } => {
            drafts::manifest(&project.open()?, title.as_deref(), &platforms, ui)
        }
        Record::UiValidation(project) => drafts::ui_validation(&project.open()?),
        Record::ReleaseCandidate { license, documents, project } => {
            drafts::release_candidate(&project.open()?, license.as_deref(), &documents)
        }
        Record::Publication { version, notes, tag, statements, base, project } => {
            let declared =
                Publication { version: &version, tag: tag.as_deref(), notes: &notes, statements: &statements };
            drafts::publication(&base.open(&project)?, declared)
        }
        Record::HandoffInput { milestone, next, project } => drafts::handoff_input(&project.open()?, &milestone, &next),
        Record::ToolRegistry { programs } => drafts::tool_registry(&programs),
        Record::AgentRegistry => drafts::agent_registry(),
        Record::TemplateRegistry { id, target, at } => drafts::template_registry(&id, &target, at.clock()),
        Record::Request { problem_type, scale, risk, parallelism, roles } => {
            drafts::request((problem_type, scale, risk, parallelism), &roles)
        }
        Record::WorktreePlan { writers, integrator, project } => {
            drafts::worktree_plan(&project.open()?, &writers, &integrator)
        }
        Record::AgentResult { agent, role, summary, reviewed } => {
            drafts::agent_result(&agent, &role, &summary, &reviewed)
        }
    };
    destination.write(&draft?)
}
