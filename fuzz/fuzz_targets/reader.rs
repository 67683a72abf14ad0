//! The strict reader, held against serde_json, and the positions of its findings.

#![no_main]

use ebo::Finding;
use ebo::json::{self, Document, Keep};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = str::from_utf8(bytes).ok().map(|text| text.strip_prefix('\u{feff}').unwrap_or(text));
    let theirs = plain.map(serde_json::from_str::<Value>);
    match Document::parse(bytes) {
        Ok(document) => {
            let canonical = document.root().canonical();
            if let Some(theirs) = theirs {
                assert_eq!(canonical, json::canonical(&theirs.expect("what we read is JSON")));
            }
            let salvaged = Document::salvage(bytes, Keep::First).expect("a log may hold what a record does");
            assert_eq!(salvaged.root().canonical(), canonical);
            let again = Document::parse(canonical.as_bytes()).expect("the canonical form can be read");
            assert_eq!(again.digest(), document.digest());
            // In a large text, objects share their lists of names.
            let large = canonical + &" ".repeat(32 << 10);
            assert_eq!(Document::parse(large.as_bytes()).expect("space changes nothing").root(), document.root());
        }
        Err(finding) => {
            let is_mended = finding.code() == "duplicate-key" || finding.code() == "lone-surrogate";
            assert_eq!(Document::salvage(bytes, Keep::Last).map(|it| it.digest()).is_ok(), is_mended);
            if let Some(Ok(_)) = theirs {
                assert_eq!(finding.code(), "duplicate-key", "in nothing else are we stricter: {finding}");
            }
            if let Some(text) = plain {
                assert_lies_in(text, &finding);
            }
        }
    }
});

fn assert_lies_in(text: &str, finding: &Finding) {
    let (line, column) = finding.line().zip(finding.column()).expect("a syntax error has a place");
    let line = text.split('\n').nth(line - 1).expect("the line exists");
    assert!((1..=line.chars().count() + 1).contains(&column));
    if let Some((excerpt, caret)) = finding.excerpt() {
        assert!(caret <= excerpt.chars().count());
        assert!(!excerpt.contains(char::is_control));
    }
}
