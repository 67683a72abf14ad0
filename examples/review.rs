//! Builds a review of an assertion, checks the two together, and reads the review back.
//!
//! Run it with `cargo run --example review`.

use std::error::Error;

use ebo_contracts::records::ebo::{AssertionBinding, BehaviorAssertion, BehaviorReview, ReviewState, Reviewer};
use ebo_contracts::{Context, Valid, parse, validate_with};

const ASSERTION: &[u8] = include_bytes!("records/ebo/behavior-assertion.json");

fn main() -> Result<(), Box<dyn Error>> {
    let assertion: Valid<BehaviorAssertion> = parse(ASSERTION)?;

    // `new` takes the required members, and the optional ones are fields.
    let binding = AssertionBinding::new(&assertion.id, assertion.digest());
    let mut review = BehaviorReview::new("my-review", binding, ReviewState::Confirmed);

    // The types hold shape only. That a decided review needs a reviewer is found when it is checked.
    let refusal = Valid::new(review.clone()).err().ok_or("an unsigned review was accepted")?;
    println!("{refusal}");

    review.reviewer = Some(Reviewer::new("synthetic-reviewer"));
    review.rationale = Some("A synthetic example: no person made this review.".to_owned());
    let review = Valid::new(review)?;
    let stored = review.canonical();
    println!("{stored}");

    // The first report is the review's. Its assertion rests on a dataset, which is not given here.
    let reports = validate_with(stored.as_bytes(), &[ASSERTION], Context::default());
    assert!(reports.iter().all(|report| report.is_valid()));
    assert_eq!(reports[0].unchecked(), ["dataset"]);

    let read_back: Valid<BehaviorReview> = parse(stored.as_bytes())?;
    assert_eq!(read_back, review);
    println!("{} is {}: {}", read_back.id, read_back.state, read_back.digest());
    Ok(())
}

#[test]
fn it_runs() -> Result<(), Box<dyn Error>> {
    main()
}
