//! Walks the syntax tree of a command line and lists its simple commands.

use std::borrow::Cow;

use shuck_ast as ast;
use shuck_parser::parser::Parser;
use shuck_parser::{ShellDialect, ShellProfile};

use super::command::{Command, Joint};
use super::words::{Variables, substitutions};

const MAX_SOURCE_BYTES: usize = 256 * 1024;
/// The parser's time grows with the square of these, when they are not closed.
const MAX_EXPANSIONS: usize = 512;
const MAX_SYNTAX_DEPTH: usize = 32;
const MAX_PARSER_STEPS: usize = 100_000;
/// How many shells inside each other are looked through.
const MAX_SHELL_DEPTH: usize = 3;
/// Every command holds a copy of its directory, and those of a group hold the group's files.
const MAX_PATH_BYTES: usize = 1024;
const MAX_WRITES: usize = 8;

pub(super) fn of_source(source: &str) -> (Vec<Command>, bool) {
    let mut walk = Walk::default();
    walk.source(source);
    (walk.commands, !walk.is_incomplete)
}

/// What a subshell changes only for itself.
#[derive(Clone, Default)]
struct State {
    directory: Option<String>,
    exits_on_error: bool,
    has_pipefail: bool,
}

#[derive(Default)]
struct Walk {
    commands: Vec<Command>,
    variables: Variables,
    state: State,
    shell_depth: usize,
    is_incomplete: bool,
}

impl Walk {
    fn source(&mut self, source: &str) {
        let expansions = source.as_bytes().array_windows().filter(|it| matches!(it, [b'$' | b'<', b'(' | b'{' | b'[']));
        if source.len() > MAX_SOURCE_BYTES || expansions.count() > MAX_EXPANSIONS {
            self.is_incomplete = true;
            return;
        }
        let source = if source.contains('\r') { Cow::Owned(source.replace("\r\n", "\n")) } else { source.into() };
        // A log can hold any text, and a fault of the parser must cost that one command at most.
        let parsed = std::panic::catch_unwind(|| {
            let bash = ShellProfile::native(ShellDialect::Bash);
            Parser::with_limits_and_profile(&source, MAX_SYNTAX_DEPTH, MAX_PARSER_STEPS, bash).parse()
        });
        self.is_incomplete |= !parsed.as_ref().is_ok_and(|parsed| parsed.is_ok());
        if let Ok(parsed) = parsed {
            self.sequence(&parsed.file.body, &source);
        }
    }

    /// Walks something, and gives the commands that it added.
    fn added(&mut self, walk: impl FnOnce(&mut Self)) -> &mut [Command] {
        let start = self.commands.len();
        walk(self);
        self.commands.get_mut(start..).unwrap_or_default()
    }

    fn in_subshell(&mut self, walk: impl FnOnce(&mut Self)) -> &mut [Command] {
        self.added(|this| {
            let outer = this.state.clone();
            walk(this);
            this.state = outer;
        })
    }

    fn sequence(&mut self, sequence: &ast::StmtSeq, source: &str) {
        sequence.stmts.iter().for_each(|statement| self.statement(statement, source));
    }

    fn statement(&mut self, statement: &ast::Stmt, source: &str) {
        let start = self.commands.len();
        // A long chain is a deep tree, so its left edge is followed in a loop.
        let mut links = Vec::new();
        let mut first = statement;
        while let ast::Command::Binary(binary) = &first.command {
            links.push((first, binary));
            first = &binary.left;
        }
        self.operand(first, source);
        for (link, binary) in links.into_iter().rev() {
            let middle = self.commands.len();
            self.statement(&binary.right, source);
            let (left, right) = self.commands.split_at_mut(middle);
            join(left.get_mut(start..).unwrap_or_default(), binary.op, right, middle);
            self.finish(link, start, source);
        }
    }

    fn operand(&mut self, statement: &ast::Stmt, source: &str) {
        let start = self.commands.len();
        let named = |name: &str| Command { words: vec![name.to_owned()], ..Command::default() };
        match &statement.command {
            ast::Command::Simple(simple) => self.simple(simple, &statement.redirects, source),
            ast::Command::Builtin(ast::BuiltinCommand::Exit(exit)) => {
                let mut command = named("exit");
                command.words.extend(exit.code.as_ref().map(|code| self.variables.text(code, source)));
                self.add(command);
            }
            ast::Command::Decl(declaration) => {
                let mut command = named(declaration.variant.as_str());
                for operand in &declaration.operands {
                    if let ast::DeclOperand::Assignment(assignment) = operand {
                        command.assignments.push(self.assign(assignment, true, source));
                    }
                }
                self.add(command);
            }
            ast::Command::Compound(ast::CompoundCommand::Conditional(_) | ast::CompoundCommand::Arithmetic(_)) => {
                self.add(named("test"));
            }
            ast::Command::Compound(compound) => self.compound(compound, source),
            ast::Command::Function(function) => {
                let body = self.in_subshell(|this| this.statement(&function.body, source));
                body.iter_mut().for_each(|command| command.is_conditional = true);
            }
            _ => {}
        }
        self.finish(statement, start, source);
    }

