//! `sessions`, `--continue` and `--session`.

use burnish_tests::scripted::say;
use serde_json::json;

use super::program::Burnish;

#[tokio::test]
async fn a_round_joins_the_latest_session_or_the_named_one() {
    let burnish = Burnish::new(["A.", "B.", "C.", "D."].map(say));
    for (arguments, session, round, history) in [
        (&["ask", "first"][..], "1", 1, &[][..]),
        (&["ask", "second"], "2", 1, &[]),
        (&["ask", "more", "--session", "1"], "1", 2, &["A."]),
        (&["ask", "again", "--continue"], "1", 3, &["A.", "C."]),
    ] {
        let end = burnish.ok(&[arguments, &["--json"]].concat()).await.json();
        assert_eq!([&end["session"], &end["round"]], [&json!(session), &json!(round)]);
        assert_eq!(burnish.model.requests().last().unwrap().assistant_texts(), history);
    }

    let mut sessions = burnish.ok(&["sessions", "--json"]).await.json();
    for session in sessions.as_array_mut().unwrap() {
        let updated = session.as_object_mut().unwrap().remove("updated").unwrap();
        assert_eq!(
            updated.as_str().unwrap().replace(char::is_numeric, "0"),
            "0000-00-00T00:00:00Z"
        );
    }
    assert_eq!(
        sessions,
        json!([{"id": "1", "title": "first", "rounds": 3}, {"id": "2", "title": "second", "rounds": 1}])
    );
    let table = burnish.ok(&["sessions"]).await.out;
    assert!(table.starts_with("1  ") && table.contains("3 rounds   first\n2  "), "{table}");
}

#[tokio::test]
async fn a_session_that_is_not_there_is_never_replaced_by_a_new_one() {
    let burnish = Burnish::new([]);
    burnish.run(&["ask", "go", "--continue", "--json"]).await.failed("not_found", "no session");
    burnish
        .run(&["ask", "go", "--session", "7", "--json"])
        .await
        .failed("not_found", "no session 7");
    assert!(burnish.ok(&["sessions"]).await.out.starts_with("No sessions yet."));
}
