//! Record locators and their JSON Pointers, held against serde_json, in a captured and an imported bundle.

#![no_main]

use std::sync::LazyLock;

use ebo::evidence::{Evidence, Resolver, import};
use ebo::json::{self, Document};
use ebo::records::ebo::NativeReference;
use serde_json::Value;
use tempfile::TempDir;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");
const ODD_NAMES: &str = r##"{"": {"": [0]}, "~": [[1], {"/": 2}], "a/b": {"~0": 3, "~1": 4}, "0": 5, "-": 6, "#": 7}"##;

static BUNDLES: LazyLock<(TempDir, [Evidence; 2])> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let imported = folder.path().join("run");
    import::log(format!("{EXAMPLES}/logs/claude-transcript.jsonl"), &imported, &Default::default()).unwrap();
    let captured = Evidence::open(format!("{EXAMPLES}/bundles/codex-run")).unwrap();
    (folder, [captured, Evidence::open(imported).unwrap()])
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(locator) = str::from_utf8(bytes) else { return };
    let (base, pointer) = locator.split_once('#').unwrap_or((locator, ""));

    let odd = Document::parse(ODD_NAMES.as_bytes()).unwrap();
    let found = odd.root().at(pointer).map(|node| node.canonical());
    assert_eq!(found, target(&odd.root().to_value(), pointer).map(json::canonical));

    for evidence in &BUNDLES.1 {
        let records = &evidence.dataset().native_records;
        let artifact = &records[0].reference.artifact_id;
        let whole = NativeReference::new(artifact, base);
        let expected = records
            .iter()
            .find(|record| record.reference == whole)
            .filter(|_| target(&evidence.record(&whole).unwrap().document().to_value(), pointer).is_some());
        let resolved = evidence.resolve(&NativeReference::new(artifact, locator));
        assert_eq!(resolved.map(|found| found.digest.to_string()), expected.map(|record| record.digest.clone()));
    }
});

/// serde_json lets a `~` that escapes nothing stand for itself, which RFC 6901 does not.
fn target<'a>(value: &'a Value, pointer: &str) -> Option<&'a Value> {
    value.pointer(pointer).filter(|_| pointer.split('~').skip(1).all(|rest| rest.starts_with(['0', '1'])))
}
