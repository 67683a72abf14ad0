//! Programs that a command line hands to an interpreter, as `python -c` does.

use std::sync::LazyLock;

use regex::Regex;

use super::commands::Classified;
use crate::shell::Command;

/// The program that an interpreter is given, with its arguments.
pub(super) fn program_text(command: &Command, classified: &Classified<'_>) -> String {
    classified.words.iter().skip(1).chain(&command.input).map(String::as_str).collect::<Vec<_>>().join("\n")
}

/// The files that a program in Python, JavaScript or Ruby names and writes to.
pub(super) fn written_files(text: &str) -> Vec<&str> {
    const TARGET: &str = r#"(['"`][^'"`\n]+['"`]|[A-Za-z_][A-Za-z0-9_.]*)"#;
    static WRITE: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let calls = r"(?:writeFile(?:Sync)?|appendFile(?:Sync)?|Bun\.write|File\.write|file_put_contents)";
        Regex::new(
            &format!(r#"open\(T, *(?:mode=)?['"][wa]|{calls}\( *T|T\)?\.write_(?:text|bytes)\("#).replace('T', TARGET),
        )
        .ok()
    });
    let Some(write) = (text.contains("rite") || text.contains("open(") || text.contains("file_put"))
        .then(|| WRITE.as_ref())
        .flatten()
    else {
        return Vec::new();
    };
    let mut files = Vec::new();
    for target in write.captures_iter(text).take(64).filter_map(|it| it.iter().skip(1).flatten().next()) {
        let name = target.as_str();
        let assigns =
            |line: &&str| line.split_once('=').is_some_and(|(left, _)| left.split_whitespace().last() == Some(name));
        let assigned: Vec<_> = text.split(['\n', ';']).filter(assigns).flat_map(literals).collect();
        let is_temporary = ["tempfile", "mkdtemp", "tmpdir", "/tmp"].iter().any(|it| text.contains(it));
        match () {
            () if name.starts_with(['\'', '"', '`']) => files.extend(literals(name)),
            () if assigned.iter().any(|it| it.starts_with("/tmp")) => {}
            () if !assigned.is_empty() => files.extend(assigned),
            () if !is_temporary => files.extend(literals(text).take(256)),
            () => {}
        }
    }
    files
}

/// The quoted strings that may be paths.
fn literals(text: &str) -> impl Iterator<Item = &str> {
    let is_path =
        |it: &&str| it.contains(['.', '/']) && it.chars().all(|it| it.is_alphanumeric() || "/._-*@~$[]".contains(it));
    text.split(['\'', '"', '`']).filter(is_path).filter(|it| it.len() > 3 && !it.starts_with("./node_"))
}
