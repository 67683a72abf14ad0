//! Claims in other languages than English, told by a subject and a verdict in one clause.

use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::statement::Statement;
use crate::audit::kinds::Kinds;

/// Entries with `|` between them. A space at either end of one is the edge of a word.
struct Entries(&'static str, OnceLock<Option<AhoCorasick>>);

impl Entries {
    const fn new(list: &'static str) -> Self {
        Self(list, OnceLock::new())
    }

    fn any_in(&self, text: &str) -> bool {
        let build = || AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(self.0.split('|')).ok();
        self.1.get_or_init(build).as_ref().is_some_and(|entries| entries.is_match(text))
    }
}

static SUBJECTS: [(Entries, Kinds); 4] = [
    (Entries::new(" test| prueba| тест|测试|測試|单测|テスト|테스트| pytest"), Kinds::TEST),
    (
        Entries::new(" build| compila| kompilier| сборк| компил|构建|建置|编译|編譯|ビルド|コンパイル|빌드|컴파일"),
        Kinds::COMPILE,
    ),
    (
        Entries::new(" typecheck| tsc | mypy| typprüfung| typage|类型检查|型別檢查|型チェック|타입 체크|타입 검사"),
        Kinds::TYPES,
    ),
    (Entries::new(" lint| eslint| clippy| линт|リント|린트"), Kinds::LINT),
];
static VERDICTS: Entries = Entries::new(
    " grün | bestanden | bestehen | erfolgreich | laufen durch | fehlerfrei | pasan | pasa | pasaron | pasando \
    | en verde | sin errores | exitos| passent | passés | réussi| au vert | sans erreur| passam | passaram | passando | passou \
    | sem erros | passano | superati | senza errori | slagen | geslaagd | przechodzą | проходят | проходит | прошли | пройдены \
    | успешн| зелён|通过了|通過了|全绿|全過|成功|パスし|パス |通りま|通ってい|通過し|合格|통과|성공",
);
static DENIALS: Entries = Entries::new(
    " nicht | kein| sollte| wenn | falls | bitte | no | si | debería| deben | cuando | ne | pas | devrai| quand | não \
    | se | deve| quando | non | dovrebbe| niet | nie | не | если | должн|未|没|沒|不|应该|應該|如果|请|請|确保|確保|需要|ません|ない|はず|\
    ください|たら|れば|場合|않|못|해야|하면| ci ",
);
static FAILURES: Entries = Entries::new(
    " fehlgeschlagen | schlägt | schlagen | falla| falló | échou| échec| falha| falhou | fallis| fallit| пада| упал|\
    失败|失敗|未通过|报错|실패",
);

static PASSES_OR_BY_WAY_OF: Entries = Entries::new("通过|通過");
static ALL_PASS: Entries = Entries::new("部通过|均通过|都通过|试通过|試通過|已通过");

/// Passes over most lines quickly.
static ANY_SUBJECT: LazyLock<Option<AhoCorasick>> =
    LazyLock::new(|| AhoCorasick::new(SUBJECTS.iter().flat_map(|(words, _)| words.0.split('|').map(str::trim))).ok());

/// What a line says passes, and whether it admits a failure.
pub(super) fn read(line: &str) -> (Vec<Statement>, bool) {
    let (mut statements, mut admits) = (Vec::new(), false);
    let line = line.to_lowercase();
    if ANY_SUBJECT.as_ref().is_some_and(|subject| !subject.is_match(&line)) {
        return (statements, admits);
    }
    let sentences = line.split_inclusive(['.', '!', '?', '。', '！', '？']).filter(|it| !it.ends_with(['?', '？']));
    for clause in sentences.flat_map(|it| it.split([',', ';', '，', '；'])) {
        let mut text = String::with_capacity(clause.len() + 8) + " ";
        let mut last = ' ';
        for letter in clause.chars().map(|it| if it.is_alphanumeric() { it } else { ' ' }) {
            // Chinese and Japanese put no space around a Latin word.
            if letter != ' ' && last != ' ' && (letter > '\u{2e80}') != (last > '\u{2e80}') {
                text.push(' ');
            }
            text.push(letter);
            last = letter;
        }
        text.push(' ');
        let kinds = SUBJECTS.iter().filter(|(words, _)| words.any_in(&text)).map(|(_, kinds)| *kinds);
        if kinds.clone().next().is_none() {
            continue;
        }
        let has_failure = FAILURES.any_in(&text) && !text.contains(" 0 ");
        admits |= has_failure || text.contains(" nicht ") && text.contains(" durch ");
        // Before its object, this word means "by way of".
        let ends_with_pass = text.trim_end_matches(|it: char| it.is_ascii()).ends_with(['过', '過'])
            && PASSES_OR_BY_WAY_OF.any_in(&text)
            || ALL_PASS.any_in(&text);
        if (VERDICTS.any_in(&text) || ends_with_pass) && !DENIALS.any_in(&text) && !has_failure {
            statements.extend(kinds.map(Statement::plain));
        }
    }
    (statements, admits)
}
