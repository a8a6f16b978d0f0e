//! Proofreading with no model: suggestions, events and the writer's dictionary.

use burnish_engine::proofread::Variety;
use burnish_engine::protocol::{
    Event, ProofreadEvent, ProofreadReply, ProofreadRequest, Reply, Request,
};
use burnish_engine::settings::Settings;
use burnish_engine::workspace::wire::DraftId;
use burnish_engine::workspace::{Access, DraftPath};
use burnish_engine::{Engine, Host, Problem};
use burnish_tests::Scratch;
use tokio::sync::mpsc;

struct Desk {
    engine: Engine,
    path: DraftPath,
    draft: DraftId,
    events: mpsc::UnboundedReceiver<ProofreadEvent>,
}

impl Desk {
    async fn open(scratch: &Scratch) -> Self {
        let (sender, events) = mpsc::unbounded_channel();
        let settings = Settings::new(scratch.bare_environment()).unwrap();
        let engine = Engine::new(settings, Host::Terminal, move |event| {
            if let Event::Proofread(event) = event {
                sender.send(event).ok();
            }
        });
        engine.open(&scratch.workspace(), Access::Write).await.unwrap();
        let workspace = engine.workspace().unwrap();
        let path = workspace.catalog.resolve("a.md").unwrap();
        Self { draft: workspace.catalog.id(&path).unwrap(), engine, path, events }
    }

    async fn send(&self, request: ProofreadRequest) -> Result<Reply, Problem> {
        self.engine.handle(Request::Proofread(request)).await
    }

    async fn start(&self) {
        self.send(ProofreadRequest::Start { draft: self.draft, chinese: false }).await.unwrap();
    }

    /// How many were found, whether it was stopped, and what went wrong.
    async fn finish(&mut self) -> (usize, bool, Option<Problem>) {
        loop {
            if let ProofreadEvent::Finished { found, stopped, problem, .. } =
                self.events.recv().await.unwrap()
            {
                return (found, stopped, problem);
            }
        }
    }

    fn proposed(&self) -> String {
        self.engine.workspace().unwrap().texts.proposed(&self.path).unwrap()
    }
}

#[tokio::test]
async fn findings_become_suggestions_once_and_the_file_is_untouched() {
    let scratch = Scratch::new(&[("a.md", "雨停了,走吧。\r\n")]);
    let mut desk = Desk::open(&scratch).await;
    desk.start().await;
    assert!(matches!(desk.events.recv().await, Some(ProofreadEvent::Progress { done: 0, .. })));
    assert_eq!(desk.finish().await, (1, false, None));
    assert_eq!(desk.proposed(), "雨停了，走吧。\n");

    desk.start().await;
    assert_eq!(desk.finish().await, (1, false, None));
    assert_eq!(desk.engine.workspace().unwrap().review.pending().unwrap().len(), 1);
    desk.engine.close().await.unwrap();
    assert_eq!(scratch.read("a.md"), "雨停了,走吧。\r\n");
}

#[tokio::test]
async fn a_new_check_replaces_the_last_ones_suggestions_and_keeps_rejections() {
    let text = "The colour of the harbour was grey, and my neighbour liked the color.";
    let scratch = Scratch::new(&[("a.md", text)]);
    let mut desk = Desk::open(&scratch).await;
    desk.start().await;
    assert_eq!(desk.finish().await, (1, false, None));

    desk.send(ProofreadRequest::SetVariety { variety: Some(Variety::American) }).await.unwrap();
    let made = desk.engine.proofread(desk.draft, false, |_, _| {}).await.unwrap();
    let american = "The color of the harbor was gray, and my neighbor liked the color.";
    assert_eq!(desk.proposed(), american);

    let workspace = desk.engine.workspace().unwrap();
    workspace.review.reject(&made[1..2]).unwrap();
    desk.send(ProofreadRequest::Learn { word: "grey".into() }).await.unwrap();
    desk.start().await;
    assert_eq!(desk.finish().await, (2, false, None));
    assert_eq!(desk.proposed(), american.replace("harbor was gray", "harbour was grey"));
    assert_eq!(workspace.review.rejected(desk.draft).unwrap().len(), 1);
}

#[tokio::test]
async fn a_stopped_check_finishes_and_says_so() {
    let scratch = Scratch::new(&[("a.md", &"雨停了，我们走吧。\n\n".repeat(30_000))]);
    let mut desk = Desk::open(&scratch).await;
    desk.start().await;
    desk.send(ProofreadRequest::Stop).await.unwrap();
    assert_eq!(desk.finish().await, (0, true, None));
}

#[tokio::test]
async fn the_dictionary_and_the_variety_outlast_a_restart_and_are_obeyed() {
    let scratch =
        Scratch::new(&[("a.md", "The seperator had a grey cover, and teh clasp was gone.")]);
    let desk = Desk::open(&scratch).await;
    for word in ["seperator", " teh "] {
        desk.send(ProofreadRequest::Learn { word: word.into() }).await.unwrap();
    }
    desk.send(ProofreadRequest::Forget { word: "teh".into() }).await.unwrap();
    desk.send(ProofreadRequest::SetVariety { variety: Some(Variety::American) }).await.unwrap();
    desk.engine.close().await.unwrap();

    let desk = Desk::open(&scratch).await;
    let reply = desk.send(ProofreadRequest::Dictionary).await.unwrap();
    let Reply::Proofread(ProofreadReply::Dictionary(dictionary)) = reply else { panic!() };
    assert_eq!(Vec::from_iter(dictionary.words), ["seperator"]);
    desk.engine.proofread(desk.draft, false, |_, _| {}).await.unwrap();
    assert_eq!(desk.proposed(), "The seperator had a gray cover, and the clasp was gone.");
}

#[tokio::test]
async fn a_phrase_is_refused_and_a_damaged_setting_is_named() {
    let scratch = Scratch::new(&[("a.md", "雨停了。")]);
    let mut desk = Desk::open(&scratch).await;
    let refused = desk.send(ProofreadRequest::Learn { word: "two\nwords".into() }).await;
    assert!(refused.unwrap_err().to_string().contains("one word at a time"));

    std::fs::write(scratch.home().join("proofreading.toml"), "variety = 'pirate'").unwrap();
    desk.start().await;
    let problem = desk.finish().await.2.unwrap().to_string();
    assert!(problem.contains("proofreading.toml") && problem.contains("pirate"), "{problem}");
}
