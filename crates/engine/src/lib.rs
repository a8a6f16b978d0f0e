//! Protocol, settings and routing: one file for each area, and no rules of its own.

mod areas;
mod engine;
pub mod exchange;
pub mod log;
mod problem;
pub mod protocol;
mod samples;
pub mod settings;

pub use engine::{Engine, Host};
pub use problem::{EngineError, Problem};
pub use {
    burnish_agent as agent, burnish_convert as convert, burnish_draft as draft, burnish_llm as llm,
    burnish_proofread as proofread, burnish_workspace as workspace,
};
