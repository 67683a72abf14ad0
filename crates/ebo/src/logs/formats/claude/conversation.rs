//! `user` and `assistant` records that hold a message of Anthropic's API.

use std::collections::VecDeque;

use ebo_contracts::json::Node;
use foldhash::{HashMap, HashSet};

use super::message::{Block, Message};
use super::responses::{Responses, part_of};
use super::results;
use crate::logs::calls::{CallId, Calls, Ending, Start};
use crate::logs::fields::{Fields, UNIQUE_ID_BYTES};
use crate::logs::prompts::{element, notice_kind, own_words};
use crate::logs::record::Record;
use crate::logs::recorder::{EntryId, Recorder, Unmapped};
use crate::logs::step::{NoticeKind, Outcome, StepKind};
use crate::logs::text::{Text, hash};
use crate::logs::tools;

/// The model of a notice that the program wrote itself, such as an API error.
const NO_MODEL: &str = "<synthetic>";

/// How a call looks at a background command.
enum Poll {
    Status(CallId),
    /// It reads the file that takes the command's output.
    File(CallId),
    Kill(CallId),
}

#[derive(Default)]
pub(super) struct Conversation {
    pub calls: Calls,
    /// Whether a subagent's steps should be in the log or beside it, and each line's tokens can be trusted.
    is_transcript: bool,
    responses: Responses,
    /// The records and calls so far. The harness can write one again.
    seen: HashSet<u64>,
    asked_for_background: HashSet<CallId>,
    background: HashMap<String, CallId>,
    polls: HashMap<CallId, Poll>,
    /// The calls that started a subagent, by its instruction, which is all that ties them in early versions.
    delegations: HashMap<u64, VecDeque<CallId>>,
    /// A compaction whose summary has yet to come.
    compaction: Option<EntryId>,
}

impl Conversation {
    pub fn of_transcript() -> Self {
        Conversation { is_transcript: true, ..Conversation::default() }
    }

    /// `line` is the record, or a subagent's record inside it.
    pub fn assistant(&mut self, line: Node, record: &Record, out: &mut Recorder) -> Unmapped {
        let message = Message::of(line);
        if self.is_repeat(line, &message, out) {
            return Unmapped::Repeat;
        }
        if message.model == Some(NO_MODEL) {
            let kind = if line.is("isApiErrorMessage") { NoticeKind::Error } else { NoticeKind::Context };
            out.notice(kind, record.words(message.content));
            return Unmapped::Bookkeeping;
        }
        let response = self.responses.note(line, &message, self.is_transcript, out);
        let mut unmapped = Unmapped::Repeat;
        for block in &message.blocks {
            let text = block.text.or_else(|| block.node.text("thinking")).unwrap_or_default();
            out.identify(part_of(response, (block.id, text.len())));
            match block.kind.unwrap_or("text") {
                "text" if !text.trim().is_empty() => _ = out.message(record.quote(text)),
                "thinking" | "redacted_thinking" => {
                    out.reasoning(record.quote(text));
                    unmapped = Unmapped::Reasoning;
                }
                "tool_use" => self.call(block, response, record, out),
                "text" => {}
                _ => unmapped = Unmapped::Unknown,
            }
        }
        unmapped
    }

    /// A prompt, text of the harness, or results. `detail` is the structured copy of a result.
    pub fn user(&mut self, line: Node, detail: Option<Node>, record: &Record, out: &mut Recorder) -> Unmapped {
        let message = Message::of(line);
        if self.is_repeat(line, &message, out) {
            return Unmapped::Repeat;
        }
        self.responses.note_user_record(out);
        if line.is("isCompactSummary") {
            let summary = record.words(message.content);
            // Early versions write the summary, but no boundary before it.
            match self.compaction.take().and_then(|boundary| out.step_mut(boundary)).map(|step| &mut step.kind) {
                Some(StepKind::Notice(notice)) => notice.text = summary,
                _ => _ = out.notice(NoticeKind::Compaction, summary),
            }
            return Unmapped::Repeat;
        }
        let origin = line.get("origin").text("kind").filter(|_| !out.is_subagent());
        let mut is_of_harness = line.is("isMeta")
            || line.is("isSynthetic")
            || line.text("promptSource") == Some("system")
            || origin.is_some_and(|kind| kind != "human");
        for block in message.blocks.iter().filter(|block| block.kind == Some("tool_result")) {
            self.result(block, detail, record, out);
            is_of_harness = true;
        }
        if let Some(words) = self.words_of_person(message.content, is_of_harness, record, out) {
            let call =
                self.delegations.get_mut(&words.hash()).filter(|_| out.is_subagent()).and_then(VecDeque::pop_front);
            if let Some((call, id)) = call.zip(out.subagent().map(|subagent| subagent.id.clone())) {
                self.calls.started_subagent(call, &id, out);
            }
            out.prompt(words);
        }
        if message.blocks.is_empty() { Unmapped::Unknown } else { Unmapped::Repeat }
    }

