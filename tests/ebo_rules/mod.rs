//! The rules of EBO's datasets, assertions, reviews and reports, from single edits of the examples.

#![cfg(feature = "ebo")]

mod assertions;
mod comparisons;
mod datasets;
mod native;
mod reports;

use ebo_contracts::{Context, json};
use serde_json::{Value, json};

pub fn example(name: &str) -> Value {
    crate::support::example(&format!("ebo/{name}.json"))
}

pub fn dataset() -> Value {
    example("normalized-dataset")
}

pub fn digest(record: &Value) -> String {
    json::digest(record).to_string()
}

/// A reference into the example's session.
fn line(locator: &str) -> Value {
    json!({"artifactId": "session", "recordLocator": format!("line:{locator}")})
}

fn codes(chain: &[Value]) -> Vec<&'static str> {
    crate::support::codes(&crate::support::reports(chain, Context::default()))
}

/// Chains with one fault each, and what a user reads about them.
#[derive(Default)]
struct Cases(String);

impl Cases {
    #[track_caller]
    fn one(&mut self, name: &str, code: &str, chain: &[Value]) {
        self.one_with(Context::default(), name, code, chain);
        // `validate` checks a dataset without making its type.
        if let [alone] = chain {
            let report = ebo_contracts::validate(&crate::support::pretty(alone));
            assert_eq!([report], *crate::support::reports(chain, Context::default()), "{name}");
        }
    }

    #[track_caller]
    fn one_with(&mut self, context: Context<'_>, name: &str, code: &str, chain: &[Value]) {
        let reports = crate::support::reports(chain, context);
        let told = crate::support::told(name, &reports);
        assert_eq!(crate::support::codes(&reports), [code], "{told}");
        self.0 += &told;
    }

    #[track_caller]
    fn snapshot(self, name: &str) {
        crate::support::snapshot(&format!("findings/ebo-{name}"), &self.0);
    }
}
