//! A log's text on its way to a person. It is masked first, so that no cut leaves part of a secret in view.

use std::borrow::Cow;

use ebo_contracts::__private::{counted, printable};

use crate::secrets::mask;

/// Whether secrets in a log's text are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Secrets {
    /// Each is replaced by `[SECRET]`.
    #[default]
    Masked,
    /// They are left as they are.
    Shown,
}

impl Secrets {
    /// The text, masked if need be. It keeps its number of lines.
    pub fn apply(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Masked => mask(text).text,
            Self::Shown => Cow::Borrowed(text),
        }
    }

    /// The start of a text on one line of at most `width` characters, masked if need be and safe to print.
    pub fn one_line(self, text: &str, width: usize) -> String {
        one_line(&self.apply(text), width)
    }
}

/// The same for a text that has been masked.
pub(super) fn one_line(text: &str, width: usize) -> String {
    let words = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let start: String = words.take(width.saturating_add(1)).collect();
    cut(&printable(&start), width).into_owned()
}

/// At most `width` characters, the last of them an ellipsis if there were more.
pub(super) fn cut(text: &str, width: usize) -> Cow<'_, str> {
    let mut rest = text.char_indices().skip(width.saturating_sub(1));
    match (rest.next(), rest.next()) {
        (Some((end, _)), Some(_)) => Cow::Owned(format!("{}…", text[..end].trim_end())),
        _ => Cow::Borrowed(text),
    }
}

/// About `limit` bytes of a text. The middle goes, since a command's verdict is at its end.
pub(super) fn without_middle(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return Cow::Borrowed(text);
    }
    let head = &text[..text.floor_char_boundary(limit / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - limit / 2)..];
    // Whole lines, unless that would lose most of what is kept.
    let head = head.rsplit_once('\n').map(|(lines, _)| lines).filter(|it| it.len() > limit / 4).unwrap_or(head);
    let tail = tail.split_once('\n').map(|(_, lines)| lines).filter(|it| it.len() > limit / 4).unwrap_or(tail);
    let middle = text[head.len()..text.len() - tail.len()].trim_matches('\n');
    Cow::Owned(format!("{head}\n[… {} left out …]\n{tail}", counted(middle.chars().count(), "character")))
}
