//! What SDAQF means by white space, by equal but for case, and by text that is fit to publish.

use std::fmt::Display;
use std::sync::LazyLock;

use regex::Regex;

use super::codes::LOCAL_PATH_IN_TEXT;
use crate::rules::Findings;

/// Unicode's white space, and the four separators that Python counts with it.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{1c}'..='\u{1f}')
}

/// Full case folding: texts that differ only in case become equal, as `Straße` and `STRASSE` do.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for character in text.chars().flat_map(char::to_lowercase) {
        match character {
            // The way through capitals would make the dotless i a dotted one, which folding does not.
            'ı' => folded.push(character),
            _ => folded.extend(character.to_uppercase().flat_map(char::to_lowercase)),
        }
    }
    folded
}

/// What is left of a statement without its case and punctuation: its ASCII words, with one space between them.
pub fn statement_key(statement: &str) -> String {
    let folded = fold(statement);
    let words = folded.split(|character: char| !character.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether the text has one of the shapes that SDAQF refuses: an AWS key, a GitHub token or a private key.
pub fn has_secret(text: &str) -> bool {
    let after =
        |prefix: &'static str| text.match_indices(prefix).map(|(at, prefix)| &text.as_bytes()[at + prefix.len()..]);
    // The prefix is sought by its first three letters, since `AKIAKIA` holds it twice.
    let is_aws_key = |rest: &[u8]| matches!(rest.get(..17), Some([b'A', key @ ..]) if key.iter().all(|c| c.is_ascii_digit() || c.is_ascii_uppercase()));
    let is_github_token = |rest: &[u8]| matches!(rest.get(..22), Some([b'p' | b'o' | b'u' | b's' | b'r', b'_', token @ ..]) if token.iter().all(u8::is_ascii_alphanumeric));
    let is_private_key = |rest: &[u8]| {
        let mut after_kind =
            ["", "RSA ", "EC ", "OPENSSH "].iter().filter_map(|kind| rest.strip_prefix(kind.as_bytes()));
        after_kind.any(|rest| rest.starts_with(b"PRIVATE KEY-----"))
    };
    after("AKI").any(is_aws_key) || after("gh").any(is_github_token) || after("-----BEGIN ").any(is_private_key)
}

/// Whether the text shows a path in somebody's home folder.
pub fn has_home_path(text: &str) -> bool {
    static PATTERN: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?i)[a-z]:[/\\]Users[/\\]|/Users/|/home/[^/\s]+/").ok());
    PATTERN.as_ref().is_none_or(|pattern| pattern.is_match(text))
}

/// Whether the text shows no drive, URL or system folder, and has no character that could disguise one.
pub fn is_path_free(text: &str) -> bool {
    const SYSTEM_FOLDERS: [&str; 9] = ["etc", "home", "opt", "private", "root", "tmp", "usr", "var", "users"];
    let is_drive = |bytes: &[u8]| matches!(bytes, [letter, b':', b'/' | b'\\'] if letter.is_ascii_alphabetic());
    let is_system_folder = |name: &str| SYSTEM_FOLDERS.iter().any(|folder| folder.eq_ignore_ascii_case(name));
    let disguises = |c: char| c.is_ascii_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    !(text.as_bytes().windows(3).any(is_drive)
        || text.split('/').skip(1).any(is_system_folder)
        || text.contains(disguises))
}

pub(super) fn check_path_free(text: &str, pointer: impl Display, findings: &mut Findings) {
    if !is_path_free(text) {
        findings.error(LOCAL_PATH_IN_TEXT, pointer, "this shows a system folder, a drive or a URL");
    }
}
