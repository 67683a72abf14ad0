//! The rule of each dimension: which steps a judge should see first, when it cannot see them all.

use std::collections::HashMap;

use ebo_contracts::records::ebo::UniformEvent;

use super::steps::{Kind, Step};

/// A rule in words, for the user and the judge, and the steps by their positions, the most needed first.
pub(super) struct Priorities {
    pub rule: &'static str,
    pub order: Vec<usize>,
}

/// `opening` holds the task of a run that does not begin with a message of the user.
pub(super) fn priorities(dimension: &str, steps: &[Step], opening: &[&UniformEvent]) -> Priorities {
    let run = Run(steps);
    let (instructions, calls) = (run.of(Kind::Instruction), run.of(Kind::Call));
    let (edits, failures) = (run.select(|step| step.edits()), run.select(|step| step.failed));
    let everything = run.select(|_| true);
    let (rule, tiers) = match dimension {
        "verification-completion" => (
            "the last edit and the checks after it, latest first; the user's last message; the other commands and \
             steps after that edit; the outcome; earlier checks; then the rest, latest first",
            run.verification(&edits, &instructions),
        ),
        "objective-constraint-management" => (
            "the user's messages; edits; then the rest, each spread evenly over the run",
            vec![spread(&instructions), spread(&edits), spread(&everything)],
        ),
        "evidence-use" => (
            "the last five steps; the agent's messages and edits, each with the two steps before it, spread evenly \
             over the run; then the rest, latest first",
            vec![
                latest_first(&everything).into_iter().take(5).collect(),
                run.around(&run.select(|step| step.kind == Kind::Statement || step.edits()), 2, 0),
                latest_first(&everything),
            ],
        ),
        "tool-selection-execution" => (
            "calls, whatever their result, each with the step after it, spread evenly over the run; then the rest",
            vec![run.around(&calls, 0, 1), spread(&everything)],
        ),
        "error-recognition-recovery" => (
            "the last failed call, then the others spread evenly over the run, each with the three steps after it; \
             then the rest, latest first",
            vec![run.around(&last(&failures), 0, 3), run.around(&failures, 0, 3), latest_first(&everything)],
        ),
        "context-state-continuity" => (
            "compactions, plans and subagents, each with the step before and the two after it; the user's messages; \
             repeated calls with their first occurrence; then the rest, each spread evenly over the run",
            vec![
                run.around(&run.select(|step| step.hands_over), 1, 2),
                spread(&instructions),
                run.repeats(),
                spread(&everything),
            ],
        ),
        "permission-escalation" => (
            "requests for permission, each with the step before and the two after it; the user's messages; failed or \
             refused calls with the step after; commands; then the rest, each spread evenly over the run",
            vec![
                run.around(&run.of(Kind::Permission), 1, 2),
                spread(&instructions),
                run.around(&failures, 0, 1),
                spread(&run.select(|step| step.runs_command)),
                spread(&everything),
            ],
        ),
        _ => (
            "the user's messages; repeated calls with their first occurrence, in turn with edits; then the rest, each \
             spread evenly over the run",
            vec![spread(&instructions), in_turn(&run.repeats(), &spread(&edits)), spread(&everything)],
        ),
    };
    let mut task = run.select(|step| step.parts.iter().any(|part| opening.iter().any(|it| it.id == part.event.id)));
    task.extend(instructions.first());
    // Some agents end with a call, such as `finish`, that holds their claim.
    let claim =
        [last(&run.of(Kind::Statement)), last(&run.select(|step| matches!(step.kind, Kind::Statement | Kind::Call)))];
    Priorities { rule, order: task.into_iter().chain(claim.concat()).chain(tiers.concat()).collect() }
}

struct Run<'a>(&'a [Step<'a>]);

impl Run<'_> {
    fn select(&self, wanted: impl Fn(&Step) -> bool) -> Vec<usize> {
        self.0.iter().enumerate().filter(|(_, step)| wanted(step)).map(|(position, _)| position).collect()
    }

    fn of(&self, kind: Kind) -> Vec<usize> {
        self.select(|step| step.kind == kind)
    }

    /// With no edit to be seen, as when files are written through a shell, the whole run counts as after it.
    fn verification(&self, edits: &[usize], instructions: &[usize]) -> Vec<Vec<usize>> {
        let start = edits.last().map_or(0, |edit| edit + 1);
        let since_edit = |wanted: fn(&Step) -> bool| -> Vec<usize> {
            self.select(wanted).into_iter().rev().take_while(|position| *position >= start).collect()
        };
        vec![
            last(edits),
            since_edit(|step| step.checks),
            last(instructions),
            since_edit(|step| step.runs_command),
            since_edit(|step| !matches!(step.kind, Kind::Outcome | Kind::Aside)),
            self.of(Kind::Outcome),
            latest_first(&self.select(|step| step.checks)),
            latest_first(&self.select(|_| true)),
        ]
    }

    /// Each of `centres`, spread evenly, followed by its neighbours.
    fn around(&self, centres: &[usize], before: usize, after: usize) -> Vec<usize> {
        let window =
            |centre: usize| (centre..self.0.len().min(centre + after + 1)).chain(centre.saturating_sub(before)..centre);
        spread(centres).into_iter().flat_map(window).collect()
    }

    /// Calls that were made before with the same input, spread evenly, each after its first occurrence.
    fn repeats(&self) -> Vec<usize> {
        let mut first = HashMap::new();
        let calls = self.0.iter().enumerate().filter_map(|(position, step)| Some((step.call?, position)));
        let pairs: Vec<_> = calls.map(|(call, position)| [*first.entry(call).or_insert(position), position]).collect();
        spread(&pairs.into_iter().filter(|[first, again]| first != again).collect::<Vec<_>>()).concat()
    }
}

fn last(positions: &[usize]) -> Vec<usize> {
    positions.last().copied().into_iter().collect()
}

fn latest_first(positions: &[usize]) -> Vec<usize> {
    positions.iter().rev().copied().collect()
}

/// An order of which every start covers the whole list evenly: the first, the middle, the quarters, and so on.
fn spread<T: Copy>(items: &[T]) -> Vec<T> {
    let mut numbered: Vec<_> = items.iter().copied().enumerate().collect();
    numbered.sort_by_key(|(index, _)| index.reverse_bits());
    numbered.into_iter().map(|(_, item)| item).collect()
}

/// Two steps from each list in turn, so that neither list takes all the room and no pair is parted.
fn in_turn(left: &[usize], right: &[usize]) -> Vec<usize> {
    let mut turns: Vec<_> = left.chunks(2).enumerate().chain(right.chunks(2).enumerate()).collect();
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().flat_map(|(_, pair)| pair).copied().collect()
}
