//! cli/remap.
