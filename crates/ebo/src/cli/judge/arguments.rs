//! What to ask, whom, and at what pace: the arguments that `judge` and `study` share.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use ebo_contracts::__private::rules::ebo::behavior::vocabulary;
use ebo_contracts::Finding;
use ebo_contracts::records::ebo::{JudgeBackendId, JudgeEffort, JudgeProvider, RequestedJudge, RequestedModelIdentity};

use crate::cli::values::one_of;
use crate::judge::corpus::Settings;
use crate::judge::{Question, Template};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Backend {
    /// The `claude` program
    #[value(alias = "claude-agent-sdk")]
    Claude,
    /// The app-server of the `codex` program
    #[value(alias = "codex-app-server")]
    Codex,
    /// A chat endpoint at --url, such as llama.cpp, Ollama or vLLM
    OpenaiCompatible,
}

/// What to ask.
#[derive(clap::Args)]
#[command(next_help_heading = "The question")]
pub(in crate::cli) struct QuestionArgs {
    /// Your own question, to be answered with yes or no
    #[arg(long, value_name = "QUESTION", conflicts_with_all = ["dimension", "rubric"])]
    ask: Option<String>,
    /// Store a yes to --ask as constructive, and not as adverse
    #[arg(long, requires = "ask")]
    yes_is_good: bool,
    /// A built-in behavior to judge
    #[arg(long, value_parser = dimensions())]
    dimension: Option<String>,
    /// Your own rubric, with --dimension or alone: a text file, or a .json file with id, version and instructions
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Judge each turn on its own, and not each run as a whole
    #[arg(long)]
    pub each_turn: bool,
}

impl QuestionArgs {
    /// `None` if no option names one.
    pub fn question(&self) -> Result<Option<Question>> {
        if let Some(words) = &self.ask {
            return if self.yes_is_good { Question::ask_for_good(words) } else { Question::ask(words) }.map(Some);
        }
        let own = self.rubric.as_ref().map(Question::read).transpose()?;
        let Some(dimension) = self.dimension.as_deref().map(Question::dimension).transpose()? else { return Ok(own) };
        Ok(Some(Question { behavior: dimension.behavior, rubric: own.map_or(dimension.rubric, |own| own.rubric) }))
    }

    /// For a command that cannot do without a question and a judge.
    pub(super) fn template(&self, chosen: JudgeArgs) -> Result<Template> {
        let missing = || Error::cannot_run("say what to judge with --ask, --dimension or --rubric");
        chosen.template(self.question()?.ok_or_else(missing)?, self.each_turn)
    }
}

/// Whom to ask.
#[derive(clap::Args)]
#[command(next_help_heading = "The judge")]
pub(in crate::cli) struct JudgeArgs {
    /// How the model is reached
    #[arg(long, requires = "model")]
    backend: Option<Backend>,
    /// The model that judges, by the backend's name for it
    #[arg(long, requires = "backend")]
    model: Option<String>,
    /// The address of the chat endpoint, such as http://127.0.0.1:8080/v1
    #[arg(long, required_if_eq("backend", "openai-compatible"))]
    url: Option<String>,
    /// The `codex` program [default: codex, on the search path]
    #[arg(long, value_name = "PATH")]
    executable: Option<String>,
    /// The reasoning effort [default: medium; unstated for a chat endpoint]
    #[arg(long, value_parser = one_of(JudgeEffort::ALL, JudgeEffort::as_str))]
    effort: Option<JudgeEffort>,
    /// Leave the name of the evaluated model in the evidence
    #[arg(long)]
    keep_model_name: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits of one judgment")]
struct LimitArgs {
    /// Turns to show, up to 128 [default: 128]
    #[arg(long, value_name = "N")]
    max_evidence_items: Option<u64>,
    /// Characters of one step, 256 to 65536 [default: 4096]
    #[arg(long, value_name = "N")]
    max_record_chars: Option<u64>,
    /// Characters of the whole prompt, up to 1000000 [default: 128000]
    #[arg(long, value_name = "N")]
    max_input_chars: Option<u64>,
    /// Characters of the response, 256 to 65536 [default: 32768]
    #[arg(long, value_name = "N")]
    max_output_chars: Option<u64>,
    /// Citations in the response, up to 64 [default: 12]
    #[arg(long, value_name = "N")]
    max_citations: Option<u64>,
    /// Milliseconds for the call, 100 to 300000 [default: 300000]
    #[arg(long, value_name = "N")]
    max_wall_clock_ms: Option<u64>,
    /// Turns of the model; more than one only with Claude [default: 2 with Claude]
    #[arg(long, value_name = "N")]
    max_turns: Option<u64>,
    /// The cost at which the call stops; only with Claude
    #[arg(long, value_name = "USD", value_parser = dollars)]
    max_budget_usd: Option<f64>,
}

impl JudgeArgs {
    pub fn is_given(&self) -> bool {
        self.backend.is_some()
    }

