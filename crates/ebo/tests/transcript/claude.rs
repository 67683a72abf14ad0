//! Claude Code's logs as steps.

use serde_json::json;

use super::*;
use crate::import::logs::*;
use crate::support::Edit;

fn answered(id: &str, content: &str, is_error: bool) -> Value {
    result(id).set("/message/content/0/content", content).set("/message/content/0/is_error", is_error)
}

#[test]
fn a_turn_runs_from_a_persons_prompt_to_the_next() {
    let slash = "<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>12</command-args>";
    let run = read(&[
        prompt("<local-command-caveat>Take care.</local-command-caveat>").set("/isMeta", true),
        prompt("<system-reminder>Be brief.</system-reminder>\nFix it").set("/cwd", "/app").set("/gitBranch", "main"),
        edit("e"),
        result("e"),
        prompt("[Request interrupted by user]"),
        json!({"type": "file-history-snapshot"}),
        prompt(slash).set("/gitBranch", "fix"),
        reply("m", text("Fine."), 3).set("/message/usage/cache_read_input_tokens", 90),
    ]);
    let expected = [
        "1-1 Context",
        "2-2 prompt Fix it",
        r#"3-4 edit a.py "@@\n-e\n+b\n" Succeeded"#,
        "5-5 Interruption",
        "7-7 prompt /review 12",
        "8-8 message Fine.",
    ];
    assert_eq!(story(&run), expected);
    let turns = run
        .turns
        .iter()
        .map(|it| (it.first.line, it.last.line, it.interrupted, it.branch.as_deref(), it.total().input));
    assert_eq!(Vec::from_iter(turns), [(1, 6, true, Some("main"), Some(10)), (7, 8, false, Some("fix"), Some(100))]);
    assert_eq!((run.project.as_deref(), run.total().cache_read, run.total().cost_usd), (Some("/app"), Some(90), None));
    assert!(run.turns[0].closing_message().is_none());
}

#[test]
fn a_command_has_its_status_or_the_reason_for_none() {
    for (content, is_error, expected) in [
        ("Exit code 1 is what it prints", false, r#"Some(0) "Exit code 1 is what it prints" Succeeded"#),
        ("Exit code 2\nno", true, r#"Some(2) "no" Failed"#),
        ("Exit code 143\nCommand timed out after 2m", true, r#"Some(143) "Command timed out after 2m" Interrupted"#),
        ("The user doesn't want to go on", true, r#"None "The user doesn't want to go on" Refused"#),
        ("<tool_use_error>No</tool_use_error>", true, r#"None "<tool_use_error>No</tool_use_error>" Refused"#),
    ] {
        assert_eq!(
            story(&read(&[bash("a", "make"), answered("a", content, is_error)])),
            [format!("1-2 $ make {expected}")]
        );
    }
    assert_eq!(story(&read(&[bash("a", "make")])), [r#"1-1 $ make None "" Pending"#]);
}

#[test]
fn a_background_command_ends_in_a_poll_or_a_notification() {
    let started =
        [prompt("go"), bash("a", "make"), answered("a", "Command running in background with ID: b1. More.", false)];
    let polled = "<status>failed</status>\n<exit_code>2</exit_code>\n<output>\n1 failed\n</output>";
    let poll = [call("p", "TaskOutput", json!({"task_id": "b1"})), answered("p", polled, false)];
    assert_eq!(story(&read(&[&started[..], &poll].concat()))[1], r#"2-5 $ make Some(2) "1 failed" Failed"#);

    let summary = "<summary>Background command \"make\" completed (exit code 0)</summary>";
    let notified = prompt(&format!(
        "<task-notification><task-id>b1</task-id><status>completed</status>{summary}</task-notification>"
    ));
    let run =
        read(&[&started[..], &[reply("m1", text("All done."), 1), notified, reply("m2", text("Noted."), 1)]].concat());
    assert_eq!((run.turns.len(), &*story(&run)[1]), (1, r#"2-5 $ make Some(0) "" Succeeded"#));
    let closing = [run.turns[0].closing_message(), run.turns[0].summary_message()].map(|step| told(step.unwrap()));
    assert_eq!(closing, ["6-6 message Noted.", "4-4 message All done."]);
}

#[test]
fn a_subagents_steps_are_in_their_parents_turn_and_in_order() {
    let at = |record: Value, minute: u8| record.set("/timestamp", format!("2026-01-05T10:{minute:02}:00Z"));
    let [start, end] = delegation("helper");
    let parent =
        [at(prompt("one"), 1), at(start, 2), at(end, 5), at(reply("m", text("ok"), 1), 6), at(prompt("two"), 7)];
    for child in [vec![at(bash("x", "ls"), 3)], vec![bash("x", "ls").without("/timestamp")]] {
        let scratch = Scratch::new();
        scratch.write("s/subagents/agent-helper.jsonl", lines(&of_subagent("helper", &child)));
        (0..70).for_each(|n| _ = scratch.write(format!("{n}.jsonl"), "{}"));
        let run = Transcript::read(scratch.write("s.jsonl", lines(&parent))).unwrap();
        let first: Vec<_> = run.turns[0].steps.iter().map(told).collect();
        assert_eq!(
            first,
            ["1-1 prompt one", "2-3 subagent Some(0) Succeeded", r#"> 1-1 $ ls None "" Pending"#, "4-4 message ok"]
        );
        assert_eq!((run.turns[0].steps[2].first.file, run.turns[0].total().requests, run.files.len()), (1, Some(3), 2));
    }
}

#[test]
fn the_text_of_a_large_log_is_read_when_it_is_asked_for() {
    let output = |n: usize| format!("{n} \"é\"\n{}", "x".repeat(1 << 20));
    let pair = |n: usize| {
        [bash(&n.to_string(), "cat"), answered(&n.to_string(), &format!("Exit code 1\n{}", output(n)), true)]
    };
    let (scratch, log) = (Scratch::new(), lines(&(0..18).flat_map(pair).collect::<Vec<_>>()));
    let run = Transcript::read(scratch.write("log.jsonl", &log)).unwrap();
    let StepKind::Command(last) = &run.turns[0].steps[17].kind else { panic!() };
    scratch.write("log.jsonl", log.clone() + "{}\n");
    assert!(words(last.output.as_ref().unwrap()) == output(17));
    scratch.write("log.jsonl", log.replace("xx", "xy"));
    assert!(last.output.as_ref().unwrap().read().unwrap_err().to_string().contains("has changed"));
}

#[test]
fn a_long_result_with_escapes_has_the_size_and_the_text_that_it_stands_for() {
    let output = "say(\"é\")\t\\\n".repeat(50);
    let run = read(&[bash("a", "").set("/message/content/0/name", "Read"), answered("a", &output, false)]);
    let StepKind::Tool(tool) = &run.turns[0].steps[0].kind else { panic!() };
    let result = tool.result.as_ref().unwrap();
    assert_eq!((result.size(), result.is_empty(), words(result)), (output.len(), false, output));
}
