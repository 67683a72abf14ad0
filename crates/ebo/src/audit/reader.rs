//! Turns the steps of a transcript into the history of its edits and checks.

use super::history::{Act, Doubt, Event, Position, has_failing_test};
use super::paths::{Project, file_name, is_test_file, resolve};
use super::results::{Ending, from_later_output};
use super::rules::Rules;
use super::shell_edits::{FileChange, How};
use super::summaries::{Signs, lines_of, without_colours};
use super::verdict::FactKind;
use super::weakened_tests;
use super::word_list::is_among;
use crate::logs::calls::UNKNOWN_TOOL;
use crate::transcript::{Change, Delegation, Edit, NoticeKind, Outcome, Step, StepKind, Text, Tool, Transcript};

/// How many edited files are remembered, to tell whether a command touches one.
const MAX_EDITED_FILES: usize = 64;

pub(super) struct Reader<'a> {
    pub transcript: &'a Transcript,
    pub rules: &'a Rules,
    pub project: Project<'a>,
    pub events: Vec<Event>,
    pub at: Position,
    /// The code files that this turn has edited.
    pub edited: Vec<String>,
    /// While the changes are in Git's stash, checks say nothing about them.
    pub is_stashed: bool,
    /// Checks with no result yet: the file that their output goes to, and their index in `events`.
    pub awaited: Vec<(String, usize)>,
}

impl<'a> Reader<'a> {
    pub fn new(transcript: &'a Transcript, rules: &'a Rules) -> Self {
        let project = Project::new(transcript.project.as_deref(), rules.globs());
        let (events, edited, awaited) = Default::default();
        Reader {
            transcript,
            rules,
            project,
            events,
            at: Position { turn: 0, step: 0 },
            edited,
            is_stashed: false,
            awaited,
        }
    }

    pub fn begin_turn(&mut self) {
        self.edited.clear();
        self.is_stashed = false;
    }

    pub fn push(&mut self, act: Act) {
        self.events.push(Event { at: self.at, act });
    }

    /// Ends the steps of one call. A script of Codex can run commands that it does not spell out.
    pub fn end_call(&mut self, steps: &[Step]) {
        let Some(Step { kind: StepKind::Tool(script), call: Some(call), .. }) = steps.first() else { return };
        let shown = steps.iter().filter(|step| matches!(step.kind, StepKind::Command(_))).count();
        let calls = |source: &str| source.matches("exec_command(").count() + source.matches("shell_command(").count();
        if call.tool == "exec" && script.arguments.read().is_ok_and(|source| calls(&source) > shown) {
            self.push(Act::Doubt(Doubt::LostCall));
        }
    }

    /// Reads any step but a command.
    pub fn other_step(&mut self, step: &Step) {
        let has_happened = match step.outcome() {
            Some(Outcome::Succeeded | Outcome::Unknown) => true,
            Some(Outcome::Pending) => !self.transcript.records_results,
            _ => false,
        };
        match &step.kind {
            StepKind::Edit(edit) if has_happened => self.edit(edit),
            StepKind::Tool(_) if step.call.as_ref().is_some_and(|call| call.tool == UNKNOWN_TOOL) => {
                self.push(Act::Doubt(Doubt::LostCall))
            }
            StepKind::Tool(tool) if has_happened => self.tool(step.call.as_ref().map_or("", |call| &call.tool), tool),
            StepKind::Subagent(it) if it.subagent.is_none() && step.outcome() != Some(Outcome::Refused) => {
                self.missing_subagent(it)
            }
            StepKind::Notice(it) if matches!(it.kind, NoticeKind::Hook | NoticeKind::PersonCommand) => {
                let text = it.text.read().unwrap_or_default().replace(['<', '>'], "\n");
                if !self.rules.signs(&lines_of(&text)).summarized().is_empty() {
                    self.push(Act::Doubt(Doubt::OutsideCheck));
                }
            }
            _ => {}
        }
    }