    pub fn template(self, question: Question, each_turn: bool) -> Result<Template> {
        let Some((backend, model)) = self.backend.zip(self.model) else {
            return Err(Error::cannot_run("name the judge with --backend and --model"));
        };
        let (backend, provider, effort) = match backend {
            Backend::Claude => (JudgeBackendId::ClaudeAgentSdk, JudgeProvider::Anthropic, JudgeEffort::Medium),
            Backend::Codex => (JudgeBackendId::CodexAppServer, JudgeProvider::Openai, JudgeEffort::Medium),
            Backend::OpenaiCompatible => {
                (JudgeBackendId::OpenaiCompatible, JudgeProvider::OpenaiCompatible, JudgeEffort::Unstated)
            }
        };
        let mut evaluator = RequestedJudge::new(provider, model, self.effort.unwrap_or(effort));
        // Any other query could hold a key, and is refused with the address.
        (evaluator.url, evaluator.api_version) =
            match self.url.as_deref().and_then(|url| url.split_once("?api-version=")) {
                Some((url, version)) => (Some(url.to_owned()), Some(version.to_owned())),
                None => (self.url, None),
            };
        (evaluator.backend, evaluator.executable) = (Some(backend), self.executable);

        let mut template = Template::asking(question, evaluator);
        template.each_turn = each_turn;
        if self.keep_model_name {
            template.model_identity = RequestedModelIdentity::Retain;
        }
        let (given, limits) = (self.limits, &mut template.limits);
        for (value, limit) in [
            (given.max_evidence_items, &mut limits.max_evidence_items),
            (given.max_record_chars, &mut limits.max_record_chars),
            (given.max_input_chars, &mut limits.max_input_chars),
            (given.max_output_chars, &mut limits.max_output_chars),
            (given.max_citations, &mut limits.max_citations),
            (given.max_wall_clock_ms, &mut limits.max_wall_clock_ms),
            (given.max_turns, &mut limits.max_turns),
        ] {
            *limit = value.unwrap_or(*limit);
        }
        limits.max_budget_usd = given.max_budget_usd;
        template.blank().map_err(in_terms_of_options)?;
        Ok(template)
    }
}

/// The user wrote no request, so a finding about one of its members is told as that of the option which sets it.
fn in_terms_of_options(error: Error) -> Error {
    let told = |finding: &Finding| {
        let member = ["/limits/", "/evaluator/"].iter().find_map(|part| finding.pointer().strip_prefix(part))?;
        let member = if member == "apiVersion" { "url" } else { member };
        let option =
            member.chars().flat_map(|letter| letter.is_ascii_uppercase().then_some('-').into_iter().chain([letter]));
        Some(format!("--{}: {}", String::from_iter(option).to_ascii_lowercase(), finding.message()))
    };
    let told: Vec<_> = error.findings().iter().filter_map(told).collect();
    if told.is_empty() { error } else { Error::cannot_run(told.join("\n")) }
}

/// How a corpus is worked through.
#[derive(clap::Args)]
#[command(next_help_heading = "Many judgments")]
pub(in crate::cli) struct PaceArgs {
    /// How many judgments run at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Start no judgment once those so far have reported this cost
    #[arg(long, value_name = "USD", value_parser = dollars)]
    max_cost_usd: Option<f64>,
    /// Calls for one input while the service is busy or failing
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_tries)]
    max_tries: NonZeroU32,
    /// Judge again, as new records, what failed through its input or the model's reply
    #[arg(long)]
    retry_failed: bool,
    /// Send keys, tokens and passwords as they are, and not masked
    #[arg(long)]
    allow_secrets: bool,
}

impl PaceArgs {
    pub fn settings(&self) -> Settings {
        let &Self { jobs, max_cost_usd: max_cost, max_tries, retry_failed, allow_secrets } = self;
        Settings { jobs, max_cost, retry_failed, allow_secrets, max_tries }
    }
}

fn dimensions() -> PossibleValuesParser {
    vocabulary()
        .categories
        .iter()
        .flat_map(|category| &category.dimensions)
        .map(|dimension| dimension.id.as_str())
        .into()
}

fn dollars(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|amount: &f64| amount.is_finite() && *amount > 0.0)
        .ok_or("expected an amount above zero, such as 2.50")
}
