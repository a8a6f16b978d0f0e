//! The pictures of a document, each stored once and scaled to fit the page.

use std::collections::{BTreeSet, HashMap};

use burnish_draft::Picture;
use imagesize::ImageType;

use super::xml::Xml;
use super::{TEXT_HEIGHT, TEXT_WIDTH};
use crate::address::image_bytes;
use crate::picture_stamp::{PictureStamp, pixels};
use crate::stamp::digest;

/// Word measures drawings in EMU. A pixel is taken as a 96th of an inch.
const EMU_PER_PIXEL: u64 = 9525;
const EMU_PER_TWIP: u64 = 635;

pub(super) struct Stored {
    /// From the folder `word`.
    pub path: String,
    pub bytes: Vec<u8>,
    digest: String,
    pixels: (u64, u64),
}

/// A picture at its size on the page, in EMU.
pub(super) struct Shown<'a> {
    pub path: &'a str,
    width: u64,
    height: u64,
}

pub(super) struct Pictures<'a> {
    load: &'a mut dyn FnMut(usize, &str) -> Option<Picture>,
    /// By chapter and address.
    known: HashMap<(usize, String), Option<usize>>,
    pub stored: Vec<Stored>,
    pub prints: BTreeSet<PictureStamp>,
}

impl<'a> Pictures<'a> {
    pub fn new(load: &'a mut dyn FnMut(usize, &str) -> Option<Picture>) -> Self {
        Self { load, known: HashMap::new(), stored: Vec::new(), prints: BTreeSet::new() }
    }

    /// Stores it. None if it is missing, on the web, or of a kind that not every Word can show.
    pub fn find(&mut self, chapter: usize, address: &str) -> Option<usize> {
        *self.known.entry((chapter, address.to_owned())).or_insert_with(|| {
            let bytes = image_bytes(address, |address| (self.load)(chapter, address))?;
            let extension = match imagesize::image_type(&bytes).ok()? {
                ImageType::Png => "png",
                ImageType::Jpeg => "jpeg",
                ImageType::Gif => "gif",
                _ => return None,
            };
            let path = format!("media/image{}.{extension}", self.stored.len() + 1);
            self.stored.push(Stored {
                path,
                pixels: pixels(&bytes)?,
                digest: digest(&bytes),
                bytes,
            });
            Some(self.stored.len() - 1)
        })
    }

    /// `room` is the width that it may take, in twips.
    pub fn show(&mut self, chapter: usize, address: &str, room: usize) -> Option<Shown<'_>> {
        let index = self.find(chapter, address)?;
        let Stored { path, digest: content, pixels, .. } = &self.stored[index];
        let (across, down) = *pixels;
        let widest = room.min(TEXT_WIDTH) as u64 * EMU_PER_TWIP;
        // A tenth of the page is left for the spacing around it.
        let tallest = TEXT_HEIGHT as u64 * EMU_PER_TWIP * 9 / 10;
        let width = (across * EMU_PER_PIXEL).min(widest).min(tallest * across / down).max(1);
        self.prints.insert(PictureStamp {
            address_digest: digest(address),
            content_digest: content.clone(),
            pixels: *pixels,
            width,
        });
        Some(Shown { path, width, height: (width * down / across).max(1) })
    }
}

impl Shown<'_> {
    pub fn draw(&self, xml: &mut Xml, id: &str, relationship: &str, description: &str) {
        let (cx, cy) = (self.width.to_string(), self.height.to_string());
        let size = [("cx", cx.as_str()), ("cy", cy.as_str())];
        let name = format!("Picture {id}");
        let names = [("id", id), ("name", name.as_str()), ("descr", description)];
        xml.fixed(r#"<w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0">"#);
        xml.empty("wp:extent", &size).empty("wp:docPr", &names);
        xml.fixed(r#"<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>"#);
        xml.fixed(r#"<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture">"#);
        xml.fixed("<pic:pic><pic:nvPicPr>")
            .empty("pic:cNvPr", &names)
            .fixed("<pic:cNvPicPr/></pic:nvPicPr>");
        xml.fixed("<pic:blipFill>").empty("a:blip", &[("r:embed", relationship)]);
        xml.fixed("<a:stretch><a:fillRect/></a:stretch></pic:blipFill>");
        xml.fixed(r#"<pic:spPr><a:xfrm><a:off x="0" y="0"/>"#).empty("a:ext", &size);
        xml.fixed(
            r#"</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>"#,
        );
        xml.fixed("</a:graphicData></a:graphic></wp:inline></w:drawing>");
    }
}
