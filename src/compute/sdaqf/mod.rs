//! The pure parts of SDAQF's commands.

pub mod changes;
pub mod checkpoints;
pub mod context;
pub mod disagreement;
pub mod envelope;
pub mod evaluation;
pub mod goal;
pub mod handoff;
pub mod paths;
pub mod roles;
pub mod scheduler;
pub mod values;
pub mod workflow;
