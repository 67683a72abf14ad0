//! What a study was told, kept in its folder so that it can go on from there alone.

use std::path::{Path, PathBuf};

use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{
    AskedQuestion, JudgeLimits, RequestedBlinding, RequestedEvidence, RequestedJudge, RequestedModelIdentity,
    SemanticJudgeRequest, StudyGrouping, StudySettings,
};
use ebo_host::store::absolute;
use ebo_host::{shown, store};

use super::layout::{OUTPUTS, SETTINGS_FILE};
use crate::calibration::locate::as_text;
use crate::judge::corpus::Settings;
use crate::judge::{Question, Template, program_path};
use crate::{Clock, Error, Result, read_record};

/// How many of each batch of new judgments people review, unless the study says otherwise.
const DEFAULT_SAMPLE_SIZE: u64 = 20;

/// What to add to a study or change in it. Whatever is left out stays as it was saved.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// More logs, or folders of logs.
    pub logs: Vec<PathBuf>,
    /// One more question.
    pub question: Option<Question>,
    /// Whether that question is asked of each turn, and not of whole runs.
    pub each_turn: bool,
    /// The judge of that question or, without one, of all saved questions. The default is the last question's.
    pub judge: Option<Judge>,
    /// How many of each batch of new judgments people review. At first, 20.
    pub review: Option<u64>,
    /// What the report groups runs by. At first, the harness.
    pub by: Option<StudyGrouping>,
    /// The name of the environment variable with a chat endpoint's key. It is saved, and handed back in the
    /// [`Plan`](super::Plan).
    pub api_key_env: Option<String>,
    /// The `claude` program, which is saved and handed back likewise.
    pub claude_program: Option<PathBuf>,
    /// Files that reviewers saved, beside those that lie in the study's folder.
    pub saved_reviews: Vec<PathBuf>,
    /// How the judgments are made. Only the cap on cost is saved.
    pub pace: Settings,
    /// The time of a new selection.
    pub clock: Clock,
}

/// A model as judge, whatever the question.
#[derive(Clone, Debug)]
pub struct Judge {
    evaluator: RequestedJudge,
    limits: JudgeLimits,
    model_identity: RequestedModelIdentity,
}

impl From<Template> for Judge {
    fn from(Template { evaluator, limits, model_identity, .. }: Template) -> Self {
        Self { evaluator, limits, model_identity }
    }
}

impl Judge {
    fn asking(&self, question: Question, each_turn: bool) -> AskedQuestion {
        let (nothing, blinding) =
            (RequestedEvidence::new(Vec::new(), Vec::new(), false), RequestedBlinding::new(self.model_identity));
        let (evaluator, limits) = (self.evaluator.clone(), self.limits.clone());
        let request = SemanticJudgeRequest::new(
            "question",
            question.behavior,
            question.rubric,
            evaluator,
            nothing,
            limits,
            blinding,
        );
        AskedQuestion::new(request, each_turn)
    }
}

pub(super) fn question_of(asked: &AskedQuestion) -> Question {
    Question { behavior: asked.request.behavior.clone(), rubric: asked.request.rubric.clone() }
}

pub(super) fn template_of(asked: &AskedQuestion) -> Template {
    let mut template = Template::asking(question_of(asked), asked.request.evaluator.clone());
    (template.limits, template.each_turn) = (asked.request.limits.clone(), asked.each_turn);
    template.model_identity = asked.request.blinding.evaluated_model_identity;
    template
}

/// The saved settings with the options applied. Nothing is written.
pub(super) fn updated(folder: &Path, options: &Options) -> Result<Valid<StudySettings>> {
    let file = folder.join(SETTINGS_FILE);
    let mut settings =
        if file.exists() { read_record::<StudySettings>(&file)?.into_inner() } else { new_settings(folder, options)? };
    for log in &options.logs {
        log.metadata().map_err(|cause| Error::io("read", log, cause))?;
        let log = absolute(log)?;
        if !settings.logs.iter().any(|known| absolute(&folder.join(known)).is_ok_and(|known| known == log)) {
            settings.logs.push(as_text(&log)?.to_owned());
        }
    }
    update_questions(&mut settings.questions, options)?;
    settings.review = options.review.unwrap_or(settings.review);
    settings.grouped_by = options.by.unwrap_or(settings.grouped_by);
    settings.max_cost_usd = options.pace.max_cost.or(settings.max_cost_usd);
    settings.api_key_env = options.api_key_env.clone().or(settings.api_key_env);
    if let Some(program) = &options.claude_program {
        settings.claude_program = Some(saved_program(program)?);
    }
    Ok(Valid::new(settings)?)
}

/// The next command may be given in another folder, where a relative path would name another program.
fn saved_program(program: &Path) -> Result<String> {
    Ok(as_text(&program_path(program)?)?.to_owned())
}

fn new_settings(folder: &Path, options: &Options) -> Result<StudySettings> {
    if options.logs.is_empty() {
        return Err(Error::cannot_run(format!("{} holds no study yet; begin one with --logs PATH", shown(folder))));
    }
    if let Some(taken) = OUTPUTS.iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::refused(format!("{} is in the way of a new study; choose another folder", shown(&taken))));
    }
    Ok(StudySettings::new(Vec::new(), Vec::new(), DEFAULT_SAMPLE_SIZE, StudyGrouping::Harness))
}

/// A question without any judge is not kept: the study then gives the audit's answer alone.
fn update_questions(questions: &mut Vec<AskedQuestion>, options: &Options) -> Result<()> {
    let last_judge = || questions.last().map(|asked| Judge::from(template_of(asked)));
    let mut given_judge = options.judge.clone();
    if let Some(program) = given_judge.as_mut().and_then(|judge| judge.evaluator.executable.as_mut()) {
        *program = saved_program(Path::new(program))?;
    }
    match (&options.question, given_judge) {
        (Some(question), judge) => {
            let Some(judge) = judge.or_else(last_judge) else { return Ok(()) };
            let asked = judge.asking(question.clone(), options.each_turn);
            match questions.iter_mut().find(|it| question_of(it) == *question && it.each_turn == options.each_turn) {
                Some(same) if options.judge.is_some() => *same = asked,
                Some(_) => {}
                None => questions.push(asked),
            }
        }
        (None, _) if options.each_turn => {
            return Err(Error::cannot_run("--each-turn needs the question that it is for"));
        }
        (None, Some(_)) if questions.is_empty() => {
            return Err(Error::cannot_run("say what the judge is to answer, with --ask, --rubric or --dimension"));
        }
        (None, Some(judge)) => questions.iter_mut().for_each(|it| *it = judge.asking(question_of(it), it.each_turn)),
        (None, None) => {}
    }
    Ok(())
}

/// Indented, since people may edit it.
pub(super) fn save(folder: &Path, settings: &StudySettings) -> Result<()> {
    store::replace(&folder.join(SETTINGS_FILE), format!("{:#}\n", serde_json::json!(settings)).as_bytes())
}
