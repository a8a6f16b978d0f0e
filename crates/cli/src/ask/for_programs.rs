//! A round as JSON events, one a line.

use burnish_engine::agent::transcript::{
    Body, Compaction, ItemView, Outcome, SessionEvent, SessionId, ToolStatus,
};

use super::{Ending, Progress, Voice};
use crate::console::Console;
use crate::failure::Failure;
use crate::json::{self, Event, PlanStep};

pub fn event(event: &SessionEvent, voice: Voice, progress: Progress, console: &mut Console) {
    let event = match event {
        SessionEvent::TurnStarted { turn, .. } => Some(Event::TurnStarted { turn: *turn }),
        SessionEvent::Retrying { attempt, of, wait_ms, problem, .. } => Some(Event::Retrying {
            attempt: *attempt,
            of: *of,
            wait_ms: *wait_ms,
            message: problem.to_string(),
        }),
        SessionEvent::ItemDelta { text, .. } => Some(match voice {
            Voice::Thinking => Event::ThinkingDelta { text },
            Voice::Reply => Event::ReplyDelta { text },
        }),
        SessionEvent::ItemFinished { session, item } => finished(*session, item, progress),
        SessionEvent::Briefed { .. }
        | SessionEvent::Listed { .. }
        | SessionEvent::Retried { .. }
        | SessionEvent::ItemStarted { .. } => None,
    };
    if let Some(event) = event {
        console.json(&event);
    }
}

fn finished(session: SessionId, view: &ItemView, progress: Progress) -> Option<Event<'_>> {
    let Progress { sections, done, .. } = progress;
    Some(match &view.item.body {
        Body::Prompt { .. } => {
            Event::RoundStarted { session: session.0.to_string(), round: view.item.round }
        }
        Body::Thinking { text } => Event::Thinking { text },
        Body::Reply { text, .. } => {
            let steps = view.plan.iter().flat_map(|plan| &plan.steps);
            let plan = steps.map(|step| PlanStep { title: &step.title, detail: &step.detail });
            Event::Reply { text, plan: plan.collect() }
        }
        Body::Tool(tool) => Event::Tool {
            name: &tool.name,
            target: &tool.target,
            ok: tool.status == ToolStatus::Done,
            detail: &tool.detail,
            suggestions: json::ids(tool.suggestions.iter().copied()),
        },
        Body::Brief { before, after } => Event::Brief { before, after },
        Body::Compaction(how) => compaction(how),
        Body::Pass { .. } => Event::Pass { sections, done },
        Body::Section { number, draft, title, text, ending } => {
            let (number, outcome) = (*number, name(ending));
            Event::Section { number, done, sections, draft, title, text, outcome }
        }
        Body::Ending(_) => return None,
    })
}

pub fn compaction(how: &Compaction) -> Event<'_> {
    let (how, summary) = match how {
        Compaction::Trimmed => ("trimmed", None),
        Compaction::Summarised { text } => ("summarised", Some(text.as_str())),
        Compaction::Working | Compaction::Abandoned => ("abandoned", None),
    };
    Event::Compaction { how, summary }
}

/// A pass that goes on opens like one that starts.
pub fn resumed(session: SessionId, round: u32, progress: Progress, console: &mut Console) {
    console.json(&Event::RoundStarted { session: session.0.to_string(), round });
    console.json(&Event::Pass { sections: progress.sections, done: progress.done });
}

fn name(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Completed => "completed",
        Outcome::Stopped => "stopped",
        Outcome::MaxTurns { .. } => "max_turns",
        Outcome::MaxBudget { .. } => "max_budget",
        Outcome::Stuck => "stuck",
        Outcome::Refused { .. } => "refused",
        Outcome::Failed { .. } => "failed",
    }
}

pub fn ending(ending: &Ending, console: &mut Console) {
    ending.made.iter().for_each(|listed| console.json(&Event::Suggestion(listed.into())));
    ending.comments.iter().for_each(|comment| console.json(&Event::Comment(comment)));
    let (explanation, error) = match &ending.outcome {
        Outcome::Refused { explanation } => (explanation.as_deref(), None),
        Outcome::Failed { problem } => (None, Some(Failure::from(problem.clone()))),
        _ => (None, None),
    };
    console.json(&Event::RoundFinished {
        round: ending.round,
        turns: ending.turns,
        outcome: name(&ending.outcome),
        session: ending.session.0.to_string(),
        suggestions: json::ids(ending.made.iter().map(|listed| listed.suggestion.id)),
        accepted: json::ids(ending.taken.iter().flat_map(|taken| &taken.accepted).copied()),
        left: json::ids(ending.taken.iter().flat_map(|taken| &taken.left).copied()),
        explanation,
        error: error.as_ref(),
    });
}