    /// Records the notices in a message of the user's role, and gives what is left of it.
    pub fn words_of_person(
        &mut self,
        content: Option<Node>,
        is_of_harness: bool,
        record: &Record,
        out: &mut Recorder,
    ) -> Option<Text> {
        let (mut parts, mut has_attachment) = (Vec::new(), false);
        for block in content.filter(|it| !it.is_array()).into_iter().chain(content.into_iter().flat_map(Node::items)) {
            has_attachment |= matches!(block.text("type"), Some("image" | "document"));
            let Some(text) = block.as_str().or(block.text("text")) else { continue };
            let (words, kind) = (own_words(text), notice_kind(text));
            let is_worded_by_harness = !text.trim_start().starts_with('<') && kind != NoticeKind::Context;
            if let Some(command) = slash_command(text).filter(|_| !is_of_harness) {
                let mut part = Text::new(&command);
                part.pointer = record.quote(text).pointer;
                parts.push(part);
            } else if is_of_harness || words.is_empty() || is_worded_by_harness || kind == NoticeKind::TaskNotification
            {
                self.notice(kind, text, record, out);
            } else {
                parts.push(record.quote(words));
            }
        }
        (!parts.is_empty() || has_attachment && !is_of_harness).then(|| Text::lines(parts))
    }

    pub fn compact_boundary(&mut self, line: Node, out: &mut Recorder) -> Unmapped {
        if !self.is_repeat(line, &Message::of(line), out) {
            self.compaction = Some(out.notice(NoticeKind::Compaction, Text::default()));
        }
        Unmapped::Repeat
    }

    /// Ends the background work that a notification names by its task or its call.
    pub fn task_ended(
        &mut self,
        task: Option<&str>,
        call: Option<&str>,
        status: &str,
        summary: &str,
        out: &mut Recorder,
    ) {
        let call = task.and_then(|task| self.background.get(task).copied()).or_else(|| self.calls.find(call?, out));
        // A call that is still waited for gets its own result.
        if let Some(call) = call.filter(|call| self.calls.is_answered(*call)) {
            self.calls.end(call, results::of_task(status, results::exit_in_summary(summary), None), out);
        }
    }

    pub fn end_file(&mut self) {
        self.calls.forget_ids();
        (self.seen, self.responses, self.compaction) = Default::default();
    }

    fn notice(&mut self, kind: NoticeKind, text: &str, record: &Record, out: &mut Recorder) {
        if !text.trim().is_empty() {
            out.notice(kind, record.quote(text));
        }
        if kind == NoticeKind::TaskNotification {
            let task = element(text, "task-id").or_else(|| element(text, "shell-id"));
            let [status, summary] = ["status", "summary"].map(|tag| element(text, tag).unwrap_or_default());
            self.task_ended(task, element(text, "tool-use-id"), status, summary, out);
        }
    }

    /// An id alone does not tell, for other records can have it too.
    fn is_repeat(&mut self, line: Node, message: &Message, out: &Recorder) -> bool {
        line.text("uuid").is_some_and(|uuid| !self.seen.insert(hash((uuid, out.actor(), message.fingerprint()))))
    }

