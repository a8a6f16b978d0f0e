//! What a round costs, the budget, and the view behind the scenes.

use burnish_engine::agent::cost::Costs;
use burnish_engine::agent::model_view::{MessagePart, StopReason};
use burnish_engine::agent::transcript::Outcome;
use burnish_engine::protocol::{Reply, SessionReply, SessionRequest};
use burnish_tests::scripted::{LIGHT, Scripted, UNPRICED, Usage, reply, say, think};
use burnish_tests::writer::{Ending, Writer};
use burnish_tests::{Api, Scratch};

use super::{ESSAY, FORMATS};

/// At the prices below: 0.25 + 0.125 + 0.375 dollars.
const USAGE: Usage = Usage { input: 250, cache_read: 1000, cache_write: 0, output: 125 };

fn set_prices(scratch: &Scratch) {
    let prices = format!("[prices]\n{LIGHT} = {{ input = 1000, cache_read = 125, output = 3000 }}");
    std::fs::write(scratch.home().join("settings.toml"), prices).unwrap();
}

async fn costs(writer: &Writer) -> Costs {
    match writer.request(SessionRequest::Costs { session: writer.session.unwrap() }).await {
        Reply::Session(SessionReply::Costs(costs)) => costs,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn a_round_ends_at_two_dollars_and_continue_allows_as_much_again() {
    for api in FORMATS {
        let scratch = Scratch::new(&[("essay.md", ESSAY)]);
        set_prices(&scratch);
        let model = Scripted::answering(|_| reply().read("essay.md").usage(USAGE));
        let mut writer = Writer::open(&scratch, &model, api).await;

        let outcome = Outcome::MaxBudget { limit: 2.0 };
        assert_eq!(writer.ask("go").await, Ending { round: 1, turns: 3, outcome: outcome.clone() });
        assert_eq!(writer.resume().await, Ending { round: 1, turns: 6, outcome });
        writer.ask("again").await;
        let Costs { rounds, total } = costs(&writer).await;
        assert_eq!([rounds[0].spent.usd, rounds[1].spent.usd], [Some(4.5), Some(2.25)]);
        assert_eq!((total.usd, total.input, total.cache_read), (Some(6.75), 11_250, 9000));

        writer.request(SessionRequest::Rewind { session: writer.session.unwrap(), round: 2 }).await;
        assert_eq!(costs(&writer).await.total, total, "what was spent stays spent");
    }
}

#[tokio::test]
async fn with_no_known_price_there_are_tokens_and_no_budget() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let usage = Usage { output: 50_000_000, ..USAGE };
    let model = Scripted::replies([reply().read("essay.md").usage(usage), say("Hm.").usage(usage)]);
    let mut environment = scratch.environment(&model, Api::OpenaiChat);
    environment.insert("BURNISH_LIGHT_MODEL".into(), UNPRICED.into());
    let mut writer = Writer::with_environment(&scratch, environment).await;

    assert_eq!(writer.ask("go").await, Ending::completed(1, 2));
    let total = costs(&writer).await.total;
    assert_eq!((total.usd, total.unpriced_turns, total.output), (None, 2, 100_000_000));
}

#[tokio::test]
async fn the_model_view_of_a_round_is_what_the_model_was_sent() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let model = Scripted::replies([
        say("Hello."),
        think("Look.").read("essay.md").usage(USAGE),
        say("I will not").refuse("No."),
        say("Later."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    for text in ["hello", "look", "later"] {
        writer.ask(text).await;
    }

    let view = writer.engine.model_view(writer.session.unwrap(), 2).unwrap();
    assert_eq!(view.system, model.request(1).system());
    assert_eq!(view.earlier.last(), Some(&MessagePart::Text { text: "Hello.".into() }));
    let [first, second] = &view.turns[..] else { panic!("{view:?}") };
    assert_eq!(first.sent, [MessagePart::User { text: model.request(1).last_user_text() }]);
    assert!(matches!(first.reply[..], [MessagePart::Thinking { .. }, MessagePart::Call { .. }]));
    assert_eq!(
        (first.messages, first.stop, first.spent.cache_read),
        (3, StopReason::ToolUse, 1000)
    );
    let read = &model.request(2).tool_results()[0].text;
    assert!(matches!(&second.sent[..], [MessagePart::Result { text, .. }] if text == read));
    assert_eq!((second.messages, second.stop), (5, StopReason::Refusal));
    assert_eq!(view.unanswered, []);
}
