//! Lists of words: short ones written as text, and a command's arguments.

/// Whether a word is in a list of words with spaces between them.
#[inline(always)]
pub(super) fn is_among(word: &str, list: &str) -> bool {
    // Every word of a message meets many lists of one word, which the compiler can tell.
    let is_one_word = (1..=8).contains(&list.len()) && list.bytes().all(|byte| byte != b' ');
    if is_one_word { word == list } else { word.len() <= list.len() && is_in_list(word, list) }
}

fn is_in_list(word: &str, list: &str) -> bool {
    let (word, list) = (word.as_bytes(), list.as_bytes());
    let is_edge = |at: usize| list.get(at).is_none_or(|byte| *byte == b' ');
    let stands_at = |at: usize| {
        is_edge(at.wrapping_sub(1)) && is_edge(at + word.len()) && list.get(at..at + word.len()) == Some(word)
    };
    let Some(first) = word.first() else { return false };
    // Setting up a quick search takes longer than going through a short list.
    let is_listed = if list.len() < 32 {
        list.iter().enumerate().any(|(at, byte)| byte == first && stands_at(at))
    } else {
        memchr::memchr_iter(*first, list).any(stands_at)
    };
    is_listed && !word.contains(&b' ')
}

/// The word before the one at `index`, such as the option that it is the value of.
pub(super) fn word_before(words: &[String], index: usize) -> Option<&String> {
    words.get(index.checked_sub(1)?)
}
