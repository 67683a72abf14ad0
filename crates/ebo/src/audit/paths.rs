//! Which files are code, judged by their paths alone.

use std::borrow::Cow;

use glob::Pattern;

use super::word_list::is_among;

const SOURCE_EXTENSIONS: &str = "rs py pyi pyx ipynb js jsx mjs cjs ts tsx mts cts vue svelte astro go java kt kts scala \
    groovy gradle clj cs fs vb csproj fsproj sln props razor cshtml xaml rb rake gemspec erb php swift m mm c h cc cpp cxx hh \
    hpp cu s asm zig nim dart ex exs heex erl hs ml mli elm lua pl pm r jl sol sh bash zsh fish ps1 bat sql prisma proto \
    graphql gql html htm css scss sass less tf tfvars hcl nix cmake mk bzl bazel j2 jinja tmpl twig hbs ejs";
const SETTINGS_EXTENSIONS: &str = "json jsonc json5 yaml yml toml ini cfg conf config properties xml plist env mod";
const CODE_NAMES: &str = "makefile gnumakefile dockerfile containerfile justfile rakefile gemfile podfile procfile \
    jenkinsfile vagrantfile cmakelists.txt .gitignore .gitattributes .dockerignore .npmrc .nvmrc .editorconfig .eslintrc \
    .prettierrc .babelrc";
const PROSE_EXTENSIONS: &str = "md mdx mdc markdown txt text rst adoc asciidoc org tex pdf doc docx rtf png jpg jpeg gif svg \
    webp avif ico icns bmp tiff mp3 mp4 mov webm wav drawio excalidraw mmd log diff patch bak orig rej tmp swp pid out";
const PROSE_NAMES: &str = "readme license licence copying notice authors contributors changelog changes news todo \
    commit_editmsg .gitkeep .keep .ds_store .cursorrules";
const TOOL_FOLDERS: &str = ".git node_modules __pycache__ .venv .pytest_cache .mypy_cache .ruff_cache .next .turbo .cache .superpowers .playwright-mcp";
const OUTPUT_FOLDERS: &str =
    "tmp .tmp temp scratch dist build target out output outputs coverage venv results reports logs";
const SCRATCH_ROOTS: [&str; 8] =
    ["/tmp/", "/var/tmp/", "/private/tmp/", "/var/folders/", "/private/var/", "/dev/", "/proc/", "/etc/"];

/// A user's exceptions.
#[derive(Clone, Default)]
pub(super) struct Globs {
    pub code: Vec<Pattern>,
    pub not_code: Vec<Pattern>,
}

/// The folders that one run works in.
pub(super) struct Project<'a> {
    globs: &'a Globs,
    /// The folder that the agent started in, and the worktrees that it made.
    roots: Vec<String>,
}

impl<'a> Project<'a> {
    pub fn new(folder: Option<&str>, globs: &'a Globs) -> Self {
        let mut project = Project { globs, roots: Vec::new() };
        folder.into_iter().for_each(|folder| project.add_root(resolve(None, folder)));
        project
    }

    pub fn add_root(&mut self, folder: String) {
        // A run that starts in the home folder or the root has no project of its own.
        if folder != "/" && below_home(&folder) != Some("") {
            self.roots.push(folder);
        }
    }

