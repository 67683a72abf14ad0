//! Shares, for people.

/// A share from 0 to 1 in whole percent, without the sign. It is never rounded to none or to all.
pub(crate) fn percent(share: f64) -> String {
    match 100.0 * share {
        value if value > 0.0 && value < 1.0 => "<1".to_owned(),
        value if value > 99.0 && value < 100.0 => ">99".to_owned(),
        value => value.round().to_string(),
    }
}
