//! Small files to attach.

/// One white pixel.
pub const PNG: &[u8] = b"\x89PNG\x0D\x0A\x1A\x0A\0\0\0\x0DIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\
    \x3A\x7E\x9BU\0\0\0\x0AIDAT\x78\x9C\x63\xF8\x0F\0\x01\x01\x01\0\xB1\x38\xF6\x14\
    \0\0\0\0IEND\xAEB\x60\x82";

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
