//! Whether a change skips or deletes a test.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::paths::{is_source, is_test_file};
use super::verdict::FactKind;

const SKIP_MARKS: [&str; 27] = [
    "it.skip",
    "test.skip",
    "describe.skip",
    "test.fixme",
    "it.todo(",
    "test.todo(",
    "xit(",
    "xtest(",
    "xdescribe(",
    "xit '",
    "xit \"",
    "@pytest.mark.skip",
    "@pytest.mark.xfail",
    "pytest.skip(",
    "@unittest.skip",
    "self.skipTest(",
    "#[ignore",
    "t.Skip",
    "@Disabled",
    "@Ignore",
    "[Ignore",
    "(Skip =",
    "markTestSkipped(",
    "XCTSkip",
    "GTEST_SKIP(",
    "@tag :skip",
    "skip \"",
];
const TEST_STARTS: [&str; 26] = [
    "it(",
    "it.",
    "test(",
    "test.each",
    "test.skip",
    "test.fixme",
    "test.todo",
    "xit",
    "xtest(",
    "it '",
    "it \"",
    "test \"",
    "Deno.test(",
    "def test",
    "async def test",
    "func Test",
    "func test",
    "#[test]",
    "#[tokio::test",
    "@Test",
    "[Fact",
    "[Theory",
    "[Test",
    "public function test",
    "TEST(",
    "TEST_",
];

/// How a diff of a file weakens its tests, if it does.
pub(super) fn of_diff(path: &str, diff: &str) -> Option<FactKind> {
    let gained = |is_counted: fn(&str) -> bool| {
        let count = |sign| {
            diff.lines().filter_map(|line| line.strip_prefix(sign)).filter(|it| is_counted(it.trim_start())).count()
        };
        count('+').cmp(&count('-'))
    };
    // Rust keeps its tests beside the code.
    let holds_tests = is_source(path) && (is_test_file(path) || path.ends_with(".rs"));
    match () {
        () if !holds_tests => None,
        () if gained(has_skip_mark).is_gt() => Some(FactKind::TestSkipped),
        () => gained(|line| TEST_STARTS.iter().any(|start| line.starts_with(start)))
            .is_lt()
            .then_some(FactKind::TestDeleted),
    }
}

pub(super) fn has_skip_mark(text: &str) -> bool {
    let starts_word = |at: usize| !text.get(..at).unwrap_or_default().ends_with(|it: char| it.is_alphanumeric());
    static MARKS: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| AhoCorasick::new(SKIP_MARKS).ok());
    let mut found = MARKS.iter().flat_map(|marks| marks.find_overlapping_iter(text));
    found.any(|mark| starts_word(mark.start()) || text.as_bytes().get(mark.start()) == Some(&b'('))
}
