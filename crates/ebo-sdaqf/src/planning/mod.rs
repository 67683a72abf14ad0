//! Plans and prompts for a milestone. They name requirements by id, and never carry the specification's own words,
//! which nobody has vouched for as instructions.
//!
//! ```
//! use ebo_sdaqf::planning::{Milestone, Mode};
//! use ebo_sdaqf::{Policy, Specification, ingest};
//!
//! let now = "2026-03-02T09:00:00Z".parse()?;
//! let specification = Specification::new("spec.md", "`FR-1`: The tool must work offline.", now)?;
//! let (baseline, policy) = (ingest(&specification, now)?.into_baseline(), Policy::default());
//! let prompt = Milestone::new("M1", &baseline, &policy)?.prompt(Mode::Goal, &[]);
//! assert!(prompt.text.contains("FR-1") && !prompt.text.contains("offline"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod texts;

use ebo_contracts::__private::compute::sdaqf::goal::choose_mode;
#[doc(inline)]
pub use ebo_contracts::__private::compute::sdaqf::goal::{Mode, ModeChoice, Suitability};
use ebo_contracts::__private::quoted;
use ebo_contracts::__private::rules::sdaqf::is_space;
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::{Requirement, RequirementBaseline};
use ebo_host::{Error, Result};

use self::texts::Work;
use crate::policy::{POLICY_FILE, Policy};

/// The ids by which SDAQF's own specification is divided into milestones.
const SDAQF_MILESTONES: [(&str, &[&str]); 3] =
    [("M1", &["FR-REQ-*", "FR-PLN-*"]), ("M2", &["FR-AGT-*", "FR-TOL-*"]), ("M3", &["FR-QA-*", "FR-UI-*", "FR-GIT-*"])];

/// A milestone with the requirements that belong to it.
#[derive(Clone, Debug)]
pub struct Milestone<'a> {
    name: &'a str,
    baseline: &'a RequirementBaseline,
    scope: Vec<&'a Requirement>,
    policy: &'a Policy,
}

/// A prompt, with the mode that was chosen for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prompt {
    /// The mode, and why.
    pub choice: ModeChoice,
    /// The prompt, in Markdown.
    pub text: String,
}

/// A goal for a milestone, with gaps for a person to fill.
///
/// # Errors
///
/// Refused unless the milestone's name is letters, digits and `._-`.
pub fn goal_template(milestone: &str, policy: &Policy) -> Result<String> {
    Ok(texts::template(checked_name(milestone)?, &policy.plan))
}

impl<'a> Milestone<'a> {
    /// The milestone of this name. If the policy lists no milestones, each has all requirements.
    ///
    /// # Errors
    ///
    /// Refused unless the name is letters, digits and `._-`, and is among the policy's milestones if it has any; or if
    /// the policy gives it an id that no requirement has.
    pub fn new(name: &'a str, baseline: &'a Valid<RequirementBaseline>, policy: &'a Policy) -> Result<Self> {
        let name = checked_name(name)?;
        let patterns = patterns(name, baseline, policy)?;
        let is_in_scope = |requirement: &&Requirement| patterns.iter().any(|pattern| names(pattern, requirement));
        Ok(Self { name, baseline, scope: baseline.requirements.iter().filter(is_in_scope).collect(), policy })
    }

    /// What the milestone is to reach, for people.
    pub fn roadmap(&self) -> String {
        self.work().roadmap()
    }

    /// A plan to work from, with logs to fill in.
    pub fn execution_plan(&self) -> String {
        self.work().execution_plan()
    }

    /// The prompt for some objectives: ids of requirements, or by default the milestone. A goal that is not suitable
    /// gives the standard prompt.
    pub fn prompt(&self, mode: Mode, objectives: &[String]) -> Prompt {
        let whole = [self.name.to_owned()];
        let objectives = if objectives.is_empty() { &whole[..] } else { objectives };
        let choice = choose_mode(self.baseline, self.name, &self.scope, objectives, mode);
        // An objective that is no id is the caller's own text, and stays out of the prompt.
        let named: Vec<_> = self.scope.iter().copied().filter(|found| objectives.contains(&found.id)).collect();
        let text = match choice.selected_mode {
            Mode::Goal => self.work().goal(named.first().copied()),
            Mode::Standard => self.work().standard_prompt(&named, &choice.suitability.reasons),
        };
        Prompt { choice, text }
    }

    pub(crate) fn into_requirements(self) -> Vec<&'a Requirement> {
        self.scope
    }

    fn work(&self) -> Work<'_> {
        Work { milestone: self.name, baseline: self.baseline, scope: &self.scope, policy: &self.policy.plan }
    }
}

fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim_matches(is_space);
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    let rule = "it starts with an ASCII letter or digit, and goes on with those and `._-`";
    if is_plain {
        Ok(name)
    } else {
        Err(Error::refused(format!("{} is no name for a milestone: {rule}", quoted(name))))
    }
}

fn names(pattern: &str, requirement: &Requirement) -> bool {
    pattern.strip_suffix('*').map_or(requirement.id == pattern, |prefix| requirement.id.starts_with(prefix))
}

/// The patterns of the ids that belong to a milestone.
fn patterns<'a>(name: &str, baseline: &RequirementBaseline, policy: &'a Policy) -> Result<Vec<&'a str>> {
    let is_used = |pattern: &str| baseline.requirements.iter().any(|requirement| names(pattern, requirement));
    if policy.milestones.is_empty() {
        // One such prefix is chance. Several mean that the specification follows SDAQF's own.
        let used = SDAQF_MILESTONES.iter().flat_map(|(_, patterns)| *patterns).filter(|pattern| is_used(pattern));
        let own = SDAQF_MILESTONES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        return Ok(own.filter(|_| used.count() > 1).map_or(vec!["*"], |(_, patterns)| patterns.to_vec()));
    }
    let Some((_, patterns)) = policy.milestones.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
        let known: Vec<_> = policy.milestones.keys().map(|known| quoted(known)).collect();
        return Err(Error::refused(format!("{POLICY_FILE} has no milestone {name}; it has {}", known.join(", "))));
    };
    match patterns.iter().find(|pattern| !is_used(pattern)) {
        Some(unused) => {
            Err(Error::refused(format!("{POLICY_FILE} gives {name} {}, which no requirement is", quoted(unused))))
        }
        None => Ok(patterns.iter().map(String::as_str).collect()),
    }
}
