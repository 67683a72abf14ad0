//! Going through the items of an array, or the members of an object.

use super::tree::{Pairs, Slot};
use super::{Document, Node};

/// The items of an array.
#[derive(Clone)]
pub struct Items<'a> {
    pub(super) document: &'a Document,
    pub(super) slots: std::slice::Iter<'a, Slot>,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, index: usize) -> Option<Node<'a>> {
        self.slots.nth(index).map(|slot| Node::new(self.document, slot))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

impl ExactSizeIterator for Items<'_> {}

/// The members of an object: each name with its value.
#[derive(Clone)]
pub struct Members<'a> {
    pub(super) document: &'a Document,
    pub(super) slots: Pairs<'a>,
}

impl<'a> Members<'a> {
    #[inline(always)]
    fn member(&self, (name, value): (&'a Slot, &'a Slot)) -> (&'a str, Node<'a>) {
        (Node::new(self.document, name).text(), Node::new(self.document, value))
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'a str, Node<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.slots.next().map(|pair| self.member(pair))
    }

    fn nth(&mut self, index: usize) -> Option<Self::Item> {
        self.slots.nth(index).map(|pair| self.member(pair))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

impl ExactSizeIterator for Members<'_> {}
