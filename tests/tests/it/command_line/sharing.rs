//! The commands beside a window that has the same workspace open.

use burnish_engine::settings::Settings;
use burnish_engine::workspace::Access;
use burnish_engine::{Engine, Host};

use super::program::Burnish;
use super::{FERRY, polish};

#[tokio::test(flavor = "multi_thread")]
async fn beside_an_open_window_reading_works_and_writing_exits_1() {
    let burnish = Burnish::new(polish());
    burnish.ok(&["ask", "tighten it"]).await;
    let settings = Settings::new(burnish.environment.clone()).unwrap();
    let window = Engine::new(settings, Host::Window { launch: None }, drop);
    window.open(&burnish.scratch.workspace(), Access::Write).await.unwrap();

    assert_eq!(burnish.pending_ids().await, ["1", "2"]);
    assert_eq!(burnish.ok(&["sessions", "--json"]).await.json()[0]["title"], "tighten it");
    for [command, argument] in [["ask", "go"], ["accept", "--all"], ["reject", "1"]] {
        burnish.run(&[command, argument, "--json"]).await.failed("busy", "another Burnish window");
    }
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY);

    window.close().await.unwrap();
    burnish.ok(&["accept", "1"]).await;
}
