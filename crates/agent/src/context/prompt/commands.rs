//! The one parser of the `/commands` that a prompt begins with, for the window and the command line.

use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

pub use super::jobs::Job;
use super::{jobs, typed_name};
use crate::error::Error;

/// A Chinese input method gives `／` or `、` for the slash key.
const SLASHES: [char; 3] = ['/', '／', '、'];
/// What may stand between a command and its words.
const PAUSES: [char; 9] = [':', '：', ',', '，', '、', ';', '；', '.', '。'];

/// A command that Burnish carries out itself. No job can take its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Pass,
    Plan,
    Compact,
    New,
}

impl Command {
    pub const ALL: [Self; 4] = [Self::Pass, Self::Plan, Self::Compact, Self::New];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Plan => "plan",
            Self::Compact => "compact",
            Self::New => "new",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parsed {
    pub commands: Vec<Command>,
    /// The prompt without those. It may be empty, or begin with a job's name.
    pub words: String,
    pub job: Option<Job>,
}

/// The jobs that can be called up, with the writer's own from `folder`.
pub fn jobs(folder: &Path) -> Result<Vec<Job>, Error> {
    job_names(folder).map(|name| jobs::load(name, folder)).collect()
}

fn job_names(folder: &Path) -> impl Iterator<Item = String> {
    jobs::names(folder).into_iter().filter(|name| Command::ALL.iter().all(|it| it.name() != name))
}

/// `jobs` is the folder of the writer's own jobs.
pub fn parse(prompt: &str, jobs: &Path) -> Result<Parsed, Error> {
    let (mut commands, mut words, mut job) = (Vec::new(), prompt, None);
    while let Some(typed) = words.trim_start().strip_prefix(SLASHES) {
        let own = Command::ALL.map(|command| (command.name().to_owned(), Some(command)));
        let known = job_names(jobs).map(|name| (name, None)).chain(own);
        let fitting = known
            .filter_map(|(name, command)| Some((typed_name::after(&name, typed)?, name, command)));
        match fitting.max_by_key(|(_, name, _)| name.chars().count()) {
            Some((rest, _, Some(command))) => {
                commands.push(command);
                words = rest.trim_start_matches(PAUSES).trim();
                continue;
            }
            Some((_, name, None)) => job = Some(jobs::load(name, jobs)?),
            None => refuse_if_meant(words.trim_start(), typed_name::leading(typed))?,
        }
        break;
    }
    if commands.contains(&Command::Compact) && (commands.len() > 1 || !words.is_empty()) {
        return Err(Error::CompactAlone);
    }
    if commands.contains(&Command::Pass) && commands.contains(&Command::Plan) {
        return Err(Error::PassAlone);
    }
    Ok(Parsed { commands, words: words.into(), job })
}

/// An unknown name is a slip, unless it is a path or follows the Chinese comma.
fn refuse_if_meant(prompt: &str, name: &str) -> Result<(), Error> {
    if name.is_empty() || name.contains(['/', '.']) || prompt.starts_with('、') {
        return Ok(());
    }
    Err(Error::NoJob { name: name.to_lowercase() })
}

#[cfg(test)]
mod tests {
    use super::Command::{Compact, New, Pass, Plan};
    use super::*;

    fn parsed(prompt: &str) -> Result<(Vec<Command>, String, Option<String>), Error> {
        let Parsed { commands, words, job } = parse(prompt, Path::new(""))?;
        Ok((commands, words, job.map(|job| job.name)))
    }

    #[test]
    fn a_command_needs_no_space_and_may_be_typed_in_full_width() {
        for (prompt, commands, words) in [
            ("/plan帮我列个提纲", &[Plan][..], "帮我列个提纲"),
            ("\u{3000}／ＰＬＡＮ：列提纲", &[Plan], "列提纲"),
            ("、new\r\nstart over", &[New], "start over"),
            ("/new /Plan, a trim", &[New, Plan], "a trim"),
            ("/plan3个场景", &[Plan], "3个场景"),
            ("/pass“的地得”", &[Pass], "“的地得”"),
            ("/compact。", &[Compact], ""),
            ("/plan.md is a draft", &[], "/plan.md is a draft"),
            ("/new/草稿 is a folder", &[], "/new/草稿 is a folder"),
            ("、还有这个", &[], "、还有这个"),
            ("/ and // are marks", &[], "/ and // are marks"),
        ] {
            assert_eq!(parsed(prompt), Ok((commands.into(), words.into(), None)), "{prompt}");
        }
    }

    #[test]
    fn a_job_stays_in_the_words_and_may_follow_a_command() {
        let expected = (vec![Pass], "／tighten100字".into(), Some("tighten".into()));
        assert_eq!(parsed("/pass／tighten100字"), Ok(expected));
    }

    #[test]
    fn a_slip_is_named_and_commands_that_cannot_go_together_are_refused() {
        for (prompt, name) in
            [("/planet", "planet"), ("／plna帮我", "plna"), ("/new /润色，好吗", "润色")]
        {
            assert_eq!(parsed(prompt), Err(Error::NoJob { name: name.into() }));
        }
        assert_eq!(parsed("/compact保留结尾"), Err(Error::CompactAlone));
        assert_eq!(parsed("/plan /pass go"), Err(Error::PassAlone));
    }
}
