//! JSON Pointers (RFC 6901): following one, and finding the one for a place in the source.

use super::Node;
use super::tree::{Kind, Slot};

/// A member name as one step of a JSON Pointer.
pub fn escape(name: &str) -> String {
    name.replace('~', "~0").replace('/', "~1")
}

/// How many bytes come before the first `/` or `~`. They are looked at eight at a time.
#[inline(always)]
fn plain_step(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let equal = |word: u64, byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().copied().map(u64::from_le_bytes).enumerate() {
        let found = (equal(word, b'/') | equal(word, b'~')) & !word & (ONES << 7);
        if found != 0 {
            return 8 * index + found.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|byte| !matches!(byte, b'/' | b'~')).count()
}

impl Node<'_> {
    /// The value at a JSON Pointer (RFC 6901).
    pub fn at(self, pointer: &str) -> Option<Self> {
        let (mut node, mut rest) = (self, pointer.as_bytes());
        while let [b'/', steps @ ..] = rest {
            let (step, after) = steps.split_at(plain_step(steps));
            if !node.is_object() || after.starts_with(b"~") {
                let steps = pointer.get(pointer.len() - steps.len()..)?;
                return steps.split('/').try_fold(node, Self::step);
            }
            ([_, node], rest) = (node.member(step)?, after);
        }
        rest.is_empty().then_some(node)
    }

    #[inline]
    fn step(self, step: &str) -> Option<Self> {
        if self.is_array() {
            let is_index = step == "0" || step.starts_with(|first| matches!(first, '1'..='9'));
            self.items().nth(step.parse().ok().filter(|_| is_index)?)
        } else if step.bytes().any(|byte| byte == b'~') {
            let name = step.replace("~1", "/").replace("~0", "~");
            self.get(&name).filter(|_| escape(&name) == step)
        } else {
            self.get(step)
        }
    }

    /// The value at a pointer, or the last one on the way that exists.
    pub(crate) fn nearest(self, pointer: &str) -> Self {
        let reached = pointer.split('/').skip(1).try_fold(self, |node, step| node.step(step).ok_or(node));
        reached.unwrap_or_else(|last| last)
    }

    /// The pointer of the innermost value or member that begins at or before a byte of the source.
    pub(super) fn pointer_to(self, offset: usize) -> String {
        let begun = |slot: &Slot| self.document.tree.offset(*slot) <= offset;
        if let Some(index) = self.children(Kind::Array).partition_point(begun).checked_sub(1) {
            return self
                .items()
                .nth(index)
                .map(|item| format!("/{index}{}", item.pointer_to(offset)))
                .unwrap_or_default();
        }
        let values_begun = self.children(Kind::Object).partition_point(begun);
        let in_next_name = self.pairs().nth(values_begun).is_some_and(|member| Self::name_offset(member) <= offset);
        let last = (values_begun + usize::from(in_next_name)).checked_sub(1);
        let member = last.and_then(|index| self.members().nth(index));
        // Each of a thousand flaws below a huge name would hold a copy of it.
        let member = member.filter(|(name, _)| name.len() <= 1024);
        member.map(|(name, value)| format!("/{}{}", escape(name), value.pointer_to(offset))).unwrap_or_default()
    }
}
