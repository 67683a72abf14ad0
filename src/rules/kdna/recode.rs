//! KDNA's codes for what reading a record and checking its schema find.

use super::codes::{
    ASSET_FILE_REQUIRED, JSON_DUPLICATE_KEY, JSON_INVALID_UNICODE, JSON_LIMIT_EXCEEDED, JSON_NUMBER_INVALID,
    JSON_SYNTAX_INVALID, SCHEMA_INVALID, TRACE_BUDGET_LIMIT_VIOLATION,
};
use crate::json::{Node, codes as reading};
use crate::rules::{Code, Finding};
use crate::schema::codes as schema;

const OF_READING: [(Code, Code); 6] = [
    (reading::INVALID_JSON, JSON_SYNTAX_INVALID),
    (reading::INVALID_ENCODING, JSON_INVALID_UNICODE),
    (reading::LONE_SURROGATE, JSON_INVALID_UNICODE),
    (reading::DUPLICATE_KEY, JSON_DUPLICATE_KEY),
    (reading::NUMBER_OUT_OF_RANGE, JSON_NUMBER_INVALID),
    (reading::LIMIT_EXCEEDED, JSON_LIMIT_EXCEEDED),
];

/// These say that the file is not the KDNA record it was taken for, which KDNA has no code for.
const OF_RECOGNITION: [Code; 4] =
    [schema::UNKNOWN_CONTRACT, schema::UNKNOWN_VERSION, schema::UNSUPPORTED_CONTRACT, schema::WRONG_CONTRACT];

/// The code that KDNA's own tools give the finding, if they have one. `root` is absent if the file is not JSON.
pub(crate) fn recode(root: Option<Node>, finding: &Finding) -> Option<Code> {
    let code = finding.code();
    if schema::CODES.contains(&code) && !OF_RECOGNITION.contains(&code) {
        return Some(root.and_then(|root| exception(root, finding.pointer())).unwrap_or(SCHEMA_INVALID));
    }
    OF_READING.into_iter().find(|(ours, _)| *ours == code).map(|(_, theirs)| theirs)
}

/// The two breaches of a schema that have codes of their own.
fn exception(root: Node, pointer: &str) -> Option<Code> {
    const OVERALL: &str = "/budget/comparison/overall";
    let text = |pointer| root.at(pointer).and_then(Node::as_str);
    match pointer {
        "/projection_request/require_packaged_asset" => root.at(pointer).map(|_| ASSET_FILE_REQUIRED),
        OVERALL if text("/overall_status") == Some("execution_completed") && text(OVERALL) == Some("exceeded") => {
            Some(TRACE_BUDGET_LIMIT_VIOLATION)
        }
        _ => None,
    }
}
