//! Results as other programs read them: tables, CSV, GitHub's annotations and SARIF. Users' text stays text in each.
//!
//! ```
//! let mut table = ebo::output::Table::new(["task", "runs"]);
//! table.row(["=login", "3"]);
//! assert_eq!(table.to_string(), "task    runs\n=login  3");
//! assert_eq!(table.csv(), "task,runs\n'=login,3");
//! ```

mod annotation;
pub mod github;
pub(crate) mod html;
mod json;
mod percent;
pub mod sarif;
mod table;

pub use annotation::Annotation;
pub(crate) use json::json_line;
pub(crate) use percent::percent;
pub use table::Table;