    fn edit(&mut self, edit: &Edit) {
        let path = resolve(edit.cwd.as_deref().or(self.transcript.project.as_deref()), &edit.path);
        if !self.project.is_code(&path) {
            return;
        }
        let how = match edit.change {
            Change::Write(_) => How::Written,
            Change::Delete => How::Deleted,
            _ => How::Changed,
        };
        let may_hold_tests = is_test_file(&path) || path.ends_with(".rs");
        if how == How::Changed && may_hold_tests && has_failing_test(&self.events) {
            let fact = edit.diff().ok().and_then(|diff| weakened_tests::of_diff(&path, &diff));
            fact.into_iter().for_each(|fact| self.push(Act::Fact(fact)));
        }
        self.change(FileChange { path, how });
    }

    pub fn change(&mut self, change: FileChange) {
        if change.how == How::Deleted {
            let is_failing = is_test_file(&change.path) && has_failing_test(&self.events);
            let was_scratch = self.forget_if_scratch(&change.path);
            if is_failing && !(was_scratch && is_throwaway(&change.path)) {
                self.push(Act::Fact(FactKind::TestDeleted));
            } else if was_scratch {
                return;
            }
        }
        if !self.edited.contains(&change.path) {
            self.edited.truncate(MAX_EDITED_FILES - 1);
            self.edited.insert(0, change.path.clone());
        }
        self.push(Act::Edit(change));
    }

    /// A file that one turn both wrote and deleted leaves no change behind.
    fn forget_if_scratch(&mut self, path: &str) -> bool {
        let turn = self.at.turn;
        let change_of = |event: &Event| match &event.act {
            Act::Edit(change) if event.at.turn == turn && change.path == path => Some(change.how),
            _ => None,
        };
        let start = self.events.partition_point(|event| event.at.turn < turn);
        let is_scratch = self.events.iter().skip(start).find_map(change_of) == Some(How::Written);
        if is_scratch {
            self.events.retain(|event| change_of(event).is_none());
            self.awaited.clear();
        }
        is_scratch
    }

    fn tool(&mut self, name: &str, tool: &Tool) {
        if !self.awaited.is_empty()
            && let Ok(arguments) = tool.arguments.read()
        {
            self.read_awaited(&arguments, tool.result.as_ref());
        }
        let lower = name.to_ascii_lowercase();
        let has_word = |list: &str| lower.split(['_', '-', '.']).any(|word| is_among(word, list));
        if has_word("browser playwright puppeteer chrome preview simulator") {
            self.push(Act::Exercise);
        } else if has_word("test tests build lint typecheck diagnostics getdiagnostics execute executecode repl") {
            self.push(Act::Doubt(Doubt::Command(name.to_owned())));
        }
    }

    /// Settles the checks whose file of output a later step names and prints.
    pub fn read_awaited(&mut self, request: &str, output: Option<&Text>) {
        let named: Vec<_> =
            self.awaited.iter().filter(|(file, _)| request.contains(file.as_str())).map(|it| it.1).collect();
        let Some(Ok(output)) = output.filter(|_| !named.is_empty()).map(Text::read) else { return };
        let signs = self.signs_in_file(&output);
        for index in named {
            if let Some(Event { act: Act::Check(run), .. }) = self.events.get_mut(index)
                && run.ending != Ending::Failed
            {
                from_later_output(run, &signs);
            }
        }
    }

    fn signs_in_file(&self, output: &str) -> Signs {
        let output = without_colours(output);
        // A tool that reads a file numbers its lines.
        fn unnumbered(line: &str) -> &str {
            line.split_once(['→', '\t'])
                .filter(|(number, _)| number.parse::<u64>().is_ok())
                .map_or(line, |it| it.1.trim())
        }
        self.rules.signs(&lines_of(&output).into_iter().map(unnumbered).collect::<Vec<_>>())
    }

    fn missing_subagent(&mut self, delegation: &Delegation) {
        let description = delegation.description.as_deref().unwrap_or_default().to_lowercase();
        let first_word = description.split_whitespace().next().unwrap_or_default();
        let may_edit =
            is_among(first_word, "implement fix add update refactor write create apply migrate remove rename");
        self.push(Act::Doubt(Doubt::MissingSubagent { may_edit }));
    }
}

/// Whether a test's name says that it was written only to find something out.
fn is_throwaway(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    ["tmp", "temp", "debug", "scratch", "repro", "probe"].iter().any(|word| name.contains(word))
}
