//! `ebo sdaqf evidence` and `ebo sdaqf install`.

use std::path::PathBuf;

use ebo_contracts::__private::counted;
use ebo_contracts::records::sdaqf::{ClaimEvidenceLedger, EvidenceAddition, EvidenceStatus, EvidenceType};
use ebo_host::shown;
use serde_json::json;

use super::options::{Printing, in_any_spelling};
use super::places::{Project, TimeLimit};
use super::results::print_recorded;
use crate::cli::{Outcome, Verdict};
use crate::logged_check::LoggedCheck;
use crate::sdaqf::evidence::{Attachment, Entry, Installation, Recorder};
use crate::{Error, sdaqf};

pub(super) const EXAMPLE: &str = "Example:\n  ebo sdaqf evidence run -- cargo test";
pub(super) const INSTALL_EXAMPLE: &str = "Example:
  ebo sdaqf install --run '{target}/bin/slug --help' -- cargo install --locked --path . --root '{target}'";

/// All but the last, `UNVERIFIED`, which can neither pass nor fail.
const TYPES_WITH_A_RESULT: &[EvidenceType] = EvidenceType::ALL.split_at(EvidenceType::ALL.len() - 1).0;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Run a check, and record its result, its output and the candidate in the ledger
    #[command(after_help = EXAMPLE)]
    Run(Run),
    /// Add evidence to a ledger: a file of notes, a check from an agent's log, or a whole record
    #[command(after_help = "Examples:
  ebo sdaqf evidence add --from-file notes.md --type manual-review --claim C-1
  ebo sdaqf evidence add --from-log session.jsonl
  ebo sdaqf evidence add ledger.json addition.json")]
    Add(Add),
    /// Check a ledger by itself, without Git or its artifacts
    #[command(after_help = "Example:\n  ebo sdaqf evidence validate .sdaqf/ledger.json")]
    Validate(Validate),
}

#[derive(clap::Args)]
pub(in crate::cli) struct Run {
    /// The check, with its arguments; no shell reads them
    #[arg(last = true, required = true)]
    command: Vec<String>,
    /// The ledger [default: .sdaqf/ledger.json]
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
    #[command(flatten)]
    entry: EntryOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    project: Project,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Add {
    /// The ledger to update [default: .sdaqf/ledger.json]
    ledger: Option<PathBuf>,
    /// A whole record of evidence, about the same candidate as the ledger
    #[arg(required_unless_present_any = ["from_file", "from_log"], conflicts_with_all = ["from_file", "from_log", "EntryOptions"])]
    addition: Option<PathBuf>,
    /// The notes of a review or the report of a measurement, which is copied
    #[arg(long, value_name = "FILE", requires = "type_")]
    from_file: Option<PathBuf>,
    /// The file reports a failure
    #[arg(long, requires = "from_file")]
    failed: bool,
    /// An agent's log, whose last check is taken if the log shows that it ran on this commit
    #[arg(long, value_name = "LOG", conflicts_with_all = ["from_file", "type_"])]
    from_log: Option<PathBuf>,
    /// Take the check on this line of the log, as `ebo audit` cites it
    #[arg(long, value_name = "NUMBER", requires = "from_log")]
    line: Option<u64>,
    #[command(flatten)]
    entry: EntryOptions,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    project: Project,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Validate {
    /// The ledger
    ledger: PathBuf,
    #[command(flatten)]
    printing: Printing,
}

#[derive(clap::Args)]
struct EntryOptions {
    /// The kind of evidence [default: test]
    #[arg(long = "type", value_name = "TYPE", value_parser = in_any_spelling(TYPES_WITH_A_RESULT))]
    type_: Option<EvidenceType>,
    /// A claim or requirement that it bears on; repeatable [default: all]
    #[arg(long = "claim", value_name = "ID", value_delimiter = ',')]
    claims: Vec<String>,
    /// Its id, such as EV-TESTS [default: made from its type, command and claims]
    #[arg(long)]
    id: Option<String>,
    /// Take the place of a failure with the same id
    #[arg(long)]
    replace: bool,
}

impl EntryOptions {
    fn entry(self) -> Entry {
        let mut entry = Entry::default();
        entry.type_ = self.type_.unwrap_or(entry.type_);
        (entry.id, entry.claims, entry.replaces_failure) = (self.id, self.claims, self.replace);
        entry
    }
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Run(Run { command, ledger, entry, limit, printing, project }) => {
            let workspace = project.open()?;
            let recorder = Recorder::open(&workspace, ledger.as_deref())?;
            print_recorded(
                &limit.run(|running| recorder.run(&entry.entry(), &command, &project.root, running))?,
                printing,
            )
        }
        Command::Add(add) => add.run(),
        Command::Validate(Validate { ledger: path, printing }) => {
            print_counts(&*sdaqf::read(&path)?, &format!("{} is valid, and has", shown(&path)), printing)
        }
    }
}

impl Add {
    fn run(self) -> Outcome {
        if let (Some(path), Some(addition)) = (&self.ledger, &self.addition) {
            let addition = sdaqf::read::<EvidenceAddition>(addition)?;
            let opening = format!("Added {} to {}, which now has", addition.evidence_id, shown(path));
            return print_counts(&*sdaqf::add_evidence(path, &addition)?, &opening, self.printing);
        }
        let workspace = self.project.open()?;
        let recorder = Recorder::open(&workspace, self.ledger.as_deref())?;
        let status = if self.failed { EvidenceStatus::Fail } else { EvidenceStatus::Pass };
        let recorded = match self.from_log {
            Some(log) => LoggedCheck::find(log, self.line)?.record(&recorder, self.entry.entry())?,
            None => recorder
                .attach(&self.entry.entry(), &Attachment::of_file(status, self.from_file.unwrap_or_default())?)?,
        };
        print_recorded(&recorded, self.printing).map(|_| Verdict::Yes)
    }
}

fn print_counts(ledger: &ClaimEvidenceLedger, opening: &str, printing: Printing) -> Outcome {
    let (claims, evidence) = (ledger.claims.len(), ledger.evidence.len());
    let counts =
        json!({ "schema_version": "1.0", "baseline_id": ledger.baseline_id, "claims": claims, "evidence": evidence });
    printing
        .print(&counts, || format!("{opening} {} for {}.", counted(evidence, "record"), counted(claims, "claim")))?;
    Ok(Verdict::Yes)
}

#[derive(clap::Args)]
pub(in crate::cli) struct Install {
    /// What installs the project into {target}; it runs in {source}, a fresh copy of the published files
    #[arg(last = true, required = true)]
    command: Vec<String>,
    /// What shows that the installed program works; it runs in {target}. Quotes group its words, and no shell reads it
    #[arg(long, value_name = "COMMAND")]
    run: String,
    /// The new folder to install into
    #[arg(long, value_name = "DIR", default_value = ".sdaqf/install")]
    target: String,
    /// Remove the two folders of an earlier installation first
    #[arg(long)]
    replace: bool,
    /// The ledger [default: .sdaqf/ledger.json]
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    project: Project,
}

pub(super) fn install(Install { command, run, target, replace, ledger, limit, printing, project }: Install) -> Outcome {
    let run = shlex::split(&run).filter(|words| !words.is_empty());
    let run = run.ok_or_else(|| Error::cannot_run("--run is empty, or has a quotation mark that is not closed"))?;
    let (installation, workspace) = (Installation { target, install: command, run, replace }, project.open()?);
    let recorder = Recorder::open(&workspace, ledger.as_deref())?;
    print_recorded(&limit.run(|running| recorder.install(&installation, running))?, printing)
}
