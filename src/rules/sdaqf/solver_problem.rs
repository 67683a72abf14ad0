//! A solver's problem has one spelling, and speaks only of its own variables and values.

use std::fmt::Display;

use super::codes::{MALFORMED_PROBLEM, UNDECLARED_ID};
use super::lists::check_ascending;
use crate::records::sdaqf::{Constraint, Domain, LinearTerm, ProblemProfile, SolverProblem, TableConstraint};
use crate::rules::{Findings, quoted};

const AT: &str = "/content/problem";
const MAX_DOMAIN_VALUES: u64 = 256;
const MAX_SEARCH_SPACE: u64 = 1_000_000;

/// The values of a domain of a valid problem, ascending.
pub fn domain_values(domain: &Domain) -> Vec<i64> {
    match domain {
        Domain::IntegerSet(set) => set.values.clone(),
        Domain::IntegerRange(range) => (range.lower..=range.upper).collect(),
    }
}

pub(super) fn domain_size(domain: &Domain) -> u64 {
    match domain {
        Domain::IntegerSet(set) => set.values.len() as u64,
        Domain::IntegerRange(range) => u64::try_from(range.upper - range.lower + 1).unwrap_or(0),
    }
}

pub(super) fn search_space(problem: &SolverProblem) -> u64 {
    problem.variables.iter().fold(1, |product, variable| product.saturating_mul(domain_size(&variable.domain)))
}

fn contains(domain: &Domain, value: i64) -> bool {
    match domain {
        Domain::IntegerSet(set) => set.values.contains(&value),
        Domain::IntegerRange(range) => (range.lower..=range.upper).contains(&value),
    }
}

fn constraint_id(constraint: &Constraint) -> &str {
    match constraint {
        Constraint::Linear(linear) => &linear.constraint_id,
        Constraint::AllDifferent(different) => &different.constraint_id,
        Constraint::Table(table) => &table.constraint_id,
        Constraint::Clause(clause) => &clause.constraint_id,
        Constraint::NonOverlap(apart) => &apart.constraint_id,
    }
}

pub(super) fn check_problem(problem: &SolverProblem, findings: &mut Findings) {
    let mut checker = Checker { problem, findings };
    checker.variables();
    let ids = problem.constraints.iter().map(constraint_id);
    check_ascending(ids, format_args!("{AT}/constraints"), "/constraint_id", checker.findings);
    for (index, constraint) in problem.constraints.iter().enumerate() {
        checker.constraint(constraint, &format!("{AT}/constraints/{index}"));
    }
    if let Some(objective) = &problem.objective {
        checker.terms(&objective.terms, &format!("{AT}/objective"));
    }
}

struct Checker<'a> {
    problem: &'a SolverProblem,
    findings: &'a mut Findings,
}

impl<'a> Checker<'a> {
    fn malformed(&mut self, pointer: impl Display, message: impl Into<String>) {
        self.findings.error(MALFORMED_PROBLEM, pointer, message);
    }

    fn variables(&mut self) {
        let (problem, list) = (self.problem, format!("{AT}/variables"));
        check_ascending(
            problem.variables.iter().map(|variable| &variable.variable_id),
            &list,
            "/variable_id",
            self.findings,
        );
        for (index, domain) in problem.variables.iter().map(|variable| &variable.domain).enumerate() {
            let (at, size) = (format!("{list}/{index}/domain"), domain_size(domain));
            if let Domain::IntegerSet(set) = domain {
                check_ascending(&set.values, format_args!("{at}/values"), "", self.findings);
            }
            if !(1..=MAX_DOMAIN_VALUES).contains(&size) {
                self.malformed(at, format!("the domain has {size} values, where it may have 1 to {MAX_DOMAIN_VALUES}"));
            } else if problem.profile == ProblemProfile::BooleanSat
                && !(size == 2 && contains(domain, 0) && contains(domain, 1))
            {
                self.malformed(at, "with the profile \"boolean-sat\", every domain is exactly 0 and 1");
            }
        }
        if search_space(problem) > MAX_SEARCH_SPACE {
            self.malformed(list, format!("the variables have more than {MAX_SEARCH_SPACE} combinations of values"));
        }
    }

    fn constraint(&mut self, constraint: &Constraint, at: &str) {
        match constraint {
            Constraint::Linear(linear) => self.terms(&linear.terms, at),
            Constraint::AllDifferent(different) => _ = self.variable_ids(&different.variable_ids, at),
            Constraint::Table(table) => self.table(table, at),
            Constraint::Clause(clause) => {
                let literals = clause.literals.iter().map(|literal| (&literal.variable_id, literal.equals));
                check_ascending(literals.clone(), format_args!("{at}/literals"), "", self.findings);
                for (index, (variable, value)) in literals.enumerate() {
                    let domain = self.domain(variable, format_args!("{at}/literals/{index}/variable_id"));
                    self.value(value, domain, format_args!("{at}/literals/{index}/equals"));
                }
            }
            Constraint::NonOverlap(apart) => {
                self.domain(&apart.left_start, format_args!("{at}/left_start"));
                self.domain(&apart.right_start, format_args!("{at}/right_start"));
                if apart.left_start == apart.right_start {
                    self.malformed(format_args!("{at}/right_start"), "the two activities need different variables");
                }
                if self.problem.profile != ProblemProfile::FiniteScheduling {
                    self.malformed(
                        format_args!("{at}/constraint_type"),
                        "this needs the profile \"finite-scheduling\"",
                    );
                }
            }
        }
    }

    fn table(&mut self, table: &TableConstraint, at: &str) {
        let domains = self.variable_ids(&table.variable_ids, at);
        check_ascending(&table.rows, format_args!("{at}/rows"), "", self.findings);
        for (index, row) in table.rows.iter().enumerate() {
            if row.len() != domains.len() {
                let message = format!("the row has {} values for {} variables", row.len(), domains.len());
                self.malformed(format_args!("{at}/rows/{index}"), message);
            }
            for (column, (value, domain)) in row.iter().zip(&domains).enumerate() {
                self.value(*value, *domain, format_args!("{at}/rows/{index}/{column}"));
            }
        }
    }

    fn terms(&mut self, terms: &[LinearTerm], at: &str) {
        check_ascending(
            terms.iter().map(|term| &term.variable_id),
            format_args!("{at}/terms"),
            "/variable_id",
            self.findings,
        );
        for (index, term) in terms.iter().enumerate() {
            self.domain(&term.variable_id, format_args!("{at}/terms/{index}/variable_id"));
        }
    }

    fn variable_ids(&mut self, ids: &[String], at: &str) -> Vec<Option<&'a Domain>> {
        check_ascending(ids, format_args!("{at}/variable_ids"), "", self.findings);
        ids.iter().enumerate().map(|(index, id)| self.domain(id, format_args!("{at}/variable_ids/{index}"))).collect()
    }

    /// The domain of the variable that is named at `pointer`.
    fn domain(&mut self, id: &str, pointer: impl Display) -> Option<&'a Domain> {
        let variable = self.problem.variables.iter().find(|variable| variable.variable_id == id);
        if variable.is_none() {
            self.findings.error(UNDECLARED_ID, pointer, format!("the problem has no variable {}", quoted(id)));
        }
        variable.map(|variable| &variable.domain)
    }

    fn value(&mut self, value: i64, domain: Option<&Domain>, pointer: impl Display) {
        if domain.is_some_and(|domain| !contains(domain, value)) {
            self.malformed(pointer, format!("{value} is not in its variable's domain"));
        }
    }
}
