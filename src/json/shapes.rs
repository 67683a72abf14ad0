//! The lists of member names that a large document has had. Its objects repeat a few, and sharing them halves its table.

use super::strings::same;
use super::tree::{Kind, Slot, Tree};

/// In a smaller text, looking for a list costs more than it saves.
const MIN_TEXT_BYTES: usize = 32 << 10;
const PLACES: usize = 1024;

/// The last list seen at each place, as `Tree::add_names` gave it.
pub(super) struct Shapes(Vec<Option<Slot>>);

impl Shapes {
    #[inline]
    pub fn for_text_of(bytes: usize) -> Self {
        Self(if bytes < MIN_TEXT_BYTES { Vec::new() } else { vec![None; PLACES] })
    }

    /// A list in the tree that is written just as `names` is, with no escapes.
    #[inline]
    pub fn find(&self, names: &[Slot], tree: &Tree, source: &str) -> Option<Slot> {
        let list = self.0[self.place(names)?]?;
        let known = tree.children(list, Kind::Array);
        let plain = |name: &Slot| source.as_bytes().get(name.range()).filter(|_| name.is(Kind::Text));
        let is_same = |(left, right)| plain(left).zip(plain(right)).is_some_and(|(left, right)| same(left, right));
        (known.len() == names.len() && known.iter().zip(names).all(is_same)).then_some(list)
    }

    #[inline]
    pub fn remember(&mut self, names: &[Slot], list: Slot) {
        if let Some(place) = self.place(names) {
            self.0[place] = Some(list);
        }
    }

    #[inline]
    fn place(&self, names: &[Slot]) -> Option<usize> {
        let hash = || names.iter().fold(0usize, |hash, name| hash.wrapping_mul(37).wrapping_add(name.extent()));
        (!self.0.is_empty()).then(|| hash() % PLACES)
    }
}
