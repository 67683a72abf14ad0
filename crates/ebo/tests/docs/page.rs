//! What the tests read of a Markdown page.

use std::path::{Path, PathBuf};

use crate::support::{files_under, repository};

pub struct Page {
    /// Relative to the repository.
    pub path: PathBuf,
    text: String,
}

/// One line of a page.
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// The language of the code block that it is in.
    pub block: Option<&'a str>,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let root = repository();
        let files = [root.join("README.md"), root.join("docs")].into_iter().flat_map(|path| files_under(&path));
        let pages = files.filter(|file| file.is_file() && file.extension().is_some_and(|end| end == "md"));
        pages.map(|file| Self::read(file.strip_prefix(&root).unwrap())).collect()
    }

    pub fn read(path: &Path) -> Self {
        Self::new(path, &std::fs::read_to_string(repository().join(path)).unwrap())
    }

    pub fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        Self { path: path.into(), text: text.to_owned() }
    }

    /// Every line but the fences of code blocks, without its indentation.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut block = None;
        (1..).zip(self.text.lines().map(str::trim)).filter_map(move |(number, text)| match text.strip_prefix("```") {
            Some(language) => {
                block = if block.is_none() { Some(language) } else { None };
                None
            }
            None => Some(Line { number, text, block }),
        })
    }

    /// The lines outside code blocks.
    pub fn prose(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines().filter(|line| line.block.is_none())
    }
}
