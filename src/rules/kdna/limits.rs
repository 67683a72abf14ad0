//! What KDNA's reader refuses in any record, beyond what ours does.

use super::codes::{INPUT_INVALID, JSON_BOM_FORBIDDEN, JSON_LIMIT_EXCEEDED};
use crate::json::Document;
use crate::rules::Findings;

const MAX_BYTES: usize = 2 * 1024 * 1024;
const MAX_DEPTH: usize = 64;
/// Only numbers grow in canonical form, and none more than `1e20` does, from 4 bytes to 21.
const MAX_CANONICAL_GROWTH: usize = 6;

pub(super) fn check(document: &Document, findings: &mut Findings) {
    if document.has_mark() {
        let message = "the file starts with a byte-order mark, which KDNA's tools refuse; save it as plain UTF-8";
        findings.warning(JSON_BOM_FORBIDDEN, "", message);
    }
    let (size, depth) = (document.size(), document.depth());
    if depth > MAX_DEPTH {
        findings.error(
            JSON_LIMIT_EXCEEDED,
            "",
            format!("the record nests {depth} deep, over KDNA's limit of {MAX_DEPTH}"),
        );
    }
    if size > MAX_BYTES {
        findings.error(
            JSON_LIMIT_EXCEEDED,
            "",
            format!("the record is {size} bytes, over KDNA's limit of {MAX_BYTES}"),
        );
    } else if size * MAX_CANONICAL_GROWTH > MAX_BYTES {
        let size = document.root().canonical().len();
        if size > MAX_BYTES {
            let message = format!("the record's canonical form is {size} bytes, over KDNA's limit of {MAX_BYTES}");
            findings.error(INPUT_INVALID, "", message);
        }
    }
}
