//! A row, and how rows are written: for people, as CSV and as JSON.

use serde::{Serialize, Serializer};

use super::cell::Cell;
use super::columns::Subject;
use crate::output::{Table, json_line};
use crate::views::period::duration;
use crate::views::prices::Cost;
use crate::views::text::cut;

/// A title or text in the last column gives way to a narrow terminal. Below this width, optional columns go first.
const USEFUL_TEXT: usize = 20;
const NARROWEST_TEXT: usize = 10;
const WIDEST_TEXT: usize = 100;
const SESSION_WIDTH: usize = 8;
const PROJECT_WIDTH: usize = 18;

/// A row of a table. It serializes as an object, with its members in the order of the columns.
#[derive(Clone, Debug)]
pub struct Row {
    cells: Vec<(&'static str, Cell)>,
    /// For people, the cost is one cell that also says whether it is an estimate, and whether it lacks a run.
    cost: Option<Cost>,
    lacks_some_cost: bool,
    /// A pass after a failing test was skipped or deleted must not read as a clean one.
    has_weakened_tests: bool,
}

impl Row {
    pub(super) fn new(cells: Vec<(&'static str, Cell)>, subject: &Subject<'_>) -> Self {
        Self {
            cells,
            cost: subject.cost(),
            lacks_some_cost: subject.figures.runs_without_cost > 0,
            has_weakened_tests: subject.has_weakened_tests(),
        }
    }

    /// The cell of a column.
    pub fn get(&self, column: &str) -> Option<&Cell> {
        self.cells.iter().find(|(name, _)| *name == column).map(|(_, cell)| cell)
    }

    /// Each column's name, with its cell.
    pub fn cells(&self) -> &[(&'static str, Cell)] {
        &self.cells
    }

    /// The row as a line of JSON, without a line break.
    pub fn json(&self) -> String {
        json_line(self)
    }

    /// Rows as lines of CSV, with no heading. No cell is a formula to a spreadsheet.
    pub fn csv(rows: &[Self]) -> String {
        let mut lines = rows.iter().map(|row| row.cells.iter().map(|(_, cell)| cell));
        let Some(mut table) = lines.next().map(Table::new) else { return String::new() };
        lines.for_each(|line| table.row(line));
        table.csv() + "\n"
    }

    /// Rows in aligned columns with short numbers, and their total under them if there are several.
    ///
    /// To fit `room` characters, a title or text in the last column is cut, and `optional` columns go, the first first.
    pub fn text(columns: &[&'static str], optional: &[&str], rows: &[Self], total: &Self, room: usize) -> String {
        let column = |name: &&'static str| {
            let cells = rows.iter().chain((rows.len() > 1).then_some(total)).map(|row| row.for_people(name));
            (*name, std::iter::once(heading(name)).chain(cells).collect::<Vec<_>>())
        };
        let mut columns: Vec<(&str, Vec<String>)> = columns.iter().map(column).collect();
        let corner = columns.first_mut().and_then(|(_, cells)| cells.get_mut(rows.len() + 1));
        if let Some(corner) = corner.filter(|cell| cell.is_empty()) {
            corner.push_str("total");
        }
        let mut words = columns.pop_if(|(name, _)| matches!(*name, "title" | "prompt" | "text"));
        let width = |cells: &[String]| cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let used = |columns: &[(&str, Vec<String>)]| columns.iter().map(|(_, cells)| width(cells) + 2).sum::<usize>();
        for name in optional {
            if used(&columns) + words.as_ref().map_or(0, |_| USEFUL_TEXT + 2) > room.saturating_add(2) {
                columns.retain(|(kept, _)| kept != name);
            }
        }
        let left = room.saturating_sub(used(&columns)).clamp(NARROWEST_TEXT, WIDEST_TEXT);
        words.iter_mut().flat_map(|(_, cells)| cells).for_each(|cell| *cell = cut(cell, left).into_owned());
        for (name, cells) in &mut columns {
            if !rows.iter().any(|row| matches!(row.get(name), Some(Cell::Text(_)))) {
                let width = width(cells);
                cells.iter_mut().for_each(|cell| *cell = format!("{cell:>width$}"));
            }
        }
        columns.extend(words);
        let line = |at: usize| columns.iter().map(move |(_, cells)| &cells[at]);
        let mut table = Table::new(line(0));
        (1..columns.first().map_or(0, |(_, cells)| cells.len())).for_each(|at| table.row(line(at)));
        table.to_string()
    }

    fn for_people(&self, column: &str) -> String {
        match (column, self.get(column)) {
            (_, None) => String::new(),
            ("cost_usd", _) => match self.cost {
                Some(cost) => format!("{cost}{}", if self.lacks_some_cost { "+" } else { "" }),
                None => "unavailable".to_owned(),
            },
            (_, Some(Cell::Unavailable)) => "-".to_owned(),
            ("verification", Some(cell)) if self.has_weakened_tests => format!("{cell}, fewer tests"),
            ("session", Some(Cell::Text(id))) => id.chars().take(SESSION_WIDTH).collect(),
            ("project", Some(Cell::Text(name))) if self.get("runs").is_none() => cut(name, PROJECT_WIDTH).into_owned(),
            (_, Some(Cell::Amount(seconds))) => duration(*seconds),
            (_, Some(Cell::Count(tokens))) if column.ends_with("_tokens") => short_count(*tokens),
            (_, Some(cell)) => cell.to_string(),
        }
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.cells.iter().map(|(name, cell)| (name, cell)))
    }
}

fn heading(column: &str) -> String {
    match column {
        "seconds" => "time",
        "elapsed_seconds" => "elapsed",
        "cost_usd" => "cost",
        "first_line" => "line",
        "input_tokens" => "input",
        "output_tokens" => "output",
        "tool_calls" => "calls",
        "tool_failures" => "failures",
        other => other.strip_prefix("turns_").unwrap_or(other),
    }
    .to_owned()
}

/// `950`, `12.3k`, `4.0M`.
fn short_count(count: u64) -> String {
    match count {
        ..1_000 => count.to_string(),
        1_000..999_950 => format!("{:.1}k", count as f64 / 1e3),
        999_950..999_950_000 => format!("{:.1}M", count as f64 / 1e6),
        _ => format!("{:.1}B", count as f64 / 1e9),
    }
}
