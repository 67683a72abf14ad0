//! Reads a command line as the simple commands in it, so that `echo "cargo test"` is not taken for a test run.
//!
//! Nothing is run, and no file is looked at.
//!
//! ```
//! use ebo::shell::{Joint, Script};
//!
//! let script = Script::parse("cd web && CI=1 npm test 2>&1 | tail -5");
//! let test = &script.commands[1];
//! assert_eq!(test.words, ["npm", "test"]);
//! assert_eq!((test.directory.as_deref(), test.joint), (Some("web"), Joint::Pipe));
//! ```

mod command;
mod flatten;
mod words;

pub use command::{Command, Joint, program_name};

/// The simple commands of a command line, in the order in which they start.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Script {
    /// Those of groups, loops, branches, substitutions and `bash -c` are among them.
    pub commands: Vec<Command>,
    /// False if the line has a syntax error, is over 256 KiB, has over 512 expansions or nests over 32 deep.
    /// Commands may then be missing.
    pub is_complete: bool,
}

impl Script {
    /// Reads Bash source.
    pub fn parse(source: &str) -> Self {
        let (commands, is_complete) = flatten::of_source(source);
        Script { commands, is_complete }
    }
}
