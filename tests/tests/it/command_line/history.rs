//! `history` and `restore`.

use serde_json::json;

use super::program::Burnish;
use super::{FERRY, polish};

#[tokio::test]
async fn a_round_can_be_taken_back_and_so_can_that() {
    let burnish = Burnish::new(polish());
    let original = format!("\u{feff}{}", FERRY.replace('\n', "\r\n"));
    burnish.scratch.write("ferry.md", &original);
    assert_eq!(burnish.ok(&["history", "ferry.md", "--json"]).await.json(), json!([]));
    burnish.ok(&["ask", "tighten it", "--accept"]).await;
    let polished = burnish.scratch.read("ferry.md");

    let version = &burnish.ok(&["history", "ferry.md", "--json"]).await.json()[0];
    assert_eq!(
        json!([version["id"], version["cause"], version["words"]]),
        json!(["1", "round", 16])
    );
    let restored = burnish.ok(&["restore", "ferry.md", "1", "--json"]).await.json();
    assert_eq!(restored, json!({"draft": "ferry.md", "restored": "1"}));
    assert_eq!(burnish.scratch.read("ferry.md"), original);

    let table = burnish.ok(&["history", "ferry.md"]).await.out;
    assert!(
        table.starts_with("2  ") && table.contains("13 words  Before a restore\n1  "),
        "{table}"
    );
    assert!(table.ends_with("16 words  Before round 1 of session 1\n"), "{table}");
    burnish.ok(&["restore", "ferry.md", "2"]).await;
    assert_eq!(burnish.scratch.read("ferry.md"), polished);
}

#[tokio::test]
async fn a_deleted_draft_can_be_restored() {
    let burnish = Burnish::new(polish());
    burnish.ok(&["ask", "tighten it", "--accept"]).await;
    std::fs::remove_file(burnish.scratch.workspace().join("ferry.md")).unwrap();
    let versions = burnish.ok(&["history", "ferry.md", "--json"]).await.json();
    let oldest = versions.as_array().unwrap().last().unwrap();
    burnish.ok(&["restore", "ferry.md", oldest["id"].as_str().unwrap()]).await;
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY);
}

#[tokio::test]
async fn a_draft_or_version_that_is_not_there_changes_nothing() {
    let burnish = Burnish::new([]);
    burnish.run(&["history", "barge.md", "--json"]).await.failed("not_found", "barge.md");
    for version in ["7", "latest"] {
        let ran = burnish.run(&["restore", "ferry.md", version, "--json"]).await;
        ran.failed("not_found", &format!("ferry.md has no version {version}"));
    }
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY);
}
