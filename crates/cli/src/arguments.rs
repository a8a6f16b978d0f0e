//! The commands and their flags. The comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

const EXIT_STATUS: &str = "Exit status: 0 done, 1 failed, 2 wrong usage, \
    3 a round ended by a limit or a refusal, 130 stopped with Ctrl-C.";

/// Polish the drafts in a folder with a model. Nothing changes until you accept it.
#[derive(Parser)]
#[command(name = "burnish", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// The folder of drafts to work in
    #[arg(long, global = true, value_name = "DIR", default_value = ".", display_order = 100)]
    pub folder: PathBuf,
    /// Print JSON for another program to read
    #[arg(long, global = true, display_order = 101)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Ask for help with the drafts, and watch the model think and suggest
    #[command(after_help = EXIT_STATUS)]
    Ask(AskOptions),
    /// Show the suggestions that wait for you
    Suggestions,
    /// Write suggestions into their drafts
    Accept(Choice),
    /// Drop suggestions and keep your own words
    Reject(Choice),
    /// List the sessions, the latest first
    Sessions,
}

#[derive(Args)]
pub struct AskOptions {
    /// What you want, in any language
    pub prompt: String,
    /// The draft that the prompt is about, as a path in the folder
    #[arg(long, value_name = "FILE")]
    pub draft: Option<String>,
    /// The passage that the prompt is about; it must occur once in the draft
    #[arg(long, value_name = "TEXT", requires = "draft", allow_hyphen_values = true)]
    pub select: Option<String>,
    /// Ask for an outline; the model can read, but suggests nothing
    #[arg(long)]
    pub plan: bool,
    /// Which of your two models answers
    #[arg(long, value_enum, default_value_t = Tier::Light)]
    pub tier: Tier,
    /// Add a round to the latest session
    #[arg(long = "continue", conflicts_with = "session")]
    pub latest: bool,
    /// Add a round to this session
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
    /// End the round after this many turns [default: 30, or 10 with --plan]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub max_turns: Option<u32>,
    /// Once the round completes, accept every suggestion in the folder
    #[arg(long)]
    pub accept: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Tier {
    Light,
    Heavy,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Choice {
    /// Ids, as `burnish suggestions` shows them
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
    /// Every suggestion in the folder
    #[arg(long)]
    pub all: bool,
}
