//! `suggestions`, `accept` and `reject`.

use burnish_tests::scripted::{reply, say};
use serde_json::json;

use super::program::Burnish;
use super::{FERRY, polish};

async fn polished() -> Burnish {
    let burnish = Burnish::new(polish());
    burnish.ok(&["ask", "tighten it"]).await;
    burnish
}

#[tokio::test]
async fn suggestions_are_listed_for_programs_and_for_people() {
    let burnish = polished().await;
    assert_eq!(
        burnish.ok(&["suggestions", "--json"]).await.json()[0],
        json!({"id": "1", "draft": "ferry.md", "line": 3, "old": "very late", "new": "overdue", "reason": "One word does it.", "warnings": []})
    );
    let out = burnish.ok(&["suggestions"]).await.out;
    assert!(out.starts_with("[1] ferry.md:3  One word does it.\n    The boat was [-very"), "{out}");
}

#[tokio::test]
async fn one_suggestion_is_accepted_and_another_rejected() {
    let burnish = polished().await;
    assert_eq!(
        burnish.ok(&["accept", "2", "2", "--json"]).await.json(),
        json!({"accepted": ["2"], "left": []})
    );
    assert_eq!(burnish.ok(&["reject", "1"]).await.out, "Rejected 1 suggestion.\n");
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY.replace(" at all", ""));
    assert_eq!(burnish.ok(&["suggestions"]).await.out, "No suggestions are waiting.\n");
}

#[tokio::test]
async fn rejecting_all_leaves_every_byte() {
    let burnish = polished().await;
    assert_eq!(
        burnish.ok(&["reject", "--all", "--json"]).await.json(),
        json!({"rejected": ["1", "2"]})
    );
    assert_eq!(
        burnish.ok(&["accept", "--all", "--json"]).await.json(),
        json!({"accepted": [], "left": []})
    );
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY);
}

#[tokio::test]
async fn accepting_keeps_the_byte_order_mark_and_the_line_ends() {
    let burnish =
        Burnish::new([reply().edit("雪.txt", "下了很大的雪", "下了大雪", "更简洁"), say("好了。")]);
    burnish.scratch.write("雪.txt", "\u{feff}序\r\n\r\n夜里下了很大的雪。\r\n");
    burnish.ok(&["ask", "润色"]).await;
    burnish.ok(&["accept", "--all"]).await;
    assert_eq!(burnish.scratch.read("雪.txt"), "\u{feff}序\r\n\r\n夜里下了大雪。\r\n");
}

#[tokio::test]
async fn a_new_draft_has_no_file_until_it_is_accepted() {
    let burnish = Burnish::new([
        reply().write("notes/pier.md", "# Pier\n\nFog.\n", "A start."),
        say("Done."),
    ]);
    let before = burnish.scratch.snapshot();
    let out = burnish.ok(&["ask", "start a note"]).await.out;
    assert!(out.contains("[1] notes/pier.md:1  A start.\n    {+# Pier\n"), "{out}");
    assert_eq!(burnish.scratch.snapshot(), before);
    burnish.ok(&["accept", "1"]).await;
    assert_eq!(burnish.scratch.read("notes/pier.md"), "# Pier\n\nFog.\n");
}

#[tokio::test]
async fn one_unknown_id_fails_the_whole_command() {
    let burnish = polished().await;
    for command in ["accept", "reject"] {
        for unknown in ["9", "nonesuch"] {
            let ran = burnish.run(&[command, "1", unknown, "--json"]).await;
            ran.failed("not_found", &format!("no pending suggestion {unknown}"));
        }
    }
    assert_eq!(burnish.pending_ids().await, ["1", "2"]);
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY);
}

#[tokio::test]
async fn a_draft_changed_in_another_editor_keeps_that_change() {
    let burnish = polished().await;
    let changed = FERRY.replace("very late", "early").replace("# The ferry", "# The night ferry");
    burnish.scratch.write("ferry.md", &changed);
    assert_eq!(burnish.pending_ids().await, ["2"]);
    burnish.run(&["accept", "1", "--json"]).await.failed("workspace", "rewritten");
    burnish.ok(&["accept", "--all"]).await;
    assert_eq!(burnish.scratch.read("ferry.md"), changed.replace(" at all", ""));
}

