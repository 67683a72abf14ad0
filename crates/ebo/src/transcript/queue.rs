//! Runs are read in any order, but a run's own work is known only when all older ones have been counted.

use std::collections::BTreeMap;

use super::Transcript;
use super::found::Found;
use super::set_aside::{Reason, SetAside};
use crate::Result;
use crate::logs::history::{Counted, Inheritance};

pub(super) struct Queue<'a> {
    /// Oldest first.
    runs: &'a [(Found, Inheritance)],
    next: usize,
    waiting: BTreeMap<usize, Result<Transcript>>,
    counted: Counted,
    pub set_aside: Vec<SetAside>,
}

impl<'a> Queue<'a> {
    pub fn new(runs: &'a [(Found, Inheritance)], set_aside: Vec<SetAside>) -> Self {
        Queue { runs, next: 0, waiting: BTreeMap::new(), counted: Counted::default(), set_aside }
    }

    /// Takes what was read of the run at `index`, and gives the runs that wait no longer, each with its index.
    pub fn add(&mut self, index: usize, read: Result<Transcript>) -> Vec<(usize, Transcript, Inheritance)> {
        self.waiting.insert(index, read);
        let mut ready = Vec::new();
        while let Some((read, (run, carried))) = self.waiting.remove(&self.next).zip(self.runs.get(self.next)) {
            match read
                .map_err(|error| SetAside::unreadable(&run.path, &error))
                .and_then(|it| self.count(run, carried, it))
            {
                Ok((transcript, inheritance)) => ready.push((self.next, transcript, inheritance)),
                Err(set_aside) => self.set_aside.push(set_aside),
            }
            self.next += 1;
        }
        ready
    }

    fn count(
        &mut self,
        run: &Found,
        carried: &Inheritance,
        mut transcript: Transcript,
    ) -> Result<(Transcript, Inheritance), SetAside> {
        let mut inheritance = carried.clone();
        if self.runs.len() > 1 && !run.is_captured() {
            self.counted.add(&transcript, &mut inheritance);
        }
        inheritance.set_apart(&mut transcript);
        match inheritance.source().filter(|_| transcript.turns.is_empty()) {
            Some(of) => Err(SetAside { path: run.path.clone(), reason: Reason::Copy { of: of.to_owned() } }),
            None => Ok((transcript, inheritance)),
        }
    }
}
