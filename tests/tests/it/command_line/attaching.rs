//! `ask --attach`.

use burnish_tests::Api;
use burnish_tests::files::{PNG, pdf};
use burnish_tests::scripted::{Scripted, fail, reply, say};
use serde_json::json;

use super::program::Burnish;

const FORMATS: [Api; 3] = [Api::Anthropic, Api::OpenaiChat, Api::OpenaiResponses];

#[tokio::test]
async fn files_reach_the_model_whole_in_every_format_and_stay_in_the_session() {
    for api in FORMATS {
        let replies = [reply().read("ferry.md"), say("A pier."), say("Still a pier.")];
        let burnish = Burnish::with(Scripted::replies(replies), api);
        burnish.scratch.write("照片.jpg", PNG);
        let outside = burnish.scratch.root().join("notes.pdf");
        std::fs::write(&outside, pdf(2)).unwrap();
        let outside = outside.to_str().unwrap();

        burnish.ok(&["ask", "What is it?", "--attach", "照片.jpg", "--attach", outside]).await;
        burnish.ok(&["ask", "And now?", "--continue"]).await;
        for request in burnish.model.requests() {
            let expected = [("image/png", PNG.to_vec()), ("application/pdf", pdf(2))];
            assert_eq!(request.files(), expected, "{api:?}");
            assert!(!request.body.to_string().contains(outside));
        }
    }
}

#[tokio::test]
async fn a_file_that_cannot_go_is_named_and_nothing_is_sent_or_stored() {
    let burnish = Burnish::new([]);
    burnish.scratch.write("big.png", [PNG, &vec![0; 5_000_000]].concat());
    burnish.scratch.write("cut.pdf", &pdf(1)[..30]);
    burnish.scratch.write("book.pdf", pdf(300));
    for (file, code, words) in [
        ("gone.png", "not_found", "gone.png could not be read"),
        (".", "attachment", "could not be read"),
        ("ferry.md", "attachment", "ferry.md cannot be attached: it is not a JPEG"),
        ("cut.pdf", "attachment", "cut.pdf cannot be attached: it is damaged"),
        ("big.png", "attachment", "big.png is over the limit of 5 MB"),
        ("book.pdf", "other", "choose a model with a larger window"),
    ] {
        burnish.run(&["ask", "Look.", "--attach", file, "--json"]).await.failed(code, words);
    }
    assert_eq!(burnish.ok(&["sessions", "--json"]).await.json(), json!([]));
    assert!(burnish.model.requests().is_empty());
}

#[tokio::test]
async fn a_model_that_reads_no_pdf_refuses_a_new_one_and_gets_a_line_for_an_old_one() {
    let mut burnish = Burnish::with(Scripted::replies(["A.", "B."].map(say)), Api::OpenaiChat);
    burnish.scratch.write("notes.pdf", pdf(1));
    burnish.ok(&["ask", "Look.", "--attach", "notes.pdf"]).await;

    let address = burnish.environment.remove("BURNISH_BASE_URL").unwrap();
    burnish.environment.remove("BURNISH_API");
    let settings = format!("provider = 'kimi'\nbase_url = '{address}'");
    std::fs::write(burnish.scratch.home().join("settings.toml"), settings).unwrap();
    let again = ["ask", "Again.", "--continue", "--attach", "notes.pdf", "--json"];
    burnish.run(&again).await.failed("attachment", "cannot read PDFs; leave out notes.pdf");

    assert_eq!(burnish.ok(&["ask", "Go on.", "--continue", "--json"]).await.json()["round"], 2);
    let request = burnish.model.request(1);
    assert!(request.attachments().is_empty());
    assert!(request.user_texts()[0].contains("\"notes.pdf\" was attached here"));
}

#[tokio::test]
async fn a_file_that_the_provider_rejects_fails_its_own_round_and_no_later_one() {
    for api in FORMATS {
        let blind = Scripted::answering(|request| match request.attachments().len() {
            0 => say("Words, then."),
            _ => fail(400, "Could not process image"),
        });
        let burnish = Burnish::with(blind, api);
        burnish.scratch.write("pier.png", PNG);
        let ran = burnish.run(&["ask", "Look.", "--attach", "pier.png", "--json"]).await.exited(1);
        assert_eq!(ran.json()["error"]["code"], "attachment");
        assert!(ran.error.contains("did not accept an attached image"), "{}", ran.error);

        burnish.ok(&["ask", "Never mind.", "--continue"]).await;
        assert!(burnish.model.request(1).last_user_text().contains("\"pier.png\" was attached"));
    }
}

#[tokio::test]
async fn a_server_that_rejects_an_earlier_rounds_file_is_asked_again_without_it() {
    let burnish = Burnish::new([say("A pier."), fail(400, "No image input."), say("Going on.")]);
    burnish.scratch.write("pier.png", PNG);
    burnish.ok(&["ask", "Look.", "--attach", "pier.png"]).await;
    burnish.ok(&["ask", "Go on.", "--continue", "--tier", "heavy"]).await;
    assert!(burnish.model.request(2).attachments().is_empty());
}

#[cfg(unix)]
#[tokio::test]
async fn a_named_pipe_is_refused_and_not_waited_for() {
    let burnish = Burnish::new([]);
    let pipe = |path: std::path::PathBuf| {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
    };
    pipe(burnish.scratch.workspace().join("pipe.png"));
    let ran = burnish.run(&["ask", "Look.", "--attach", "pipe.png", "--json"]).await;
    ran.failed("attachment", "pipe.png could not be read: it is not a file");

    pipe(burnish.scratch.home().join("settings.toml"));
    burnish.run(&["ask", "Look.", "--json"]).await.failed("settings", "it is not a file");
}
