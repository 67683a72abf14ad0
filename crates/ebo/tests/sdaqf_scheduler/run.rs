//! One run of a small graph, built on the example registries, with a clock that the test moves.

use ebo::records::sdaqf::*;
use ebo::sdaqf::scheduler::*;
use ebo::{Clock, Valid};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::sdaqf_solver::sealed;
use crate::support::{Edit, Ran, Scratch};

pub const HOST: &str = "HST-A";
pub const STORE: &str = "run.sqlite3";
pub const RESULT: &str = "records/sdaqf/agent-result.json";
pub const LOG: &str = "records/sdaqf/files/test-log.txt";
/// 2026-03-02T09:00:00Z.
const START: i64 = 1_772_442_000;

pub type Message = Valid<MailboxMessage>;

pub struct Run {
    pub folder: Scratch,
    pub scheduler: Scheduler,
    pub seconds: i64,
}

/// A task that only reads, and may be tried twice.
pub fn reader(name: &str) -> Value {
    json!({"task_id": format!("TSK-{name}"), "kind": "discovery", "role_id": "builder"})
}

pub fn writer(name: &str) -> Value {
    reader(name).set("/kind", "implementation").set("/max_attempts", 3)
}

pub fn examples() -> Scratch {
    let folder = Scratch::new();
    folder.copy("examples/records/sdaqf", "records/sdaqf");
    folder.copy("examples/scheduler", "scheduler");
    folder
}

pub fn result(outcome: TaskOutcome, effect: ObservedEffect) -> Answer {
    Answer::Result(Report::new(outcome, effect, RESULT).with_evidence(LOG))
}

pub fn success() -> Answer {
    result(TaskOutcome::Succeeded, ObservedEffect::None)
}

/// The message with one value of its content changed.
pub fn altered(message: &Message, pointer: &str, value: impl Into<Value>) -> Message {
    let edited = sealed(json!(**message).set(&format!("/content{pointer}"), value));
    ebo::parse(edited.to_string().as_bytes()).unwrap()
}

impl Run {
    pub fn of(tasks: impl IntoIterator<Item = Value>) -> Self {
        Self::with_budget(tasks, json!({}))
    }

    pub fn with_budget(tasks: impl IntoIterator<Item = Value>, budget: Value) -> Self {
        let folder = examples();
        let draft =
            folder.read_json("scheduler/one-task.json").set("/tasks", Vec::from_iter(tasks)).set("/budget", budget);
        Self::of_draft(folder, &draft)
    }

    pub fn of_draft(folder: Scratch, draft: &Value) -> Self {
        folder.write_json("draft.json", draft);
        build_graph(folder.root(), "draft.json", "graph.json").unwrap();
        let clock = Clock::Fixed(Timestamp::from_second(START).unwrap());
        let scheduler = Scheduler::create(folder.root(), "graph.json", STORE, LeasePolicy::default(), clock).unwrap();
        Self { folder, scheduler, seconds: 0 }
    }

    pub fn clock(&self) -> Clock {
        Clock::Fixed(Timestamp::from_second(START + self.seconds).unwrap())
    }

    pub fn try_tick(&mut self, messages: &[Message]) -> ebo::Result<Tick> {
        let clock = self.clock();
        self.scheduler.tick(HOST, messages, clock)
    }

    #[track_caller]
    pub fn tick(&mut self, messages: &[Message]) -> Tick {
        self.try_tick(messages).unwrap()
    }

    /// The id of the task's open request.
    #[track_caller]
    pub fn request(&mut self, name: &str) -> String {
        let open = self.scheduler.assignments(None).unwrap();
        open.into_iter().find(|work| work.task.task_id == format!("TSK-{name}")).unwrap().request.artifact_id
    }

    #[track_caller]
    pub fn message(&mut self, name: &str, answer: Answer) -> Message {
        let (request, clock) = (self.request(name), self.clock());
        self.scheduler.answer(&request, answer, clock).unwrap()
    }

    /// Answers the task's open request, which must be adopted.
    #[track_caller]
    pub fn reply(&mut self, name: &str, answer: Answer) -> Tick {
        let message = self.message(name, answer);
        let tick = self.tick(&[message]);
        assert_eq!(tick.receipts[0].1, Receipt::Adopted);
        tick
    }

    #[track_caller]
    pub fn approval(&mut self, name: &str, stop: ApprovalType) -> Message {
        let clock = self.clock();
        self.scheduler.decide(&format!("TSK-{name}"), stop, ApprovalVerdict::Approved, clock).unwrap().0
    }

    /// The reason for which a message is rejected.
    #[track_caller]
    pub fn rejection(&mut self, message: Message) -> &'static str {
        match self.tick(&[message]).receipts[0].1 {
            Receipt::Rejected(why) => why.code(),
            other => panic!("the message was {other:?}"),
        }
    }

    /// Such as `blocked unknown 1 lease-expired-ambiguous`: state, outcome, attempt and blockers.
    #[track_caller]
    pub fn task(&mut self, name: &str) -> String {
        let tasks = self.scheduler.state().unwrap().content.tasks;
        let task = tasks.iter().find(|task| task.task_id == format!("TSK-{name}")).unwrap();
        let blockers: String = task.blockers.iter().map(|blocker| format!(" {}", blocker.code)).collect();
        format!("{} {} {}{blockers}", task.state, task.outcome, task.attempt)
    }

    pub fn records(&mut self, kind: ExportKind) -> Vec<Value> {
        let records = self.scheduler.records(kind, 0, 1000).unwrap();
        assert!(records.len() < 1000);
        records
    }

    /// What is used and what is reserved of a resource.
    pub fn spent(&mut self, resource: &str) -> (u64, u64) {
        let budget = self.scheduler.status().unwrap().budget;
        budget.iter().find(|it| it.resource == resource).map(|it| (it.used, it.reserved)).unwrap()
    }

    /// Runs `ebo sdaqf agents` with these words.
    pub fn agents(&self, line: &str) -> Ran {
        self.folder.run(&format!("sdaqf agents {line}"))
    }

    /// The same, at the run's time.
    pub fn agents_now(&self, line: &str) -> Ran {
        self.agents(&format!("{line} --at {}", self.clock().now()))
    }

    pub fn bytes(&self) -> Vec<u8> {
        std::fs::read(self.folder.path(STORE)).unwrap()
    }
}
