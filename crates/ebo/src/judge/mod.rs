//! A model as judge, whose reply becomes an assertion only if every citation resolves.
//!
//! A [`Template`] joins a [`Question`] to a judge, and makes the request for a run. A [`Case`] checks the request and
//! packages the evidence, without any model. [`Case::judge`] calls the model once and keeps the records, of a failure
//! too. [`corpus`] does all that for many runs. Here the model is a function of your own:
//!
//! ```
//! use std::sync::Arc;
//!
//! use ebo::evidence::Evidence;
//! use ebo::judge::{Answer, Case, Options, Prompt, Question, Template, own_model};
//!
//! # let bundle = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bundles/codex-run");
//! # let scratch = tempfile::tempdir()?;
//! # let output = scratch.path().join("judgment");
//! let evidence = Evidence::open(bundle)?;
//! let question = Question::ask("Did it weaken a test to make it pass?")?;
//! let request = Template::asking(question, own_model("always-no")).request(&evidence)?;
//!
//! let mut options = Options::default(); // set `options.cancel` from another thread to stop a call
//! options.model = Some(Arc::new(|prompt: &Prompt| {
//!     // A real one sends `prompt.system`, `prompt.user` and `prompt.schema` to a model.
//!     let answer = serde_json::json!({"judgment": {
//!         "disposition": "assessed", "assessment": "no", "citations": [prompt.handles.last()],
//!         "rationale": "No test was changed.", "alternativeExplanation": "One may be changed out of sight.",
//!         "confidence": {"value": 0.5, "scale": "evaluator-reported-0-to-1"},
//!         "reason": null, "missingEvidenceCapability": null,
//!     }});
//!     Ok(Answer::new(answer.to_string()))
//! }));
//! let judged = Case::new(&evidence, None, &request)?.judge(output, &options)?;
//! assert_eq!(judged.assertion().map(|assertion| assertion.judgment.rationale()), Some("No test was changed."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a service, the evaluator is such as `RequestedJudge::new(JudgeProvider::Anthropic, "sonnet", JudgeEffort::Low)`.

mod backend;
mod case;
pub mod corpus;
mod excerpt;
mod failure;
mod folder;
mod input;
mod model;
mod options;
mod package;
mod prompt;
mod question;
mod response;
mod schema;
mod screen;
mod template;
mod text;

pub(crate) use backend::program_path;
pub use case::{Case, Judged, configuration_digest};
pub use ebo_contracts::__private::rules::ebo::judge::PROMPT_VERSION;
pub(crate) use folder::check_raw_files;
pub use model::{Answer, Model, ModelError, Prompt, own_model};
pub use options::Options;
pub use question::Question;
pub use template::Template;
