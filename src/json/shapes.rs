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

    /// Puts an object's names into the tree, unless they are there already, written alike and with no escapes.
    #[inline(always)]
    pub fn add(&mut self, names: &[Slot], bits: u64, tree: &mut Tree, source: &str) -> Slot {
        if self.0.is_empty() { tree.add_names(names, bits) } else { self.share(names, bits, tree, source) }
    }

    fn share(&mut self, names: &[Slot], bits: u64, tree: &mut Tree, source: &str) -> Slot {
        let plain = |name: &Slot| source.as_bytes().get(name.range()).filter(|_| name.is(Kind::Text));
        let is_same = |(left, right)| plain(left).zip(plain(right)).is_some_and(|(left, right)| same(left, right));
        let is_known = |list: &Slot| {
            let known = tree.children(*list, Kind::Array);
            known.len() == names.len() && known.iter().zip(names).all(is_same)
        };
        let initial = names.first().and_then(plain).and_then(<[u8]>::first).map_or(0, |byte| usize::from(*byte));
        let place = names.iter().fold(initial, |hash, name| hash.wrapping_mul(37).wrapping_add(name.extent())) % PLACES;
        let known = self.0[place].filter(is_known);
        *self.0[place].insert(known.unwrap_or_else(|| tree.add_names(names, bits)))
    }
}
