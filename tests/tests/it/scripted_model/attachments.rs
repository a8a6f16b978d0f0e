//! What the scripted model takes and refuses as an attached file.

use burnish_tests::Api;
use burnish_tests::scripted::{Scripted, say};
use serde_json::json;

use super::{Fault, check_faults, greeting};

#[tokio::test]
async fn a_file_in_another_formats_block_or_under_another_type_is_rejected() {
    let model = Scripted::answering(|_| say("Seen."));
    let source = json!({ "type": "base64", "media_type": "image/gif", "data": "R0lGODlh" });
    let mut body = greeting();
    body["messages"][0]["content"] =
        json!([{ "type": "image", "source": source }, { "type": "text", "text": "Look." }]);
    let faults: &[Fault] = &[
        (|body| body["messages"][0]["content"][0]["type"] = "document".into(), "suit its block"),
        (|body| body["messages"][0]["content"][0]["source"]["data"] = "JVBERi0x".into(), "match"),
    ];
    check_faults(&model, Api::Anthropic, &body, faults).await;
    assert_eq!(model.request(0).files(), [("image/gif", b"GIF89a".to_vec())]);

    body["messages"][0]["content"][0] =
        json!({ "type": "image_url", "image_url": { "url": "data:image/gif;base64,R0lGODlh" } });
    let faults: &[Fault] = &[
        (|body| body["messages"][0]["content"][0]["type"] = "image".into(), "cannot be in"),
        (|body| body["messages"][0]["content"][0]["image_url"]["url"] = "R0lG".into(), "data URL"),
    ];
    check_faults(&model, Api::OpenaiChat, &body, faults).await;
}
