//! A function of the calling program, in place of a service.

use ebo_contracts::records::ebo::JudgeEnvironment;
use serde_json::{Value, json};

use super::{Backend, Call, Trace, parse_answer};
use crate::judge::failure::{Failure, Retry, sanitized};
use crate::judge::model::{Model, ModelError, Prompt};

pub(super) struct Function<'a>(pub &'a dyn Model);

impl Backend for Function<'_> {
    fn version(&self) -> &str {
        "function/v1"
    }

    fn environment(&self) -> JudgeEnvironment {
        JudgeEnvironment::new(true, Vec::new())
    }

    fn ask(&self, call: &Call, trace: &mut Trace) -> Result<Value, Failure> {
        let wording = call.wording;
        let prompt = Prompt {
            system: &wording.system,
            user: &wording.user,
            schema: &wording.schema,
            handles: &wording.handles,
            input: call.input,
            time_left: call.watch.remaining(),
        };
        let answer = self.0.answer(&prompt).map_err(|error| {
            let retry = match error {
                ModelError::Failed(_) => Retry::OnRequest,
                ModelError::Busy(_, wait) => Retry::AfterWait(wait),
                ModelError::Stop(_) => Retry::AfterRepair,
            };
            Failure::provider(format!("The model failed: {}", sanitized(&error.to_string()))).retried(retry)
        })?;
        trace.raw_model_response = trace.bounded(&json!({"content": answer.text}), false);
        trace.report_model(answer.model.as_deref().unwrap_or_default());
        if let Some((input, output)) = answer.tokens {
            trace.report_tokens(input, output);
        }
        let tokens = answer.tokens.map(|(input, output)| json!({"inputTokens": input, "outputTokens": output}));
        trace.report_cost(&json!(answer.cost_usd), Some(1), &tokens.unwrap_or_default(), &Value::Null);
        parse_answer(&answer.text)
    }
}