    /// Applies a statement's `!`, redirections and `&` to its commands, which begin at `start`.
    fn finish(&mut self, statement: &ast::Stmt, start: usize, source: &str) {
        let mut redirected = Command::default();
        if !matches!(statement.command, ast::Command::Simple(_)) {
            self.redirect(&mut redirected, &statement.redirects, source);
        }
        let commands = self.commands.get_mut(start..).unwrap_or_default();
        if statement.negated || !redirected.writes.is_empty() {
            for command in commands.iter_mut() {
                command.is_negated |= statement.negated;
                command.is_redirected |= redirected.is_redirected && command.piped_to.is_none();
                command.writes.extend(redirected.writes.iter().cloned());
                command.writes.truncate(MAX_WRITES);
            }
        }
        if let (Some(ast::StmtTerminator::Background(_)), Some(last)) = (&statement.terminator, commands.last_mut()) {
            last.joint = Joint::Background;
        }
    }

    fn compound(&mut self, compound: &ast::CompoundCommand, source: &str) {
        use ast::CompoundCommand::{ArithmeticFor, BraceGroup, Case, For, If, Subshell, Time, Until, While};
        match compound {
            BraceGroup(body) => self.sequence(body, source),
            Subshell(body) => {
                self.in_subshell(|this| this.sequence(body, source));
            }
            Time(timed) => timed.command.iter().for_each(|statement| self.statement(statement, source)),
            If(it) => {
                self.guarded(&it.condition, &it.then_branch, source);
                it.elif_branches.iter().for_each(|(condition, body)| self.guarded(condition, body, source));
                it.else_branch.iter().for_each(|body| self.branch(body, source));
            }
            While(it) => self.guarded(&it.condition, &it.body, source),
            Until(it) => self.guarded(&it.condition, &it.body, source),
            For(it) => {
                let values = self.expand(it.words.iter().flatten(), source);
                if let Some(name) = it.targets.first().and_then(|target| target.name.as_ref()) {
                    self.variables.set(name.as_str(), values);
                }
                self.branch(&it.body, source);
            }
            ArithmeticFor(it) => self.branch(&it.body, source),
            Case(it) => it.cases.iter().for_each(|case| self.branch(&case.body, source)),
            _ => {}
        }
    }

    fn guarded(&mut self, condition: &ast::StmtSeq, body: &ast::StmtSeq, source: &str) {
        self.added(|this| this.sequence(condition, source)).iter_mut().for_each(|it| it.is_condition = true);
        self.branch(body, source);
    }

    fn branch(&mut self, body: &ast::StmtSeq, source: &str) {
        self.added(|this| this.sequence(body, source)).iter_mut().for_each(|it| it.is_conditional = true);
    }

    fn simple(&mut self, simple: &ast::SimpleCommand, redirects: &[ast::Redirect], source: &str) {
        let has_program = !simple.name.span.slice(source).is_empty() && !simple.name.render(source).is_empty();
        let assignments = simple.assignments.iter().map(|it| self.assign(it, !has_program, source)).collect();
        let words = self.expand(has_program.then_some(&simple.name).into_iter().chain(&simple.args), source);
        let mut command = Command { words, assignments, ..Command::default() };
        self.redirect(&mut command, redirects, source);
        self.add(command);
    }

