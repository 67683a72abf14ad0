//! `ebo table`, `ebo search`, `ebo show` and the totals of `ebo audit`, and what they share.

mod audits;
#[cfg(unix)]
mod browser;
mod choice;
mod page;
mod prices;
mod search;
mod session;
mod show;
mod table;
