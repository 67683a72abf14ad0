//! sdaqf.
