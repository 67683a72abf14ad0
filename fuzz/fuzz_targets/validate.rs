//! Recognition, schemas, types and rules. The first line is the record, and the others are its companions.

#![no_main]

use ebo::json::Document;
use ebo::{Context, Report};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    ebo_fuzz::mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines: Vec<_> = bytes.trim_ascii().split(|byte| *byte == b'\n').collect();
    let reports = ebo::validate_with(lines[0], &lines[1..], Context::default());
    assert_eq!(reports.len(), lines.len());
    lines.iter().zip(&reports).for_each(|(line, report)| check(line, report));
});

fn check(record: &[u8], report: &Report) {
    let digest = Document::parse(record).ok().map(|document| document.digest());
    assert_eq!(report.digest(), digest);
    assert!(!report.is_valid() || digest.is_some() && report.contract().is_some());
    for finding in report.findings() {
        assert!(!finding.sentence().contains(char::is_control), "a terminal would obey this: {finding:?}");
    }
}