    /// Lists the commands that the words run, and gives what the words become.
    fn expand<'w>(&mut self, words: impl Iterator<Item = &'w ast::Word>, source: &str) -> Vec<String> {
        let mut fields = Vec::new();
        for word in words {
            self.substitute(word, source);
            fields.extend(self.variables.fields(word, source));
        }
        fields
    }

    fn substitute(&mut self, word: &ast::Word, source: &str) {
        let mut bodies = Vec::new();
        substitutions(&word.parts, &mut bodies);
        for body in bodies {
            self.in_subshell(|this| this.sequence(body, source)).iter_mut().for_each(|it| it.is_captured = true);
        }
    }

    fn assign(&mut self, assignment: &ast::Assignment, lasts: bool, source: &str) -> String {
        let values = match &assignment.value {
            ast::AssignmentValue::Scalar(word) => {
                self.substitute(word, source);
                vec![self.variables.text(word, source)]
            }
            ast::AssignmentValue::Compound(array) => {
                self.expand(array.elements.iter().map(|element| &element.value().word), source)
            }
        };
        let name = assignment.target.name.as_str();
        let written = format!("{name}={}", values.join(" "));
        if lasts {
            self.variables.set(name, values);
        }
        written
    }

    fn redirect(&mut self, command: &mut Command, redirects: &[ast::Redirect], source: &str) {
        use ast::RedirectKind::{Append, Clobber, HereString, Input, Output, OutputBoth};
        for redirect in redirects {
            let target = match &redirect.target {
                ast::RedirectTarget::Word(word) => self.variables.text(word, source),
                ast::RedirectTarget::Heredoc(document) => document.body.render(source),
            };
            match redirect.kind {
                Output | Clobber | Append | OutputBoth if target.len() <= MAX_PATH_BYTES => {
                    command.is_redirected |= matches!(redirect.fd, None | Some(1));
                    command.writes.push(target);
                }
                Input => command.reads = Some(target),
                HereString => command.input = Some(target),
                _ if redirect.heredoc().is_some() => command.input = Some(target),
                _ => {}
            }
        }
        command.writes.truncate(MAX_WRITES);
    }

    fn add(&mut self, mut command: Command) {
        if let Some(script) = inner_script(&command).filter(|_| self.shell_depth < MAX_SHELL_DEPTH) {
            self.shell_depth += 1;
            let inner = self.in_subshell(|this| {
                this.state = State { directory: this.state.directory.take(), ..State::default() };
                let options = command.arguments().iter().take_while(|word| *word != script);
                this.set_options(options);
                this.source(script);
            });
            for inner in inner {
                inner.is_redirected |= command.is_redirected;
                inner.writes.extend(command.writes.iter().cloned());
            }
            self.shell_depth -= 1;
            return;
        }
        command.directory.clone_from(&self.state.directory);
        (command.exits_on_error, command.has_pipefail) = (self.state.exits_on_error, self.state.has_pipefail);
        match command.program() {
            "cd" | "pushd" => {
                self.enter(command.arguments().iter().rfind(|word| *word == "-" || !word.starts_with('-')))
            }
            "popd" => self.state.directory = None,
            "set" | "setopt" => self.set_options(command.arguments().iter()),
            _ => {}
        }
        self.commands.push(command);
    }

    fn enter(&mut self, target: Option<&String>) {
        let target = target.map_or("~", String::as_str);
        let is_absolute = target.starts_with(['/', '~', '$']) || target.get(1..2) == Some(":");
        let directory = match self.state.directory.take() {
            Some(before) if !is_absolute => format!("{before}/{target}"),
            _ => target.to_owned(),
        };
        self.state.directory = Some(directory).filter(|it| target != "-" && it.len() <= MAX_PATH_BYTES);
    }

    fn set_options<'w>(&mut self, options: impl Iterator<Item = &'w String>) {
        let mut turns_on = true;
        for option in options {
            if option == "pipefail" {
                self.state.has_pipefail = turns_on;
            } else if option == "errexit" {
                self.state.exits_on_error = turns_on;
            } else if option.starts_with(['-', '+']) && !option.starts_with("--") && option != "-NoProfile" {
                turns_on = option.starts_with('-');
                if option.contains('e') {
                    self.state.exits_on_error = turns_on;
                }
            }
        }
    }
}

/// Ties two runs of commands together. `right_index` is where the second begins among all commands.
fn join(left: &mut [Command], operator: ast::BinaryOp, right: &mut [Command], right_index: usize) {
    let joint = match operator {
        ast::BinaryOp::And => Joint::And,
        ast::BinaryOp::Or => Joint::Or,
        ast::BinaryOp::Pipe | ast::BinaryOp::PipeAll => Joint::Pipe,
    };
    if let Some(last) = left.last_mut() {
        last.joint = joint;
    }
    if joint == Joint::Or {
        right.iter_mut().for_each(|command| command.is_fallback = true);
    }
    if let Some(reader) = right.iter().position(|command| !command.is_captured).filter(|_| joint == Joint::Pipe) {
        for command in left.iter_mut().filter(|command| !command.is_captured) {
            command.piped_to.get_or_insert(right_index + reader);
        }
    }
}

/// The script that a command such as `bash -lc SCRIPT` or `bash <<EOF` hands to a shell.
fn inner_script(command: &Command) -> Option<&str> {
    if !matches!(command.program(), "sh" | "bash" | "zsh" | "dash" | "ksh" | "pwsh" | "powershell") {
        return None;
    }
    let is_short = |word: &str| word.starts_with('-') && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let takes_script = |word: &String| word == "-Command" || is_short(word) && word.contains('c');
    let arguments = command.arguments();
    if arguments.first().is_some_and(|word| word == "-n" || !word.starts_with('-')) {
        return None;
    }
    match arguments.iter().position(takes_script) {
        Some(flag) => arguments.get(flag + 1).map(String::as_str),
        None => command.input.as_deref().filter(|_| arguments.iter().all(|word| word.starts_with('-'))),
    }
}
