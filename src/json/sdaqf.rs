//! SDAQF's canonical form.
