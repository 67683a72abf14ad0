//! Strict reading of a model's response. Nothing in it is repaired, dropped or guessed.

use std::collections::{HashMap, HashSet};

use ebo_contracts::__private::quoted;
use ebo_contracts::json;
use ebo_contracts::records::ebo::{AbstainedJudgment, AssessedJudgment, Assessment, Judgment, SemanticJudgeInput};
use serde_json::{Map, Value, json};

use super::failure::{Failure, Kind, sanitized};
use super::prompt::{citable, question_of};
use super::text::units;

const MAX_TEXT_UNITS: usize = 8192;
const MEMBERS: [&str; 8] = [
    "disposition",
    "assessment",
    "confidence",
    "reason",
    "missingEvidenceCapability",
    "rationale",
    "alternativeExplanation",
    "citations",
];

/// The judgment in a response to `input`. The bounds that an assertion shares are checked with the assertion.
pub(super) fn read(response: &Value, input: &SemanticJudgeInput, max_output: u64) -> Result<Judgment, Failure> {
    let length = units(&json::canonical(response));
    if length as u64 > max_output {
        let message = format!("The response has {length} characters, and maxOutputChars is {max_output}.");
        return Err(Kind::OutputLimit.because(message));
    }
    read_judgment(response, input).map_err(|message| Kind::InvalidResponse.because(message))
}

fn read_judgment(response: &Value, input: &SemanticJudgeInput) -> Result<Judgment, String> {
    with_exactly(response, "The response", &["judgment"])?;
    let stated = &response["judgment"];
    let mut members = with_exactly(stated, "The judgment", &MEMBERS)?.clone();
    let (assessed, must_be_null) = match stated["disposition"].as_str() {
        Some("assessed") => (true, ["reason", "missingEvidenceCapability"]),
        Some("abstained") => (false, ["assessment", "confidence"]),
        _ => return Err("The disposition is neither \"assessed\" nor \"abstained\".".to_owned()),
    };
    if let Some(name) = must_be_null.into_iter().find(|name| !stated[name].is_null()) {
        return Err(format!("The judgment is {}, so its {name} must be null.", stated["disposition"]));
    }
    if let Some((name, _)) =
        members.iter().find(|(_, text)| text.as_str().is_some_and(|text| units(text) > MAX_TEXT_UNITS))
    {
        return Err(format!("The {name} is longer than {MAX_TEXT_UNITS} characters."));
    }
    if assessed {
        with_exactly(&stated["confidence"], "The confidence", &["value", "scale"])?;
        members.insert("assessment".to_owned(), assessment(&stated["assessment"], input)?);
    }
    members.insert("citations".to_owned(), citations(&stated["citations"], input)?);

    members.retain(|_, value| !value.is_null());
    let judgment = if assessed {
        serde_json::from_value::<AssessedJudgment>(members.into()).map(Judgment::from)
    } else {
        serde_json::from_value::<AbstainedJudgment>(members.into()).map(Judgment::from)
    };
    judgment.map_err(|error| format!("The judgment has the wrong shape: {}.", sanitized(&error.to_string())))
}

fn with_exactly<'a>(value: &'a Value, what: &str, names: &[&str]) -> Result<&'a Map<String, Value>, String> {
    let members = value.as_object().ok_or_else(|| format!("{what} is not a JSON object."))?;
    if let Some(extra) = members.keys().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("{what} has the member {}, which a judge may not give.", quoted(extra)));
    }
    match names.iter().find(|name| !members.contains_key(**name)) {
        Some(missing) => Err(format!("{what} lacks the member \"{missing}\".")),
        None => Ok(members),
    }
}

/// The full citations that the handles stand for. Two steps of one call share their events, which are cited once.
fn citations(handles: &Value, input: &SemanticJudgeInput) -> Result<Value, String> {
    let handles = handles.as_array().ok_or("The citations are not an array.")?;
    let limit = input.limits.max_citations;
    if handles.len() as u64 > limit {
        return Err(format!("The response has {} citations, and maxCitations is {limit}.", handles.len()));
    }
    let mut offered: HashMap<_, _> = citable(input).map(|(handle, item)| (handle, Some(item))).collect();
    let mut citations = Vec::new();
    for handle in handles {
        let handle = handle.as_str().ok_or("A citation is not a handle.")?;
        match offered.get_mut(handle).map(Option::take) {
            None => return Err(format!("The response cites {}, which is no handle of the input.", quoted(handle))),
            Some(None) => return Err(format!("The response cites {} twice.", quoted(handle))),
            Some(Some(item)) => citations.extend(item.citations()),
        }
    }
    let mut seen = HashSet::new();
    citations.retain(|&citation| seen.insert(&citation.event_id));
    Ok(json!(citations))
}

/// The assessment that a label of this question stands for.
fn assessment(label: &Value, input: &SemanticJudgeInput) -> Result<Value, String> {
    let question = question_of(input);
    let assessment = Assessment::ALL.iter().find(|&&assessment| *label == question.label(assessment));
    assessment.map(|assessment| json!(assessment)).ok_or_else(|| "The assessment is none of those offered.".to_owned())
}
