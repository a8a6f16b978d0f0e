//! What an earlier release stored opens whole. Each folder in `tests/fixtures` is a workspace and
//! its data folder, as the release with that format left them, and never changes.

use std::fs;
use std::path::{Path, PathBuf};

use burnish_engine::agent::Tier;
use burnish_engine::agent::pass::Manuscript;
use burnish_engine::protocol::{Ask, SessionRequest};
use burnish_tests::scripted::{Scripted, reply, say, think};
use burnish_tests::writer::{Ending, Writer, prompt};
use burnish_tests::{Api, Scratch};
use serde_json::json;

use super::ESSAY;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to)
        } else {
            fs::write(to, fs::read(from).unwrap()).unwrap()
        }
    }
}

#[tokio::test]
async fn every_released_format_opens_whole_and_its_session_goes_on() {
    let formats: Vec<_> = fs::read_dir(fixtures()).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(formats.iter().any(|format| format.ends_with("format-1")));
    for format in formats {
        let (scratch, model) = (Scratch::new(&[]), Scripted::answering(|_| say("Going on.")));
        copy(&format, scratch.root());
        let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
        let workspace = writer.engine.workspace().unwrap();
        let essay = workspace.catalog.drafts()[0].id;

        let pending: Vec<_> = writer.pending().into_iter().map(|it| it.suggestion.reason).collect();
        assert_eq!(pending, ["更简洁"]);
        assert!(scratch.read("essay.md").contains("The boats return."));
        let oldest = workspace.history.versions(essay).unwrap().pop().unwrap().id;
        assert_eq!(workspace.history.text(essay, oldest).unwrap(), ESSAY);
        let notes = json!(workspace.texts.snapshot(essay).unwrap().notes).to_string();
        assert!(notes.contains("lock") && notes.contains("Who?"), "{notes}");
        let shown = json!(writer.transcript().await).to_string();
        for part in ["先读一遍。", "Three trims.", "We talked.", "Thesis: tides", "Fine."] {
            assert!(shown.contains(part), "no {part} in {shown}");
        }

        assert_eq!(writer.resume().await, Ending::completed(2, 2), "the pass had one section left");
        assert_eq!(writer.ask("go on").await, Ending::completed(3, 1));
        let told = model.request(1).body.to_string();
        assert!(told.contains("Thesis: tides") && told.contains("We talked."), "{told}");
    }
}

#[tokio::test]
#[ignore = "writes tests/fixtures/new, to be named after a new format"]
async fn record_a_fixture() {
    let scratch = Scratch::new(&[("essay.md", ESSAY), ("雪.txt", "夜里下了雪。\r\n")]);
    let model = Scripted::replies([
        think("先读一遍。").read("essay.md").call("Brief", json!({ "thesis": "tides" })),
        reply()
            .edit("essay.md", "come in", "return", "")
            .edit("essay.md", "Nobody", "No one", "")
            .edit("essay.md", "actually ", "", "更简洁")
            .call(
                "Comment",
                json!({ "file_path": "essay.md", "quote": "one man", "text": "Who?" }),
            ),
        say("Three trims."),
        say("We talked."),
        say("Fine."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.ask("tighten").await;
    let (workspace, pending) = (writer.engine.workspace().unwrap(), writer.pending());
    workspace.review.accept(&[pending[0].suggestion.id]).unwrap();
    workspace.review.reject(&[pending[1].suggestion.id]).unwrap();
    let essay = workspace.catalog.drafts()[0].id;
    let (from, to) = workspace.texts.locate(essay, "Tides").unwrap();
    workspace
        .notes
        .lock(essay, workspace.texts.snapshot(essay).unwrap().version, from, to)
        .unwrap();
    writer
        .request(SessionRequest::Compact { session: writer.session.unwrap(), tier: Tier::Light })
        .await;
    let manuscript = Some(Manuscript { path: String::new(), first_only: true });
    writer.send(Ask { manuscript, ..prompt("check it all") }).await;
    workspace
        .database()
        .with(|db| db.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"))
        .unwrap();
    writer.quit().await;

    // It will be opened as a workspace that has moved from a path that is gone.
    let (new, homes) = (fixtures().join("new"), scratch.home().join("workspaces"));
    let (home, kept) = (
        fs::read_dir(homes).unwrap().next().unwrap().unwrap().path(),
        new.join("home/workspaces/old"),
    );
    copy(&scratch.workspace(), &new.join("drafts"));
    fs::create_dir_all(&kept).unwrap();
    fs::copy(home.join("records.sqlite"), kept.join("records.sqlite")).unwrap();
    fs::write(kept.join("root"), "/gone/drafts").unwrap();
}
