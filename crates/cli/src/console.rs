//! The one way to the terminal. Text can be given a style here, but can never bring its own.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::failure::{Candidate, Failure, Status};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dimmed();
pub const THINKING: Style = Style::new().italic();
pub const REMOVED: Style = AnsiColor::Red.on_default();
pub const ADDED: Style = AnsiColor::Green.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();

/// Every line of a draft is indented, so none can pass for a line of Burnish's own.
pub const INDENT: &str = "    ";

/// Styled text that is safe to print.
#[derive(Default)]
pub struct Text(String);

impl Text {
    pub fn new(style: Style, text: &str) -> Self {
        let mut new = Self::default();
        new.push(style, text);
        new
    }

    pub fn push(&mut self, style: Style, text: &str) -> &mut Self {
        if !text.is_empty() {
            let text: String =
                text.chars().filter(|&character| character != '\r').map(visible).collect();
            self.0 += &format!("{style}{text}{style:#}");
        }
        self
    }

    /// For a name, title or reason, which must not break the line that it stands in.
    pub fn push_inline(&mut self, style: Style, text: &str) -> &mut Self {
        self.push(style, &text.replace('\n', " "))
    }

    /// Whole lines, set in from the margin.
    pub fn push_indented(&mut self, style: Style, text: &str) -> &mut Self {
        text.lines().fold(self, |all, line| all.push(PLAIN, INDENT).push(style, line).end_line())
    }

    pub fn end_line(&mut self) -> &mut Self {
        self.push(PLAIN, "\n")
    }
}

/// Whether a terminal would obey a character: a control, a line separator, or a change of direction.
fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn visible(character: char) -> char {
    match character {
        '\n' | '\t' => character,
        _ if is_command(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// `1 turn`, `3 turns`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Rewrites one line on a terminal; an empty text clears it. Elsewhere it would be noise.
pub fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        write!(io::stderr(), "\r{text:<24}\r").ok();
    }
}

#[derive(Serialize)]
struct Event<'a, T> {
    r#type: &'a str,
    #[serde(flatten)]
    fields: T,
}

pub struct Console {
    pub wants_json: bool,
    /// Takes the styles out again unless it is a terminal that wants colour.
    out: anstream::Stdout,
    /// Why output stopped. The work goes on without it, so that none is lost.
    broken: Option<io::Error>,
}

impl Console {
    pub fn new(wants_json: bool) -> Self {
        Self { wants_json, out: anstream::stdout(), broken: None }
    }

    pub fn print(&mut self, text: &Text) {
        self.write(&text.0);
    }

    /// One line. JSON lets some commands to a terminal pass as they are; here they are escaped too.
    pub fn json(&mut self, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("the output types have only string keys");
        let mut line = String::with_capacity(json.len() + 1);
        for character in json.chars() {
            if is_command(character) {
                line += &format!("\\u{:04x}", u32::from(character));
            } else {
                line.push(character);
            }
        }
        self.write(&(line + "\n"));
    }

    pub fn event(&mut self, r#type: &str, fields: impl Serialize) {
        self.json(&Event { r#type, fields });
    }

    /// What a command has to say, to a person or to a program.
    pub fn report(&mut self, text: &Text, json: impl Serialize) {
        if self.wants_json { self.json(&json) } else { self.print(text) }
    }

    /// Off a terminal nobody is there to ask, and the command itself is the answer.
    pub fn confirm(&mut self, question: &str) -> bool {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return true;
        }
        self.print(&Text::new(STRONG, &format!("{question} [y/N] ")));
        let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
    }

    pub fn warn(&self, message: &str) {
        let mut text = Text::new(WARNING, "burnish: ");
        text.push(PLAIN, message).end_line();
        self.aside(&text);
    }

    /// To standard error, where it is in the way of no program that reads the output.
    pub fn aside(&self, text: &Text) {
        anstream::stderr().write_all(text.0.as_bytes()).ok();
    }

    pub fn fail(&mut self, failure: &Failure) {
        self.warn(&failure.message);
        for Candidate { label, preview, .. } in &failure.candidates {
            let mut text = Text::new(STRONG, &format!("\n--encoding {label}\n"));
            self.aside(text.push_indented(PLAIN, preview));
        }
        if self.wants_json {
            self.event("error", failure);
        }
    }

    /// The status to exit with. A reader that left, as `head` does, is no failure; a full disk is.
    pub fn close(self, status: Status) -> Status {
        match &self.broken {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.warn(&format!("the output could not be written: {error}"));
                Status::Failed
            }
            _ => status,
        }
    }

    fn write(&mut self, text: &str) {
        if self.broken.is_none() {
            self.broken = self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush()).err();
        }
    }
}