#[tokio::test]
async fn accepting_all_leaves_a_changed_fact_for_a_look_and_its_id_takes_it() {
    let edits = reply().edit("a.md", "40 people", "400 people", "Bigger.").edit(
        "a.md",
        "very cold",
        "icy",
        "Shorter.",
    );
    let burnish = Burnish::new([edits, say("Done.")]);
    burnish.scratch.write("a.md", "It carried 40 people.\n\nThe night was very cold.\n");
    let out = burnish.ok(&["ask", "go", "--accept"]).await.out;
    assert!(out.contains(" people.\n  ! Changes a number: 40 → 400\n"), "{out}");
    assert!(out.contains("Accepted 1 suggestion.\nLeft 1 suggestion for a look."), "{out}");
    assert_eq!(
        burnish.ok(&["suggestions", "--json"]).await.json()[0]["warnings"],
        json!([{"kind": "number", "old": "40", "new": "400", "message": "Changes a number: 40 → 400"}])
    );
    let again = burnish.ok(&["accept", "--all", "--json"]).await.json();
    assert_eq!(again, json!({"accepted": [], "left": ["1"]}));
    assert_eq!(burnish.scratch.read("a.md"), "It carried 40 people.\n\nThe night was icy.\n");
    burnish.ok(&["accept", "1"]).await;
    assert_eq!(burnish.scratch.read("a.md"), "It carried 400 people.\n\nThe night was icy.\n");
}

#[tokio::test]
async fn a_read_only_draft_holds_up_accept_all_which_says_so() {
    let burnish = polished().await;
    let path = burnish.scratch.workspace().join("ferry.md");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    burnish.run(&["accept", "--all", "--json"]).await.failed("workspace", "Nothing was accepted");
    assert_eq!(burnish.pending_ids().await.len(), 2);
}

#[tokio::test]
async fn damaged_records_are_a_failure_and_never_an_empty_list() {
    let burnish = polished().await;
    let mut paths = vec![burnish.scratch.home()];
    while let Some(path) = paths.pop() {
        paths.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.ends_with("records.sqlite") {
            std::fs::write(path, [0xFF; 8192]).unwrap();
        }
    }
    burnish.run(&["suggestions", "--json"]).await.failed("workspace", "damaged");
    burnish.ok(&["count", "ferry.md"]).await;
}

#[tokio::test]
async fn one_unreadable_suggestion_is_told_of_and_the_others_are_listed() {
    let burnish = polished().await;
    let homes = burnish.scratch.home().join("workspaces");
    let records = homes.read_dir().unwrap().next().unwrap().unwrap().path().join("records.sqlite");
    let (mut bytes, field) = (std::fs::read(&records).unwrap(), br#""reason":"Ends harder.""#);
    while let Some(at) = bytes.windows(field.len()).position(|it| it == field) {
        bytes[at + 1] = b's';
    }
    std::fs::write(records, bytes).unwrap();
    let listed = burnish.ok(&["suggestions", "--json"]).await;
    assert_eq!(listed.json().as_array().unwrap().len(), 1);
    assert!(listed.error.contains("cannot be read, and is left out"), "{}", listed.error);
}

#[tokio::test]
async fn half_of_a_move_says_so_and_only_its_id_takes_it_without_the_other() {
    let text =
        "The ferry was late. Mara did not mind.\n\nGulls stood about.\n\nIt rained all day.\n";
    let edits = reply().edit("a.md", " Mara did not mind.", "", "Later.").edit(
        "a.md",
        "all day",
        "all day, but Mara did not mind",
        "Here.",
    );
    let burnish = Burnish::new([edits, say("Done.")]);
    burnish.scratch.write("a.md", text);
    let out = burnish.ok(&["ask", "move it", "--accept"]).await.out;
    assert_eq!(burnish.scratch.read("a.md"), text);
    assert!(out.contains("  ! Half of a move, with [2], which adds: Mara did not mind\n"), "{out}");
    assert!(out.contains("`burnish accept --all --with-warnings` takes 2 more."), "{out}");
    let listed = burnish.ok(&["suggestions", "--json"]).await.json();
    assert_eq!(listed[0]["warnings"][0]["kind"], "move");
    let half = burnish.ok(&["accept", "1", "--json"]).await.json();
    assert_eq!(half, json!({"accepted": ["1"], "left": ["2"]}));
}

#[tokio::test]
async fn with_warnings_takes_a_wipe_and_a_changed_name_but_no_guess() {
    let edits = reply().write("b.md", "", "Empty.").edit("a.md", "Wong", "Wang", "Spelling.");
    let burnish = Burnish::new([edits, say("Done.")]);
    burnish.scratch.write("a.md", "Prices rose after Dr Wong spoke. It lay in the watre.\n");
    burnish.scratch.write("b.md", "The ferry left.\n");
    burnish.ok(&["ask", "go"]).await;
    let out = burnish.ok(&["proofread", "a.md"]).await.out;
    let all = burnish.ok(&["accept", "--all", "--json"]).await.json();
    assert_eq!(all["accepted"], json!([]));
    assert!(out.contains("  ? "), "{out}");
    let all = burnish.ok(&["accept", "--all", "--with-warnings", "--json"]).await.json();
    assert_eq!(all, json!({"accepted": ["2", "1"], "left": ["3"]}));
    assert_eq!(
        burnish.scratch.read("a.md"),
        "Prices rose after Dr Wang spoke. It lay in the watre.\n"
    );
    assert!(
        burnish.run(&["accept", "3", "--with-warnings"]).await.error.contains("--with-warnings")
    );
}
