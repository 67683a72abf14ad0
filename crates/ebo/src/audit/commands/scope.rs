//! What a check was asked to look at, and whether a later one makes up for it.

use super::phrases::{is_option, operands, takes_value};
use crate::audit::kinds::Kinds;
use crate::audit::paths::{file_name, is_within, resolve};
use crate::audit::word_list::{is_among, word_before};

/// Options whose value chooses tests or packages.
const FILTERS: &str = "-k -run -t -g -R -m -p -pl -F -Dtest --filter --grep --tests --test --bin --package --project \
    --workspace --scope --testNamePattern --test-name-pattern --testPathPattern -only-testing";
const FOLDER_OPTIONS: &str = "-C --cwd --dir --directory --prefix --chdir -chdir";
/// Suites that a plain `test` task usually leaves out.
const SEPARATE_SUITES: &str = "e2e integration itest smoke acceptance";

/// A check as it was called.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::audit) struct Invocation {
    /// Such as `cargo test` or `npm run lint`.
    pub name: String,
    pub kinds: Kinds,
    /// A task, script or hook, which can run anything.
    pub is_task: bool,
    /// Where it ran. Empty if that is not known.
    pub folder: String,
    /// The files, folders and tests that it names.
    pub targets: Vec<String>,
    /// The filters, packages and parts of a task's name that narrow it.
    pub filters: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::audit) enum Covers {
    No,
    Perhaps,
    Yes,
}

impl Invocation {
    pub fn task(name: impl Into<String>, kinds: Kinds) -> Self {
        Invocation { name: name.into(), kinds, is_task: true, ..Self::default() }
    }

    /// Takes the filters and the folder that options give.
    pub(super) fn with_options(mut self, arguments: &[String]) -> Self {
        for (index, word) in arguments.iter().enumerate().filter(|(_, word)| is_option(word)) {
            let next = arguments.get(index + 1).map(String::as_str).filter(|next| !is_option(next));
            let (option, value) = word.split_once('=').map_or((word.as_str(), next), |(option, it)| (option, Some(it)));
            match value {
                _ if is_among(option, "--lib --doc --bins --last-failed --lf") => self.filters.push(option.to_owned()),
                Some(value) if is_among(option, FILTERS) => self.filters.push(value.to_owned()),
                Some(value) if is_among(option, FOLDER_OPTIONS) => self.folder = value.to_owned(),
                _ => {}
            }
            let skips_tests = option.starts_with("-DskipTests") || is_among(option, "-Dmaven.test.skip --no-run");
            if skips_tests || option == "-x" && value == Some("test") && self.kinds != Kinds::TEST {
                self.kinds = self.kinds.without(Kinds::TEST).or(Kinds::BUILD);
            }
        }
        self
    }

    pub(super) fn with_targets(mut self, arguments: &[String]) -> Self {
        for (index, word) in operands(arguments) {
            let option = word_before(arguments, index).filter(|it| is_option(it) && *it != "--" && !it.contains('='));
            let may_be_value = option.is_some_and(|option| takes_value(option) || !word.contains(['/', '.']));
            let is_subcommand = is_among(word, "run check analyse analyze discover lint") || word.contains('=');
            if !may_be_value && !is_subcommand {
                self.targets
                    .push(word.replace("::", "/").trim_end_matches("...").trim_end_matches(['*', '/']).to_owned());
            }
        }
        // The folder of all tests is no narrower than none.
        if self.kinds == Kinds::TEST
            && matches!(self.targets.as_slice(), [only] if is_among(only.trim_start_matches("./"), "test tests spec"))
        {
            self.targets.clear();
        }
        self
    }

    /// Whether this check, if it passes, makes up for an earlier one.
    pub fn covers(&self, earlier: &Invocation) -> Covers {
        self.covers_tool(earlier)
            .min(self.covers_places(earlier).min(self.covers_filters(earlier)).max(self.leeway(earlier)))
    }

    fn program(&self) -> &str {
        self.name.split(' ').next().unwrap_or_default()
    }

    fn covers_tool(&self, earlier: &Invocation) -> Covers {
        let same_program = self.program() == earlier.program();
        let compiles_too = same_program && !self.is_task && Kinds::COMPILE.includes(earlier.kinds);
        match () {
            () if compiles_too => Covers::Yes,
            () if !self.kinds.meets(earlier.kinds) => {
                // Tests do not pass unless the code compiles, in most languages.
                let implies = self.kinds.meets(Kinds::TEST | Kinds::COMPILE) && earlier.kinds == Kinds::COMPILE;
                if implies && self.is_task { Covers::Perhaps } else { Covers::No }
            }
            () if self.name == earlier.name || self.is_task || earlier.is_task => Covers::Yes,
            // Two linters are two checks, while two test runners often run the same tests.
            () if earlier.kinds.meets(Kinds::TEST) || same_program => Covers::Perhaps,
            () => Covers::No,
        }
    }

    fn places(&self) -> Vec<String> {
        let places = self.targets.iter().map(|target| resolve(Some(&self.folder), target));
        if self.targets.is_empty() { vec![self.folder.clone()] } else { places.collect() }
    }

    fn covers_places(&self, earlier: &Invocation) -> Covers {
        let (own, places) = (self.places(), earlier.places());
        let covered = places.iter().filter(|place| own.iter().any(|folder| is_within(place, folder))).count();
        match () {
            () if covered == places.len() || earlier.folder.is_empty() && self.targets.is_empty() => Covers::Yes,
            // The earlier one may have been started in the wrong folder, or with a wrong name among the right ones.
            () if covered > 0 || self.targets == earlier.targets && is_within(&self.folder, &earlier.folder) => {
                Covers::Perhaps
            }
            () => Covers::No,
        }
    }

    fn covers_filters(&self, earlier: &Invocation) -> Covers {
        let choices = |filter: &str| {
            filter.split('|').map(|it| it.trim_matches(['^', '$', '(', ')']).to_owned()).collect::<Vec<_>>()
        };
        let is_wider = |own: &String, other: &String| {
            choices(other).iter().all(|other| choices(own).iter().any(|own| other.contains(own.as_str())))
        };
        let is_apart = |filter: &String| is_among(filter, SEPARATE_SUITES) && !self.filters.contains(filter);
        let all_wider =
            self.filters.iter().all(|own| earlier.filters.iter().chain(&earlier.targets).any(|it| is_wider(own, it)));
        let overlaps =
            self.filters.iter().any(|own| earlier.filters.iter().any(|it| is_wider(own, it) || is_wider(it, own)));
        match () {
            () if all_wider && earlier.filters.iter().any(is_apart) && self.kinds != Kinds::ALL => Covers::Perhaps,
            () if all_wider => Covers::Yes,
            () if earlier.filters.is_empty() && earlier.targets.is_empty() || earlier.filters.iter().any(is_apart) => {
                Covers::No
            }
            () if !overlaps && self.is_task == earlier.is_task => Covers::No,
            () => Covers::Perhaps,
        }
    }

    /// A task hides what it covers, so a linter or compiler that is called by hand may cover the same.
    fn leeway(&self, earlier: &Invocation) -> Covers {
        let is_hidden = earlier.is_task && !self.is_task && !earlier.kinds.meets(Kinds::TEST);
        // The same file can be named from another folder, or through a package's task.
        let is_named = |file: &String| {
            file_name(file).contains('.') && self.targets.iter().any(|it| file_name(it) == file_name(file))
        };
        let names_same_files =
            !earlier.targets.is_empty() && earlier.targets.iter().all(is_named) && self.name != earlier.name;
        if is_hidden || names_same_files { Covers::Perhaps } else { Covers::No }
    }
}
