//! Specification ingestion. A baseline reads back as valid, and CRLF line ends give the same requirements.

#![no_main]

use ebo::records::sdaqf::RequirementBaseline;
use ebo::sdaqf::{Specification, gate, ingest};
use ebo::{Result, Valid};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(baseline) = baseline_of(bytes) else { return };
    assert!(ebo::validate(baseline.canonical().as_bytes()).is_valid());
    gate::requirements(&baseline, None);
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| !text.contains('\r')) {
        let from_windows = baseline_of(text.replace('\n', "\r\n").as_bytes()).expect("CRLF changes nothing");
        assert_eq!(from_windows.requirements, baseline.requirements);
    }
});

fn baseline_of(bytes: &[u8]) -> Result<Valid<RequirementBaseline>> {
    let now = "2026-03-02T09:00:00Z".parse().unwrap();
    Ok(ingest(&Specification::new("spec.md", bytes, now)?, now)?.into_baseline())
}
