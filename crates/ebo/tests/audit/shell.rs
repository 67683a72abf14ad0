//! Command lines, read as simple commands.

use ebo::shell::{Command, Joint, Script};

fn lines(source: &str) -> Vec<String> {
    let script = Script::parse(source);
    assert!(script.is_complete, "{source}");
    script.commands.iter().map(|command| command.words.join("·")).collect()
}

fn find(source: &str, program: &str) -> Command {
    Script::parse(source).commands.into_iter().find(|command| command.program() == program).unwrap()
}

#[test]
fn quotes_comments_and_documents_hold_no_commands() {
    assert_eq!(lines(r#"echo "a; \"b\"" 'c | d' e\ f # && pytest"#), [r#"echo·a; "b"·c | d·e f"#]);
    assert_eq!(lines("cat <<'E' > notes && ls\npytest\nE\npwd"), ["cat", "ls", "pwd"]);
    assert_eq!(lines("cargo \\\n  test\r\nls\r\n"), ["cargo·test", "ls"]);
    let cat = find("cat <<E >> 'ü.py' 2>&1\nx = 1\nE", "cat");
    assert_eq!((cat.writes, cat.input.as_deref()), (vec!["ü.py".to_owned()], Some("x = 1\n")));
}

#[test]
fn commands_are_found_in_every_construct() {
    assert_eq!(lines("if a; then b; elif c; then d; else e; fi"), ["a", "b", "c", "d", "e"]);
    assert_eq!(lines("while a; do (b; { c; }); done; case x in y) d;; esac; time e"), ["a", "b", "c", "d", "e"]);
    assert_eq!(lines("out=$(cargo test) || exit 1"), ["cargo·test", "", "exit·1"]);
    assert_eq!(lines(r#"/bin/bash -lc 'sh -c "go vet" && ls'"#), ["go·vet", "ls"]);
    assert_eq!(lines("bash -n run.sh; bash run.sh -c x"), ["bash·-n·run.sh", "bash·run.sh·-c·x"]);
    assert_eq!(lines("zsh -c 'a | b'"), ["a", "b"]);
}

#[test]
fn joints_and_pipes_are_kept() {
    let script = Script::parse("(a && b) | c || d; e & ! f");
    let joints: Vec<_> = script.commands.iter().map(|command| command.joint).collect();
    assert_eq!(joints, [Joint::And, Joint::Pipe, Joint::Or, Joint::Sequence, Joint::Background, Joint::Sequence]);
    let pipes: Vec<_> = script.commands.iter().map(|command| command.piped_to).collect();
    assert_eq!(pipes, [Some(2), Some(2), None, None, None, None]);
    assert!(script.commands[3].is_fallback && script.commands[5].is_negated && !script.commands[4].is_fallback);
    assert_eq!(find("a && b | c", "a").piped_to, None);
    assert!(find("a && b > log", "b").is_redirected && !find("a && b > log", "a").is_redirected);
    assert!(!find("a 2> log", "a").is_redirected && find("a &> log", "a").is_redirected);
}

#[test]
fn the_lines_own_state_is_followed() {
    assert_eq!(lines("F='a b'; for f in $F; do rm \"$f\" ${F}.c $G; done")[1], "rm·a·b·a b.c·$G");
    assert_eq!(find("t=$(mktemp -d); echo > \"$t/x\"", "echo").writes, ["$(mktemp -d)/x"]);
    assert_eq!(find("cd a && (cd /b); cd c; make", "make").directory.as_deref(), Some("a/c"));
    let make = find("set -euo pipefail; A=1 make", "make");
    assert!(make.exits_on_error && make.has_pipefail && make.assignments == ["A=1"]);
    assert!(!find("set -o pipefail; set +o pipefail; make", "make").has_pipefail);
    assert_eq!(find(r".\tools\gradlew.bat test", "gradlew").arguments(), ["test"]);
}

#[test]
fn lines_past_the_limits_are_incomplete() {
    for opener in ["(", "$(", "{ ", "if a; then ", "\"$(", "${a:-", "$((", "a | ", "a && ", "[[ ! ", "<("] {
        assert!(!Script::parse(&format!("{}x", opener.repeat(2000))).is_complete, "{opener}");
    }
    assert!(!Script::parse(&"x".repeat(300_000)).is_complete);
    let doubled = Script::parse(&format!("a=xx; {} echo $a", "a=$a$a;".repeat(100)));
    assert!(doubled.commands.last().unwrap().words.concat().len() < 1 << 20);
}

#[test]
fn any_text_is_read() {
    let pieces: Vec<_> =
        "a|é|😀| |\n|'|\"|\\|$|(|)|{|}|[|]|`|<<|<|>|&|;|=|#|!|if |do |case |bash -c ".split('|').collect();
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..3000 {
        let source: String = (0..random.usize(1..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let commands = Script::parse(&source).commands;
        for (index, command) in commands.iter().enumerate() {
            assert!(command.piped_to.is_none_or(|reader| index < reader && reader < commands.len()), "{source}");
        }
    }
}
