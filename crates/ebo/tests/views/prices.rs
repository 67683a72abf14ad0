//! Stated and estimated costs.

use ebo::transcript::Usage;
use ebo::views::Prices;
use serde_json::json;

use super::session::{Session, assert_has, column, shop};
use crate::support::Scratch;

#[test]
fn each_part_of_the_cache_has_its_own_price() {
    let scratch = Scratch::new();
    let usage = json!({
        "input_tokens": 1_000_000, "output_tokens": 100_000, "cache_read_input_tokens": 10_000_000,
        "cache_creation_input_tokens": 3_000_000,
        "cache_creation": {"ephemeral_5m_input_tokens": 2_000_000, "ephemeral_1h_input_tokens": 1_000_000},
    });
    Session::new("s", "/a").model("claude-opus-4-6").usage(usage).prompt("Go").say("Done.").save(&scratch);
    let row = scratch.run("table runs logs --format json").exits(0).json();
    let cost = 5.0 + 2.5 + 10.0 * 0.5 + 2.0 * 6.25 + 10.0;
    assert_has(&row, json!({"input_tokens": 14_000_000, "cache_write_tokens": 3_000_000, "cost_usd": cost}));
}

#[test]
fn a_model_is_known_in_any_spelling_and_a_similar_one_is_not() {
    let prices = Prices::built_in();
    let input_price = |model| prices.estimate(model, 1_000_000, 0);
    for model in [
        "claude-sonnet-4.5",
        "Claude Sonnet 4.5",
        "anthropic/claude-sonnet-4-5",
        "claude-sonnet-4-5[1m]",
        "claude-sonnet-4-5@20250929",
        "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    ] {
        assert_eq!(input_price(model), Some(3.0), "{model}");
    }
    assert_eq!(["gpt-4o-2024-08-06", "gpt-4o-2024-05-13"].map(input_price), [Some(2.5), Some(5.0)]);
    assert_eq!(["claude-opus-4-99", "gpt-5-turbo", "claude", "", "#", "é-20250101"].map(input_price), [None; 6]);
}

#[test]
fn every_row_of_the_list_is_whole() {
    let prices = Prices::built_in();
    let rows =
        include_str!("../../src/views/prices/list.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    for cells in rows.map(|row| row.split_whitespace().collect::<Vec<_>>()) {
        assert!(cells.len() == 6 && cells[1..].iter().all(|it| *it == "-" || it.parse::<f64>().is_ok()), "{cells:?}");
        assert_eq!(prices.estimate(cells[0], 0, 1_000_000), cells[2].parse().ok(), "{cells:?}");
    }
}

fn usage(model: &str, tokens: Option<u64>, cost: Option<f64>) -> Usage {
    let mut usage = Usage::default();
    (usage.model, usage.input, usage.output, usage.cost_usd) = (Some(model.to_owned()), tokens, Some(0), cost);
    usage
}

#[test]
fn a_stated_cost_stands_and_an_unknown_part_leaves_none() {
    let cost = |parts: &[Usage]| Prices::built_in().cost(parts).map(|cost| cost.to_string());
    let (million, haiku) = (Some(1_000_000), "claude-haiku-4-5");
    assert_eq!(cost(&[usage(haiku, million, Some(0.4))]).unwrap(), "$0.40");
    assert_eq!(cost(&[usage("mine", million, Some(0.4)), usage(haiku, million, None)]).unwrap(), "~$1.40");
    assert_eq!(cost(&[usage(haiku, million, Some(0.0))]).unwrap(), "~$1.00");
    assert_eq!(cost(&[usage(haiku, Some(1000), None)]).unwrap(), "~$0.0010");
    assert_eq!(cost(&[usage(haiku, Some(10), None)]).unwrap(), "~<$0.0001");
    assert_eq!(cost(&[usage("mine", million, Some(0.0))]), None);
    assert_eq!(cost(&[usage("mine", million, None), usage(haiku, million, None)]), None);
    assert_eq!(cost(&[usage(haiku, None, None)]), None);
    assert_eq!(cost(&[]), None);
}

#[test]
fn a_sum_counts_the_runs_whose_cost_it_lacks() {
    let scratch = shop();
    Session::new("odd", "/srv/shop").model("my-model").prompt("Hi").say("Hi.").save(&scratch);
    let row = scratch.run("table runs logs --by project --format json").exits(0).json();
    assert_has(&row, json!({"runs": 2, "cost_usd": 0.027, "runs_without_cost": 1, "runs_without_tokens": 0}));
}

#[test]
fn a_cost_of_the_whole_session_is_shared_among_its_turns() {
    let scratch = Scratch::new();
    let session = Session::new("s", "/a").prompt("One").say("1").prompt("Two").say("2").say("3").say("4");
    let closing = json!({"type": "cost-state", "sessionId": "s", "totalCostUSD": 2.0});
    scratch.write("s.jsonl", format!("{}{closing}\n", session.text()));
    let run = scratch.run("table runs s.jsonl --format json").exits(0).json();
    assert_has(&run, json!({"cost_usd": 2.0, "cost_estimated": false}));
    let turns = scratch.run("table turns s.jsonl --format json").exits(0).json_lines();
    assert_has(&turns[0], json!({"cost_usd": 0.5, "cost_estimated": true}));
    assert_has(&turns[1], json!({"cost_usd": 1.5, "cost_estimated": true}));
}

#[test]
fn litellms_prices_come_before_ours() {
    let scratch = shop();
    Session::new("odd", "/a").at("2026-06-01T09:00:00Z").model("my-model").prompt("Hi").say("Hi.").save(&scratch);
    let costs = |prices: &str| {
        scratch.write("prices.json", prices);
        scratch.run("table runs logs --format json --prices prices.json")
    };
    let own = r#"{"input_cost_per_token": 1e-5, "output_cost_per_token": 1e-4, "mode": "chat"}"#;
    let mine = format!("\u{feff}{{\"my-model\": {own}, \"painter\": {{\"output_cost_per_image\": 1}}}}");
    assert_eq!(column(costs(&mine), "cost_usd"), json!([0.027, 0.02]));
    assert_eq!(column(costs(&format!("{{\"claude-sonnet-4-5\": {own}}}")), "cost_usd"), json!([0.12, null]));

    costs(r#"{"my-model": {"input_cost_per_token": "1e-5"}}"#).exits(2).says("of \"my-model\" must be a number");
    costs("[]").exits(2).says("none in LiteLLM's form");
    costs("{").exits(2).says("cannot use the prices in prices.json");
}
