//! A writer at the engine, with no window: sends requests, and hears every event.

use std::collections::HashMap;
use std::time::Duration;

use burnish_engine::agent::Tier;
use burnish_engine::agent::transcript::{Body, ItemView, Outcome, SessionEvent, SessionId};
use burnish_engine::protocol::{Ask, Event, Reply, Request, SessionReply, SessionRequest};
use burnish_engine::settings::Settings;
use burnish_engine::workspace::{Access, PendingSuggestion};
use burnish_engine::{Engine, Host};
use burnish_llm::Api;
use tokio::sync::mpsc;

use crate::Scratch;
use crate::scripted::Scripted;

/// Long enough for a loaded machine. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Writer {
    pub engine: Engine,
    /// The session that the next prompt goes to: at first, the one that was open last time.
    pub session: Option<SessionId>,
    /// The session events so far.
    pub heard: Vec<SessionEvent>,
    events: mpsc::UnboundedReceiver<Event>,
}

impl Writer {
    pub async fn open(scratch: &Scratch, model: &Scripted, api: Api) -> Self {
        Self::with_environment(scratch, scratch.environment(model, api)).await
    }

    /// For a model whose context window holds so many tokens.
    pub async fn with_window(scratch: &Scratch, model: &Scripted, api: Api, tokens: u32) -> Self {
        let mut environment = scratch.environment(model, api);
        environment.insert("BURNISH_CONTEXT_TOKENS".into(), tokens.to_string());
        Self::with_environment(scratch, environment).await
    }

    pub async fn with_environment(scratch: &Scratch, environment: HashMap<String, String>) -> Self {
        let (sender, events) = mpsc::unbounded_channel();
        let settings = Settings::new(environment).expect("the settings load");
        let engine = Engine::new(settings, Host::Terminal, move |event| drop(sender.send(event)));
        let view =
            engine.open(&scratch.workspace(), Access::Write).await.expect("the folder opens");
        Self { engine, session: view.session, heard: Vec::new(), events }
    }

    pub async fn quit(self) {
        self.engine.close().await.expect("the workspace closes");
    }

    /// Starts a round, and does not wait for it.
    pub async fn start(&mut self, ask: Ask) -> SessionId {
        let ask = Ask { session: self.session, ..ask };
        *self.session.insert(self.engine.ask(ask).await.expect("the round starts"))
    }

    /// A whole round.
    pub async fn send(&mut self, ask: Ask) -> Ending {
        self.start(ask).await;
        self.ending().await
    }

    pub async fn ask(&mut self, text: &str) -> Ending {
        self.send(prompt(text)).await
    }

    /// Continue, or Retry.
    pub async fn resume(&mut self) -> Ending {
        let session = self.session.expect("there is a session");
        self.request(SessionRequest::Resume { session, round: None, tier: Tier::Light }).await;
        self.ending().await
    }

    pub async fn stop(&mut self) -> Ending {
        let session = self.session.expect("there is a session");
        self.request(SessionRequest::Stop { session }).await;
        self.ending().await
    }

    pub async fn set_brief(&self, text: &str) {
        let (session, text) = (self.session, text.into());
        self.request(SessionRequest::SetBrief { session, draft: None, text, base: None }).await;
    }

    pub async fn request(&self, request: SessionRequest) -> Reply {
        self.engine.handle(Request::Session(request)).await.expect("the request is taken")
    }

    /// Waits for the first event from now on of which `pick` makes something.
    pub async fn hear_event<T>(&mut self, mut pick: impl FnMut(&Event) -> Option<T>) -> T {
        loop {
            let event = tokio::time::timeout(PATIENCE, self.events.recv()).await;
            let Ok(Some(event)) = event else { panic!("no such event in {:#?}", self.heard) };
            let picked = pick(&event);
            if let Event::Session(event) = event {
                self.heard.push(event);
            }
            if let Some(picked) = picked {
                return picked;
            }
        }
    }

    /// The same, among the events of sessions.
    pub async fn hear<T>(&mut self, mut pick: impl FnMut(&SessionEvent) -> Option<T>) -> T {
        self.hear_event(|event| if let Event::Session(it) = event { pick(it) } else { None }).await
    }

    /// Waits until this much thinking or reply has streamed in.
    pub async fn hear_text(&mut self, expected: &str) {
        let mut streamed = String::new();
        self.hear(|event| {
            let SessionEvent::ItemDelta { text, .. } = event else { return None };
            streamed.push_str(text);
            streamed.contains(expected).then_some(())
        })
        .await;
    }

    pub async fn ending(&mut self) -> Ending {
        self.hear(|event| {
            let SessionEvent::ItemFinished { item: ItemView { item, .. }, .. } = event else {
                return None;
            };
            let Body::Ending(outcome) = &item.body else { return None };
            Some(Ending { round: item.round, turns: item.turn, outcome: outcome.clone() })
        })
        .await
    }

    /// The session as it is stored.
    pub async fn transcript(&self) -> Vec<ItemView> {
        let session = self.session.expect("there is a session");
        match self.request(SessionRequest::Open { session }).await {
            Reply::Session(SessionReply::Open(items)) => items,
            other => panic!("{other:?} is no transcript"),
        }
    }

    pub async fn titles(&self) -> Vec<String> {
        let workspace = self.engine.workspace().expect("a workspace is open");
        let view = self.engine.open(workspace.root(), Access::Write).await.expect("it is open");
        view.sessions.into_iter().map(|session| session.title).collect()
    }

    pub fn pending(&self) -> Vec<PendingSuggestion> {
        let workspace = self.engine.workspace().expect("a workspace is open");
        workspace.review.pending().expect("the suggestions can be listed")
    }
}

#[derive(Debug, PartialEq)]
pub struct Ending {
    pub round: u32,
    pub turns: u32,
    pub outcome: Outcome,
}

impl Ending {
    pub fn completed(round: u32, turns: u32) -> Self {
        Self { round, turns, outcome: Outcome::Completed }
    }
}

pub fn prompt(text: &str) -> Ask {
    Ask { prompt: text.into(), ..Ask::default() }
}
