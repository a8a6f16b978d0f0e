//! Pictures that an editor adds or swaps, and those that only seem to have changed.

use burnish_convert::{Chapter, Loss, Returned, WordFile, read_docx, reimport};
use burnish_draft::Picture;
use burnish_test_support::programs::by_libreoffice;
use png::ColorType::Rgb;

use super::{
    accept, assert_nothing, bring_back, export, exported, markdown, on_disk, png, returned, sent,
    tracked,
};
use crate::archive::part;

const TEXT: &str = "The ferry left.\n\n![A dot](dot.png)\n\nNobody waved.\n";

/// An export whose one picture the editor's program has replaced.
fn with_picture(drafts: &[Chapter], picture: Picture) -> WordFile {
    let mut file = exported(drafts);
    *file.pictures.values_mut().next().expect("a picture") = picture;
    file
}

/// As after the writer has put another picture in the place of every one.
fn after_retouching(file: &WordFile, drafts: &[Chapter]) -> Returned {
    reimport(file, &[sent(&drafts[0])], |_, _| Some(png(40, 30, 200, Rgb))).expect("it is this one")
}

#[track_caller]
fn assert_swapped(back: &Returned, text: &str, picture: &Picture) {
    let [(path, saved)] = &back.pictures[0][..] else { panic!("{:?}", back.losses) };
    assert_eq!(accept(text, back.marks[0].changes.iter()), text.replace("dot.png", path));
    assert_eq!((saved, &back.losses[..]), (picture, &[][..]));
}

#[track_caller]
fn assert_doubted(back: &Returned) {
    let doubt = Loss::OtherPicture { draft: "draft".into(), address: "dot.png".into() };
    assert_eq!((back.marks[0].changes.len(), &back.losses[..]), (0, &[doubt][..]));
}

#[test]
fn a_new_picture_comes_with_its_bytes() {
    let drafts = [markdown("The ferry left at dawn.\n")];
    let file = returned(&drafts, &[markdown("The ferry left at dawn.\n\n![A dot](dot.png)\n")]);
    let back = bring_back(&file, &drafts);
    let [(path, picture)] = &back.pictures[0][..] else { panic!("{:?}", back.pictures) };
    assert!(path.starts_with("images/") && picture.bytes.starts_with(b"\x89PNG"));
    let expected = format!("The ferry left at dawn.\n\n![A dot]({path})\n");
    assert_eq!(accept(&drafts[0].text, back.marks[0].changes.iter()), expected);
}

#[test]
fn a_picture_that_is_swapped_with_tracking_on_is_found_though_it_is_described_alike() {
    let drafts = [markdown("See ![](old.png) here.\n")];
    let file = returned(&drafts, &[tracked(&drafts[0], "See ![](dot.png) here.\n")]);
    let back = bring_back(&file, &drafts);
    let expected = format!("See ![]({}) here.\n", back.pictures[0][0].0);
    assert_eq!(accept(&drafts[0].text, back.marks[0].changes.iter()), expected);
}

#[test]
fn a_picture_that_the_draft_holds_in_its_address_gives_nothing() {
    let drafts =
        [markdown("A ![dot](data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACADs=) b.\n")];
    let file = exported(&drafts);
    assert_eq!(file.pictures.len(), 1);
    assert_nothing(&bring_back(&file, &drafts), &drafts, "");
}

#[test]
fn a_picture_that_is_swapped_with_tracking_off_is_found_wherever_it_stands() {
    for text in [
        TEXT,
        "See ![](dot.png) here.\n",
        "See.[^n]\n\n[^n]: ![](dot.png)\n",
        "| ![](dot.png) |\n|-|\n",
    ] {
        let drafts = [markdown(text)];
        for picture in [png(40, 30, 7, Rgb), png(30, 30, 0, Rgb), png(80, 60, 0, Rgb)] {
            let back = bring_back(&with_picture(&drafts, picture.clone()), &drafts);
            assert_swapped(&back, text, &picture);
        }
    }
}

#[test]
fn a_swap_is_found_in_a_paragraph_that_was_moved_or_that_the_writer_has_changed_since() {
    let drafts = [markdown(TEXT)];
    let moved = "![A dot](spot.png)\n\nThe ferry left.\n\nNobody waved.\n";
    let back = bring_back(&returned(&drafts, &[markdown(moved)]), &drafts);
    let expected = moved.replace("spot.png", &back.pictures[0][0].0);
    assert_eq!(accept(TEXT, back.marks[0].changes.iter()), expected);

    let (drafts, picture) = ([markdown("See ![](dot.png) here.\n")], png(9, 9, 0, Rgb));
    let mut draft = sent(&drafts[0]);
    draft.now = draft.now.replace("here", "there");
    let back = reimport(&with_picture(&drafts, picture.clone()), &[draft], on_disk).unwrap();
    assert_swapped(&back, &drafts[0].text, &picture);
}

#[test]
fn pictures_that_change_places_or_are_cut_keep_their_files() {
    let drafts = [markdown("![](dot.png)\n\n![](spot.png)\n")];
    for edited in ["![](spot.png)\n\n![](dot.png)\n", "![](spot.png)\n", "![](dot.png)\n"] {
        let back = bring_back(&returned(&drafts, &[markdown(edited)]), &drafts);
        assert_eq!(accept(&drafts[0].text, back.marks[0].changes.iter()), edited);
        assert!(back.pictures[0].is_empty() && back.losses.is_empty());
    }
}

#[test]
fn a_picture_that_the_writer_replaced_after_the_export_is_not_offered_back() {
    let drafts = [markdown(TEXT)];
    let mut file = exported(&drafts);
    assert_nothing(&after_retouching(&file, &drafts), &drafts, "");
    // The first release's stamp does not say what went out.
    file.stamp.as_mut().unwrap().pictures.clear();
    assert_nothing(&bring_back(&file, &drafts), &drafts, "untouched");
    assert_doubted(&after_retouching(&file, &drafts));
}

#[test]
fn a_picture_that_may_only_have_been_made_smaller_is_listed() {
    let drafts = [markdown(TEXT)];
    assert_doubted(&bring_back(&with_picture(&drafts, png(21, 16, 0, Rgb)), &drafts));
}

#[test]
fn two_pictures_that_libreoffice_saves_as_one_give_nothing() {
    let drafts = [markdown("![](dot.png)\n\n![](same-dot.png)\n\n![](spot.png)\n")];
    let file = read_docx(&by_libreoffice(&[export(&drafts)], "docx")[0]).unwrap();
    assert_nothing(&bring_back(&file, &drafts), &drafts, "");
}

#[test]
fn an_embedded_picture_that_word_cannot_show_goes_out_as_its_description_and_keeps_its_data() {
    let text = format!("A ![map](data:image/svg+xml;base64,{}) b.\n", "PHN2Zy8+".repeat(9));
    let drafts = [markdown(&text)];
    let xml = part(&export(&drafts), "word/document.xml");
    assert!(xml.contains("![map]") && !xml.contains("PHN2"), "{xml}");
    assert_nothing(&bring_back(&exported(&drafts), &drafts), &drafts, "");
    // The first release showed it in full, as this escaped text does.
    let old = returned(&drafts, &[markdown(&text.replace("![", "!\\["))]);
    assert_nothing(&bring_back(&old, &drafts), &drafts, "in full");
    let edited = text.replace("map", "chart");
    let back = bring_back(&returned(&drafts, &[markdown(&edited)]), &drafts);
    assert_eq!(accept(&text, back.marks[0].changes.iter()), edited);
}
