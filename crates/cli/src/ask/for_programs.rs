//! A round as JSON events, one a line.

use burnish_engine::agent::transcript::{
    Body, ItemView, Outcome, SessionEvent, SessionId, ToolStatus,
};

use super::{Ending, Voice};
use crate::console::Console;
use crate::failure::Failure;
use crate::json::{self, Event, PlanStep};

pub fn event(event: &SessionEvent, voice: Voice, console: &mut Console) {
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
        SessionEvent::ItemFinished { session, item } => finished(*session, item),
        SessionEvent::Briefed { .. }
        | SessionEvent::Listed { .. }
        | SessionEvent::ItemStarted { .. } => None,
    };
    if let Some(event) = event {
        console.json(&event);
    }
}

fn finished(session: SessionId, view: &ItemView) -> Option<Event<'_>> {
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
        Body::Brief { .. }
        | Body::Compaction(_)
        | Body::Pass { .. }
        | Body::Section { .. }
        | Body::Ending(_) => return None,
    })
}

pub fn ending(ending: &Ending, console: &mut Console) {
    ending.made.iter().for_each(|listed| console.json(&Event::Suggestion(listed.into())));
    ending.comments.iter().for_each(|comment| console.json(&Event::Comment(comment)));
    let (outcome, explanation, error) = match &ending.outcome {
        Outcome::Completed => ("completed", None, None),
        Outcome::Stopped => ("stopped", None, None),
        Outcome::MaxTurns { .. } => ("max_turns", None, None),
        Outcome::MaxBudget { .. } => ("max_budget", None, None),
        Outcome::Stuck => ("stuck", None, None),
        Outcome::Refused { explanation } => ("refused", explanation.as_deref(), None),
        Outcome::Failed { problem } => ("failed", None, Some(Failure::from(problem.clone()))),
    };
    console.json(&Event::RoundFinished {
        round: ending.round,
        turns: ending.turns,
        outcome,
        session: ending.session.0.to_string(),
        suggestions: json::ids(ending.made.iter().map(|listed| listed.suggestion.id)),
        accepted: json::ids(ending.taken.iter().flat_map(|taken| &taken.accepted).copied()),
        left: json::ids(ending.taken.iter().flat_map(|taken| &taken.left).copied()),
        explanation,
        error: error.as_ref(),
    });
}
