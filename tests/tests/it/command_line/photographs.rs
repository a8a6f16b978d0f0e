//! Where a photograph was taken leaves in no export and no prompt.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use burnish_tests::files::{PLACE, photograph};
use burnish_tests::scripted::say;
use serde_json::json;

use super::program::Burnish;

/// The entry of an Exif block that turns it a quarter.
const TURNED: &[u8] = b"\x01\x12\0\x03\0\0\0\x01\0\x06";

#[track_caller]
fn assert_bare_and_upright(picture: &[u8]) {
    let holds = |part: &[u8]| picture.windows(part.len()).any(|it| it == part);
    assert!(!holds(PLACE) && holds(TURNED), "{}", picture.escape_ascii());
}

#[tokio::test]
async fn an_exported_photograph_loses_its_place_and_is_known_again_when_it_returns() {
    let burnish = Burnish::new([]);
    let held = BASE64_STANDARD.encode(photograph());
    burnish.scratch.write("pier.jpg", photograph());
    burnish.scratch.write("a.md", format!("![](pier.jpg)\n\n![](data:image/jpeg;base64,{held})\n"));

    burnish.export(&["a.md"], "a.html").await;
    let page = burnish.scratch.read("a.html");
    let sources: Vec<_> =
        page.split(";base64,").skip(1).flat_map(|it| it.split('"').next()).collect();
    assert_eq!(sources.len(), 2);
    sources.iter().for_each(|it| assert_bare_and_upright(&BASE64_STANDARD.decode(it).unwrap()));

    let file = std::fs::File::open(burnish.export(&["a.md"], "a.docx").await).unwrap();
    let mut package = zip::ZipArchive::new(file).unwrap();
    for name in ["word/media/image1.jpeg", "word/media/image2.jpeg"] {
        let mut picture = Vec::new();
        package.by_name(name).unwrap().read_to_end(&mut picture).unwrap();
        assert_bare_and_upright(&picture);
    }
    let back = burnish.ok(&["import", "a.docx", "--into", "a.md", "--json"]).await.json();
    assert_eq!([&back["suggestions"], &back["losses"]], [&json!([]), &json!([])]);
    assert_eq!(burnish.bytes("pier.jpg"), photograph());
}

#[tokio::test]
async fn an_attached_photograph_reaches_the_provider_without_its_place() {
    let burnish = Burnish::new([say("A pier.")]);
    burnish.scratch.write("pier.jpg", photograph());
    burnish.ok(&["ask", "What is it?", "--attach", "pier.jpg"]).await;
    assert_bare_and_upright(&burnish.model.requests()[0].files()[0].1);
}
