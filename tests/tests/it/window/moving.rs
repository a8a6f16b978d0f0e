//! Moving a draft in the list of drafts.

use burnish_tests::Scratch;
use burnish_tests::files::PNG;
use burnish_tests::window::Window;

use super::saved;

#[tokio::test]
#[ignore = "needs the window"]
async fn a_moved_drafts_image_and_the_links_to_it_follow_and_one_undo_takes_it_back() {
    let drafts = [("a.md", "The map.\n\n![](map.png)\n"), ("b.md", "[A](a.md)"), ("Part/c.md", "")];
    let scratch = Scratch::new(&drafts);
    scratch.write("map.png", PNG);
    let before = scratch.snapshot();
    let draft = scratch.workspace().join("a.md");
    let window = Window::open(Some(&draft), scratch.bare_environment()).await;
    window.counts(".picture img", 1).await;

    window.command("Move to…").await;
    window.pick("Part").await;
    saved(&scratch, "b.md", "[A](Part/a.md)").await;
    saved(&scratch, "Part/a.md", "The map.\n\n![](../map.png)\n").await;
    window.counts(".picture img", 1).await;
    window.sees(".toast", "2 links").await;

    window.command("Undo move or rename").await;
    window.counts("[data-path='a.md']", 1).await;
    saved(&scratch, "b.md", "[A](a.md)").await;
    window.counts(".picture img", 1).await;
    assert_eq!(scratch.snapshot(), before);
}
