//! Small files to attach.

/// One white pixel.
pub const PNG: &[u8] = b"\x89PNG\x0D\x0A\x1A\x0A\0\0\0\x0DIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\
    \x3A\x7E\x9BU\0\0\0\x0AIDAT\x78\x9C\x63\xF8\x0F\0\x01\x01\x01\0\xB1\x38\xF6\x14\
    \0\0\0\0IEND\xAEB\x60\x82";

/// Where `photograph` was taken.
pub const PLACE: &[u8] = b"Ferry Lane 7";

/// A JPEG of one grey pixel, turned a quarter. Its Exif names `PLACE` as the GPS area.
pub fn photograph() -> Vec<u8> {
    let exif = b"\xFF\xE1\0\x4CExif\0\0MM\0*\0\0\0\x08\0\x02\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\
        \x88\x25\0\x04\0\0\0\x01\0\0\0\x26\0\0\0\0\
        \0\x01\0\x1C\0\x07\0\0\0\x0C\0\0\0\x38\0\0\0\0";
    let table = |class| [&[0xFF, 0xC4, 0, 20, class, 1][..], &[0; 16]].concat();
    let frame = b"\xFF\xC0\0\x0B\x08\0\x01\0\x01\x01\x01\x11\0";
    let scan = b"\xFF\xDA\0\x08\x01\x01\0\0\x3F\0\x3F\xFF\xD9";
    let steps = [&b"\xFF\xDB\0\x43\0"[..], &[1; 64]].concat();
    [&b"\xFF\xD8"[..], exif, PLACE, &steps, frame, &table(0), &table(0x10), scan].concat()
}

/// So many blank pages.
pub fn pdf(pages: usize) -> Vec<u8> {
    let numbers = 3..3 + pages;
    let kids: String = numbers.clone().map(|number| format!("{number} 0 R ")).collect();
    let page = |number| format!("{number} 0 obj <</Type/Page/Parent 2 0 R>> endobj\n");
    let text = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Count {pages}/Kids[{kids}]>> endobj\n{}trailer <</Root 1 0 R>>\n%%EOF",
        numbers.map(page).collect::<String>()
    );
    text.into_bytes()
}