    fn call(&mut self, block: &Block, response: u64, record: &Record, out: &mut Recorder) {
        let (id, tool, input) = (block.id, block.node.text("name").unwrap_or_default(), block.node.get("input"));
        if let Some(id) = id.filter(|id| response != 0 || id.len() >= UNIQUE_ID_BYTES) {
            // A gateway can give the calls of one response one id, so their arguments count too.
            let arguments = (id.len() < UNIQUE_ID_BYTES).then(|| input.map(Node::canonical));
            if !self.seen.insert(hash((id, response, out.actor(), arguments))) {
                return;
            }
        }
        let work = tools::work(tool, input, out.cwd.as_deref(), record);
        let delegates = matches!(work[..], [StepKind::Subagent(_)]);
        let call = self.calls.start(Start { id, tool, input, work }, record, out);
        if let Some(instruction) = input.text("prompt").filter(|_| delegates) {
            self.delegations.entry(hash(own_words(instruction))).or_default().push_back(call);
        }
        match id.filter(|_| !self.is_transcript) {
            Some(id) if delegates => self.calls.started_subagent(call, id, out),
            None if delegates => self.calls.expect_subagent(call, None, out),
            _ => {}
        }
        if input.is("run_in_background") {
            self.asked_for_background.insert(call);
        }
        self.polls.extend(self.poll(tool, input).map(|poll| (call, poll)));
    }

    fn poll(&self, tool: &str, input: Option<Node>) -> Option<Poll> {
        let named =
            || self.background.get(["task_id", "bash_id", "shell_id"].iter().find_map(|it| input.text(it))?).copied();
        let output_file = |text: &str| {
            let (path, _) = text.split_once(".output")?;
            self.background.get(path.rsplit(['/', '\\']).next()?).copied()
        };
        match tool {
            _ if self.background.is_empty() => None,
            "TaskOutput" | "BashOutput" => named().map(Poll::Status),
            "TaskStop" | "KillShell" | "KillBash" => named().map(Poll::Kill),
            "Read" => output_file(input.text("file_path")?).map(Poll::File),
            "Bash" => output_file(input.text("command")?).map(Poll::File),
            _ => None,
        }
    }

    fn result(&mut self, block: &Block, detail: Option<Node>, record: &Record, out: &mut Recorder) {
        let (content, failed) = (block.node.get("content"), block.is_error);
        let call = self.calls.find_or_add(block.call, record, out);
        if self.calls.is_answered(call) && (!failed || self.calls.outcome(call, out).is_some_and(Outcome::is_failure)) {
            return;
        }
        // The text of most other tools' results is never needed, and reading it takes time.
        let (text, kind) = (|| results::opening(content), self.calls.kind(call, out));
        let (is_command, delegates) =
            (matches!(kind, Some(StepKind::Command(_))), matches!(kind, Some(StepKind::Subagent(_))));
        let task = || results::background_id(text(), detail).or(detail.text("agentId"));
        let goes_on = self.asked_for_background.remove(&call) && detail.text("status") != Some("completed")
            || is_command && task().is_some()
            || detail.is("isAsync")
            || matches!(detail.text("status"), Some("async_launched" | "remote_launched"));
        let ending = if goes_on && !failed {
            self.background.extend(task().map(|task| (task.to_owned(), call)));
            Ending::new(Outcome::Pending, (!is_command).then(|| record.words(content)))
        } else if is_command {
            results::of_command(block.node, detail, record)
        } else {
            Ending::new(
                if failed { results::kind_of_failure(text()) } else { Outcome::Succeeded },
                record.words(content),
            )
        };
        self.calls.end(call, ending, out);
        // A skill can run in a subagent too, which only its result tells.
        let agent = detail.text("agentId").filter(|_| delegates || detail.text("status") == Some("forked"));
        if agent.is_some() && self.is_transcript {
            self.calls.expect_subagent(call, agent, out);
        }
        if let Some(poll) = self.polls.remove(&call).filter(|_| !failed) {
            self.polled(poll, text(), detail, record, out);
        }
    }

    fn polled(&mut self, poll: Poll, text: &str, detail: Option<Node>, record: &Record, out: &mut Recorder) {
        let (call, ending) = match poll {
            Poll::Status(call) => (call, results::of_poll(text, record)),
            Poll::File(call) => {
                let output = record.quote(detail.member("file").text("content").unwrap_or(text));
                (call, Ending::new(Outcome::Pending, output))
            }
            Poll::Kill(call) if self.calls.outcome(call, out) == Some(Outcome::Pending) => {
                (call, Ending::new(Outcome::Interrupted, None).unmarked())
            }
            Poll::Kill(_) => return,
        };
        self.calls.end(call, ending, out);
    }
}

fn slash_command(text: &str) -> Option<String> {
    let name = element(text, "command-name").filter(|_| text.trim_start().starts_with("<command-"))?;
    let arguments = element(text, "command-args").unwrap_or_default();
    Some(format!("/{} {arguments}", name.trim_start_matches('/')).trim_end().to_owned())
}