    fn within<'p>(&self, path: &'p str) -> Option<&'p str> {
        self.roots.iter().find_map(|root| path.strip_prefix(root.as_str())?.strip_prefix('/'))
    }

    /// Temporary files, and the settings, plans and memory in a home folder.
    pub fn is_scratch(&self, path: &str) -> bool {
        let is_temporary = SCRATCH_ROOTS.iter().any(|root| path.starts_with(root)) || path.contains("/AppData/");
        let is_personal = below_home(path).is_some_and(|rest| rest.starts_with('.') || rest.starts_with("Library/"));
        let is_worktree = path.contains("worktree");
        let is_variable = path.starts_with('$') && !path.starts_with("$PWD") && !path.starts_with("$(git ");
        self.within(path).is_none() && (is_temporary || is_variable || is_personal && !is_worktree)
    }

    /// Whether a change of this file by an edit tool is a code edit.
    pub fn is_code(&self, path: &str) -> bool {
        self.exception(path).unwrap_or_else(|| {
            let (name, extension) = name_and_extension(path);
            let is_prose = is_among(&extension, PROSE_EXTENSIONS) || is_among(&name, PROSE_NAMES);
            let is_tools = self.within(path).unwrap_or(path).split('/').any(|folder| is_among(folder, TOOL_FOLDERS));
            (!is_prose || has_code_name(&name)) && !is_tools && !self.is_scratch(path)
        })
    }

    /// The same for a word of a shell command, which may be no file at all, or a build's output.
    pub fn is_surely_code(&self, path: &str) -> bool {
        self.exception(path).unwrap_or_else(|| {
            let (name, extension) = name_and_extension(path);
            // `build` can be a folder of sources further down, while data in such a folder is output at any depth.
            let folders = self.within(path).unwrap_or(path).split('/');
            let is_output =
                folders.take(if is_source(path) { 1 } else { usize::MAX }).any(|it| is_among(it, OUTPUT_FOLDERS));
            let is_made = name.contains("-lock.")
                || is_among(&name, "coverage.xml coverage.html junit.xml report.xml report.html");
            let is_known = is_source(path) || is_among(&extension, SETTINGS_EXTENSIONS) || has_code_name(&name);
            is_known && !is_made && !is_output && self.is_code(path)
        })
    }

    /// Whether this is a folder of sources, by its name.
    pub fn is_source_folder(&self, path: &str) -> bool {
        let mut folders = self.within(path).unwrap_or(path).split('/');
        folders.clone().any(|folder| is_among(folder, "src lib app pkg internal cmd test tests __tests__ spec"))
            && !folders.any(|folder| is_among(folder, OUTPUT_FOLDERS))
            && !file_name(path).contains(['.', '*'])
            && self.is_code(path)
    }

    fn exception(&self, path: &str) -> Option<bool> {
        let inner = self.within(path).unwrap_or(path);
        let matches = |globs: &[Pattern]| globs.iter().any(|glob| glob.matches(inner) || glob.matches(file_name(path)));
        if matches(&self.globs.not_code) { Some(false) } else { matches(&self.globs.code).then_some(true) }
    }
}

fn has_code_name(name: &str) -> bool {
    let lists_packages = name.ends_with(".txt") && (name.contains("requirements") || name.starts_with("constraints"));
    is_among(name, CODE_NAMES) || lists_packages
}

/// Whether the file is in a programming language.
pub(super) fn is_source(path: &str) -> bool {
    is_among(&name_and_extension(path).1, SOURCE_EXTENSIONS)
}

pub(super) fn is_test_file(path: &str) -> bool {
    let name = file_name(path);
    let stem = name.split('.').next().unwrap_or_default();
    let by_name = name.split(['.', '_', '-']).any(|part| is_among(part, "test tests spec"))
        || ["Test", "Tests", "Spec"].iter().any(|suffix| stem.ends_with(suffix));
    by_name || path.split('/').rev().skip(1).take(3).any(|folder| is_among(folder, "test tests __tests__ spec Tests"))
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn name_and_extension(path: &str) -> (String, String) {
    let name = file_name(path).to_ascii_lowercase();
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default();
    (name, extension)
}

fn below_home(path: &str) -> Option<&str> {
    let path = if path.get(1..2) == Some(":") { path.get(2..)? } else { path };
    match ["/home/", "/Users/"].iter().find_map(|homes| path.strip_prefix(homes)) {
        Some(rest) => Some(rest.split_once('/').map_or("", |(_, rest)| rest)),
        None if path == "/root" || path == "~" => Some(""),
        None => path.strip_prefix("/root/").or(path.strip_prefix("~/")),
    }
}

/// A path as seen from a folder, with forward slashes and without `.` and `..`.
pub(super) fn resolve(folder: Option<&str>, path: &str) -> String {
    let below_home = ["$HOME", "${HOME}"].iter().find_map(|home| path.strip_prefix(home));
    let path = below_home.map_or(Cow::Borrowed(path), |rest| Cow::Owned(format!("~{rest}")));
    let is_absolute = path.starts_with(['/', '\\', '~', '$']) || path.get(1..2) == Some(":");
    let folder = folder.filter(|_| !is_absolute).unwrap_or_default();
    let mut parts = Vec::with_capacity(8);
    for part in [folder, &path].into_iter().flat_map(|it| it.split(['/', '\\'])).filter(|it| !matches!(*it, "" | ".")) {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    let has_root = if folder.is_empty() { &path } else { folder }.starts_with(['/', '\\']);
    [if has_root { "/" } else { "" }, &parts.join("/")].concat()
}

/// Whether `path` is `folder` or lies in it. The empty folder holds everything.
pub(super) fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
