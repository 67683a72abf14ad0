//! One judgment, from a request to its records.

use std::path::Path;
use std::time::Duration;

use ebo_contracts::__private::Findings;
use ebo_contracts::__private::rules::ebo::behavior::{check_behavior, vocabulary_of};
use ebo_contracts::__private::rules::ebo::judge as rules;
use ebo_contracts::__private::rules::ebo::judge::PROMPT_VERSION;
use ebo_contracts::records::ebo::{
    BehaviorAssertion, EvaluatorIdentity, Judgment, ObservationSet, RecordedJudge, RecordedJudgeBackend,
    RequestedModel, RubricIdentity, SemanticJudgeInput, SemanticJudgeRequest, SemanticJudgment,
};
use ebo_contracts::{Digest, Valid};
use ebo_host::store;

use super::backend::{Backend, Call, Trace, Watch};
use super::excerpt::Run;
use super::failure::{Failure, Kind, Retry, sanitized};
use super::folder::Folder;
use super::input::Package;
use super::options::Options;
use super::prompt::Wording;
use super::text::units;
use super::{backend, excerpt, package, response};
use crate::evidence::{Evidence, refuse_inside_bundle};
use crate::views::Secrets;
use crate::{Error, Result, observe};

/// A request that was checked against its run, with the evidence packaged. No model has been called yet.
pub struct Case<'a> {
    evidence: &'a Evidence,
    request: &'a Valid<SemanticJudgeRequest>,
    package: Package,
    wording: Wording,
}

/// What a call to a judge left in its folder.
#[derive(Debug)]
pub struct Judged {
    record: Valid<SemanticJudgment>,
    assertion: Option<Valid<BehaviorAssertion>>,
    /// When a failed call is worth making again.
    pub(super) retry: Option<Retry>,
}

impl Judged {
    /// The record of the call: `judgment.json`, or `failure.json`.
    pub fn record(&self) -> &Valid<SemanticJudgment> {
        &self.record
    }

    /// The proposal or abstention, with every citation resolved. `None` if the call failed.
    pub fn assertion(&self) -> Option<&Valid<BehaviorAssertion>> {
        self.assertion.as_ref()
    }
}

impl<'a> Case<'a> {
    /// Packages what `request` selects: the transcript, one turn of it, or exactly the events that it names. Each
    /// secret in the evidence is masked.
    ///
    /// `observations` must be those that follow from `evidence`. A request that selects none needs none.
    ///
    /// # Errors
    ///
    /// If the request names a behavior, event, observation or turn that does not exist, or nothing fits its limits.
    pub fn new(
        evidence: &'a Evidence,
        observations: Option<&Valid<ObservationSet>>,
        request: &'a Valid<SemanticJudgeRequest>,
    ) -> Result<Self> {
        Self::checked(evidence, observations, request, Secrets::Masked)
    }

