//! Pure functions that make records. Commands write with them and rules recompute with them, so the two cannot drift.

#[cfg(any(feature = "ebo", feature = "sdaqf"))]
pub(crate) mod devices;
#[cfg(feature = "ebo")]
pub mod ebo;
#[cfg(feature = "sdaqf")]
pub mod sdaqf;
