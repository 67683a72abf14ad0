//! Plans the calls for each of a study's questions, and makes them once they are approved.

use std::path::Path;

use ebo_contracts::records::ebo::{JudgeParse, StudySettings};
use ebo_host::shown;

use super::layout::{JUDGMENTS, RUNS};
use super::outcome::{Outcome, Plan, PlannedQuestion};
use super::settings::{Options, question_of, template_of};
use crate::judge::corpus;
use crate::views::Prices;
use crate::{Progress, Result, judge};

pub(super) fn judge_runs(
    folder: &Path,
    settings: &StudySettings,
    options: &Options,
    approve: impl FnOnce(&Plan) -> Result<Option<judge::Options>>,
    outcome: &mut Outcome,
    progress: &dyn Progress,
) -> Result<()> {
    let (runs, output) = (folder.join(RUNS), folder.join(JUDGMENTS));
    let pace = corpus::Settings { max_cost: settings.max_cost_usd, ..options.pace.clone() };
    let (mut questions, mut reports) = (Vec::new(), Vec::new());
    for asked in &settings.questions {
        let report = corpus::plan(&runs, &output, &template_of(asked), &pace, progress)?;
        let (judge, size) = (asked.request.evaluator.clone(), report.to_do());
        if size.calls > 0 {
            let estimated_cost = Prices::built_in().estimate(&judge.model, size.input_tokens, size.output_tokens);
            let (question, masked_secrets) = (question_of(asked).text().to_owned(), report.masked_secrets());
            questions.push(PlannedQuestion { question, judge, size, masked_secrets, estimated_cost });
        }
        reports.push(report);
    }

    let claude_program = settings.claude_program.as_ref().map(Into::into);
    let plan = Plan { questions, api_key_env: settings.api_key_env.clone(), claude_program };
    let access = if plan.questions.is_empty() { None } else { approve(&plan)? };
    for (asked, mut report) in settings.questions.iter().zip(reports) {
        let (planned, judged_before) = (report.to_do().calls, outcome.judged);
        if let Some(access) = access.as_ref().filter(|_| outcome.stop.is_none() && planned > 0) {
            report = corpus::judge(&runs, &output, &template_of(asked), &pace, access, progress)?;
            outcome.stop = report.stop.take();
        }
        report.items.iter().for_each(|item| count(item, outcome));
        // A run that a stop left unopened is one item, however many turns it has, so the plan says what is left.
        if access.is_none() || outcome.stop.is_some() {
            outcome.calls_left += planned.saturating_sub(outcome.judged - judged_before);
        }
    }
    Ok(())
}

fn count(item: &corpus::Item, outcome: &mut Outcome) {
    let cause = match &item.outcome {
        corpus::Outcome::Judged(judged, _) => match &judged.record().parse {
            JudgeParse::Failed(failure) => format!("{}: {}", failure.kind, failure.message),
            _ => {
                outcome.judged += 1;
                return;
            }
        },
        corpus::Outcome::FailedBefore(_) => "it failed before; --retry-failed judges it again".to_owned(),
        corpus::Outcome::Refused(error) => error.to_string(),
        _ => return,
    };
    let turn = item.turn.map(|turn| format!(", turn {turn}")).unwrap_or_default();
    outcome.failed.push(format!("{}{turn}: {cause}", shown(&item.bundle)));
}
