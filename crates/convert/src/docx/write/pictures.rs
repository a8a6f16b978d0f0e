//! The pictures of a document, each stored once and scaled to fit the page.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use imagesize::ImageType;

use super::xml::Xml;
use super::{TEXT_HEIGHT, TEXT_WIDTH};
use crate::Picture;
use crate::address::{embedded, is_on_web};

/// Word measures drawings in EMU. A pixel is taken as a 96th of an inch.
const EMU_PER_PIXEL: u64 = 9525;
const EMU_PER_TWIP: u64 = 635;

pub(super) struct Stored {
    /// From the folder `word`.
    pub path: String,
    pub bytes: Vec<u8>,
    pixels: (u64, u64),
}

pub(super) struct Pictures<'a> {
    load: &'a mut dyn FnMut(usize, &str) -> Option<Picture>,
    /// By chapter and address.
    known: HashMap<(usize, String), Option<usize>>,
    pub stored: Vec<Stored>,
}

impl<'a> Pictures<'a> {
    pub fn new(load: &'a mut dyn FnMut(usize, &str) -> Option<Picture>) -> Self {
        Self { load, known: HashMap::new(), stored: Vec::new() }
    }

    /// None if it is missing, on the web, or of a kind that not every Word can show.
    pub fn get(&mut self, chapter: usize, address: &str) -> Option<&Stored> {
        let index = self.known.entry((chapter, address.to_owned())).or_insert_with(|| {
            let bytes = match embedded(address) {
                Some(data) => BASE64_STANDARD.decode(data).ok()?,
                None if is_on_web(address) => return None,
                None => (self.load)(chapter, address)?.bytes,
            };
            let extension = match imagesize::image_type(&bytes).ok()? {
                ImageType::Png => "png",
                ImageType::Jpeg => "jpeg",
                ImageType::Gif => "gif",
                _ => return None,
            };
            let size =
                imagesize::blob_size(&bytes).ok().filter(|it| it.width > 0 && it.height > 0)?;
            let path = format!("media/image{}.{extension}", self.stored.len() + 1);
            self.stored.push(Stored {
                path,
                bytes,
                pixels: (size.width as u64, size.height as u64),
            });
            Some(self.stored.len() - 1)
        });
        self.stored.get((*index)?)
    }
}

impl Stored {
    /// `room` is the width that it may take, in twips.
    pub fn draw(
        &self,
        xml: &mut Xml,
        id: &str,
        relationship: &str,
        description: &str,
        room: usize,
    ) {
        let (across, down) = self.pixels;
        let widest = room.min(TEXT_WIDTH) as u64 * EMU_PER_TWIP;
        // A tenth of the page is left for the spacing around it.
        let tallest = TEXT_HEIGHT as u64 * EMU_PER_TWIP * 9 / 10;
        let width = (across * EMU_PER_PIXEL).min(widest).min(tallest * across / down).max(1);
        let (cx, cy) = (width.to_string(), (width * down / across).max(1).to_string());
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
