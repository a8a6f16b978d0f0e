//! What the log says of real work, and what it never holds.

use burnish_tests::Api;
use burnish_tests::scripted::{KEY, Scripted, fail, reply, say, think};

use super::program::Burnish;

fn log(burnish: &Burnish) -> String {
    std::fs::read_to_string(burnish.scratch.home().join("logs/burnish.log")).unwrap()
}

#[tokio::test]
async fn the_log_tells_of_rounds_requests_retries_saves_and_errors_and_quotes_nothing() {
    // Every word that is the writer's, the model's or the provider's has "quince" in it.
    let echo = format!("quince was refused for the key {KEY}");
    for api in [Api::Anthropic, Api::OpenaiChat, Api::OpenaiResponses] {
        let replies = [
            fail(429, &echo).header("retry-after", "0"),
            think("quince").read("quince.md").call("Quince", r#"{"quince": 1}"#),
            reply().edit("quince.md", "no quince", "quince", "quince"),
            reply().edit("quince.md", "ripe quince", "golden quince", "quince"),
            say("quince"),
            fail(401, &echo),
        ];
        let burnish = Burnish::with(Scripted::replies(replies), api);
        burnish.scratch.write("quince.md", "A ripe quince.\n");
        burnish.ok(&["ask", "mend the quince", "--draft", "quince.md", "--accept"]).await;
        assert_eq!(burnish.scratch.read("quince.md"), "A golden quince.\n");
        burnish.run(&["ask", "quince again"]).await.exited(1);
        burnish.run(&["count", "lost-quince.md"]).await.exited(1);

        let log = log(&burnish);
        for told in ["round started", "request", "retry", "round ended", "saved", "not_found"] {
            assert!(log.contains(told), "no {told:?} in {log}");
        }
        let root = burnish.scratch.root().display().to_string();
        for secret in ["quince", KEY, "127.0.0.1", &root.to_lowercase()] {
            assert!(!log.to_lowercase().contains(secret), "{secret:?} in {log}");
        }
    }
}

#[tokio::test]
async fn a_log_that_cannot_be_written_disturbs_nothing() {
    let burnish = Burnish::new([]);
    std::fs::create_dir_all(burnish.scratch.home().join("logs/burnish.log")).unwrap();
    assert_eq!(burnish.ok(&["count", "ferry.md"]).await.error, "");
}