    /// The same, but secrets are sent as they are.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_secrets(
        evidence: &'a Evidence,
        observations: Option<&Valid<ObservationSet>>,
        request: &'a Valid<SemanticJudgeRequest>,
    ) -> Result<Self> {
        Self::checked(evidence, observations, request, Secrets::Shown)
    }

    fn checked(
        evidence: &'a Evidence,
        observations: Option<&Valid<ObservationSet>>,
        request: &'a Valid<SemanticJudgeRequest>,
        secrets: Secrets,
    ) -> Result<Self> {
        check_request(request)?;
        match observations {
            Some(set) => check_set(set, evidence)?,
            None if request.selection.include_outcome_observations => {
                return Err(Error::refused("the request asks for outcome observations, but no set was given"));
            }
            None => {}
        }
        if request.selection.transcript.is_some() {
            return Self::of_run(evidence, &Run::of(evidence)?, request, secrets);
        }
        let package = package::package(evidence, observations.map_or(&[], |set| &set.observations), request, secrets)?;
        Ok(Self { evidence, request, wording: Wording::of(&package.input), package })
    }

    /// For a request that asks for the transcript, which many cases of one run can share.
    pub(super) fn of_run(
        evidence: &'a Evidence,
        run: &Run,
        request: &'a Valid<SemanticJudgeRequest>,
        secrets: Secrets,
    ) -> Result<Self> {
        let package = excerpt::package(evidence, run, request, secrets)?;
        Ok(Self { evidence, request, wording: Wording::of(&package.input), package })
    }

    /// What the judge will be shown.
    pub fn input(&self) -> &Valid<SemanticJudgeInput> {
        &self.package.input
    }

    /// How many secrets were masked in what the judge will be shown.
    pub fn masked_secrets(&self) -> usize {
        self.package.masked_secrets
    }

    /// How many events the judge will be shown, and how many the run has.
    pub fn events(&self) -> (usize, usize) {
        (self.package.events, self.evidence.event_count())
    }

    /// The user's message to the judge, with the rubric and the evidence in it.
    pub fn prompt(&self) -> String {
        self.wording.user.clone()
    }

    /// The characters of all that is sent: both messages, and the schema of the response.
    pub(super) fn characters(&self) -> usize {
        [&self.wording.system, &self.wording.user, &self.wording.schema].into_iter().map(|text| units(text)).sum()
    }

    /// Calls the model once, and keeps the records in `output`, a new folder outside any bundle.
    ///
    /// A call that fails, times out or is cancelled is `Ok`, with a failure record and no assertion.
    ///
    /// # Errors
    ///
    /// If `output` or `options` cannot be used, and then no model was called; or if a record could not be written.
    pub fn judge(&self, output: impl AsRef<Path>, options: &Options) -> Result<Judged> {
        self.judge_with_files(output.as_ref(), options, &[])
    }

    /// Refuses what [`judge`](Self::judge) would refuse as an output.
    pub(crate) fn check_output(&self, output: &Path) -> Result<()> {
        store::refuse_inside(output, [self.evidence.root()])?;
        refuse_inside_bundle(output)?;
        store::refuse_existing(output)
    }

    /// `files` are further names and texts that the folder starts with.
    pub(super) fn judge_with_files(&self, output: &Path, options: &Options, files: &[(&str, &str)]) -> Result<Judged> {
        self.check_output(output)?;
        let (request, limits) = (self.request, &self.request.limits);
        let backend = backend::for_request(request, options)?;
        let configuration = configuration_digest(request, PROMPT_VERSION)?;
        let folder = Folder::create(output, self.input(), files)?;

        let watch = Watch::start(Duration::from_millis(limits.max_wall_clock_ms), &options.cancel);
        let mut trace = Trace::new(limits.max_output_chars as usize);
        let call = Call { request, input: self.input(), wording: &self.wording, watch, started: options.clock.now() };
        let response = watch.check().map_err(Failure::from).and_then(|()| backend.ask(&call, &mut trace));
        // The deadline and a signal take precedence over whatever came late.
        let response = watch.check().map_err(Failure::from).and(response);

        let judge = self.recorded_judge(&*backend, &trace);
        let proposal = response
            .and_then(|response| response::read(&response, self.input(), limits.max_output_chars))
            .and_then(|judgment| self.grounded_assertion(judgment, &judge, configuration).map_err(ungrounded));
        let record = folder.finish(&request.id, options.clock.now(), judge, trace, proposal.as_ref())?;
        Ok(Judged { record, retry: proposal.as_ref().err().map(|failure| failure.retry), assertion: proposal.ok() })
    }

    fn recorded_judge(&self, backend: &dyn Backend, trace: &Trace) -> RecordedJudge {
        let asked = &self.request.evaluator;
        let (model, effort) = (trace.model.as_ref().unwrap_or(&asked.model), trace.effort.unwrap_or(asked.effort));
        let ran = RecordedJudgeBackend::new(asked.backend_id(), trace.version.as_deref().unwrap_or(backend.version()));
        let limits = self.request.limits.clone();
        let mut judge = RecordedJudge::new(asked.provider, model, effort, ran, backend.environment(), limits);
        let is_as_asked = *model == asked.model && effort == asked.effort;
        judge.requested = (!is_as_asked).then(|| RequestedModel::new(&asked.model, asked.effort));
        judge.url.clone_from(&asked.url);
        judge.api_version.clone_from(&asked.api_version);
        judge
    }

    /// Every binding is made here. The model gives only the judgment.
    fn grounded_assertion(
        &self,
        judgment: Judgment,
        judge: &RecordedJudge,
        configuration: Digest,
    ) -> Result<Valid<BehaviorAssertion>> {
        let input = self.input();
        let mut evaluator = EvaluatorIdentity::new(judge.evaluator_id(), &judge.backend.version);
        evaluator.configuration_digest = Some(configuration.into());
        let mut assertion = BehaviorAssertion::new(
            format!("{}-assertion", self.request.id),
            &input.run_id,
            &input.attempt_id,
            input.dataset.clone(),
            input.behavior.asserted(),
            RubricIdentity::new(&input.rubric.id, &input.rubric.version),
            evaluator,
            judgment,
        );
        assertion.turn = input.turn();
        let assertion = Valid::new(assertion)?;
        self.evidence.ground(&assertion)?;
        Ok(assertion)
    }
}

fn ungrounded(error: Error) -> Failure {
    let faults: Vec<_> =
        error.findings().iter().map(|fault| format!("{}: {}", fault.pointer(), fault.message())).collect();
    let why = if faults.is_empty() { error.to_string() } else { faults.join("; ") };
    Kind::InvalidResponse.because(format!("The response makes no valid assertion: {}", sanitized(&why)))
}

/// Refuses a request that is valid, but that no run can be judged by here.
pub(super) fn check_request(request: &SemanticJudgeRequest) -> Result<()> {
    if request.selection.occurrences.is_some() {
        return Err(Error::refused("the request asks for an occurrence ledger, which cannot be made here"));
    }
    let (behavior, mut findings) = (request.behavior.asserted(), Findings::new());
    check_behavior(&behavior, vocabulary_of(&behavior), &mut findings);
    if findings.has_errors() { Err(Error::in_file("the request", findings.into_vec())) } else { Ok(()) }
}

fn check_set(set: &ObservationSet, evidence: &Evidence) -> Result<()> {
    let findings = observe::recompute(set, evidence);
    if findings.iter().any(|finding| finding.is_error()) {
        return Err(Error::in_file("the observation set", findings));
    }
    Ok(())
}

/// The `evaluator.configurationDigest` of the assertions that `request` gives under a version of the prompt.
///
/// It covers the evaluator, the rubric, the limits and the blinding. A relative `executable` is resolved against the
/// working folder first. Our own prompt is [`PROMPT_VERSION`].
pub fn configuration_digest(request: &SemanticJudgeRequest, prompt_version: &str) -> Result<Digest> {
    let mut evaluator = request.evaluator.clone();
    if let Some(program) = &mut evaluator.executable {
        *program = backend::program_path(Path::new(program))?.to_string_lossy().into_owned();
    }
    let identity = request.blinding.evaluated_model_identity;
    Ok(rules::configuration_digest(prompt_version, &evaluator, &request.rubric, &request.limits, identity))
}
