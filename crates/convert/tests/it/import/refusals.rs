//! Files that cannot be read are refused with their cause.

use burnish_convert::{Error, MAX_DOCX_MB};

use super::*;

const MB: usize = 1024 * 1024;
const TOO_LARGE: Error = Error::WordFileTooLarge { limit_mb: MAX_DOCX_MB };

fn refusal(bytes: &[u8]) -> Error {
    read_docx(bytes).expect_err("it is refused")
}

fn compound_file(stream: &str) -> Vec<u8> {
    let mut bytes = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec();
    bytes.resize(1024 + 128, 0);
    bytes.extend(stream.encode_utf16().flat_map(u16::to_le_bytes));
    bytes.resize(2048, 0);
    bytes
}

#[test]
fn an_old_file_and_an_encrypted_one_are_told_apart() {
    assert_eq!(refusal(&compound_file("WordDocument")), Error::OldWordFile);
    assert_eq!(refusal(&compound_file("EncryptedPackage")), Error::EncryptedWordFile);
}

#[test]
fn other_kinds_of_file_are_not_word_files() {
    let outer = relations(&relation("1", "officeDocument", "xl/workbook.xml", "Internal"));
    let sheet = archive([("_rels/.rels", outer.as_bytes()), ("xl/workbook.xml", b"<workbook/>")]);
    let others = [
        Vec::new(),
        b"{\\rtf1 a}".to_vec(),
        archive([("a.txt", &b"a"[..])]),
        sheet,
        compound_file("Workbook"),
    ];
    for bytes in others {
        assert_eq!(refusal(&bytes), Error::NotWordFile);
    }
}

#[test]
fn a_file_that_is_cut_short_or_malformed_is_damaged() {
    let whole = Docx::of(&p("", "{a}")).bytes();
    let unclosed = Docx::of("<w:p>{a}").bytes();
    let entity = Docx::of(&p("", "{&outside;}")).bytes();
    for bytes in [&whole[..whole.len() / 2], &unclosed, &entity] {
        assert!(matches!(refusal(bytes), Error::DamagedWordFile { .. }));
    }
}

#[test]
fn deep_nesting_is_read_up_to_a_limit_and_then_refused() {
    for (open, close, allowed) in [
        ("<w:sdt>", "</w:sdt>", 120),
        ("<w:tbl><w:tr><w:tc>", "</w:tc></w:tr></w:tbl>", 40),
        ("<w:p><w:r><w:pict><w:txbxContent>", "</w:txbxContent></w:pict></w:r></w:p>", 30),
    ] {
        let nested = |depth: usize| {
            Docx::of(&[open.repeat(depth), p("", "{deep}"), close.repeat(depth)].concat())
        };
        assert!(nested(allowed).draft().text.contains("deep"));
        assert!(refusal(&nested(10_000).bytes()).to_string().contains("128 deep"));
    }
}

/// A deflate stream of more than `length` zeros: one zero, then copies of 258 at a time.
fn packed_zeros(length: usize) -> Vec<u8> {
    let bits = ["11000110000", &"1100010100000".repeat(length / 258 + 1), "0000000"].concat();
    let byte = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | (bit - b'0'));
    bits.as_bytes().chunks(8).map(byte).collect()
}

#[test]
fn a_file_past_the_limit_is_refused_whatever_size_it_declares() {
    let limit = MAX_DOCX_MB as usize * MB;
    assert_eq!(refusal(&vec![0; limit + 1]), TOO_LARGE);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("_rels/.rels", stored).unwrap();
    zip.write_all(&packed_zeros(limit)).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    // The directory is made to say that the part is deflated, and then what it unpacks to.
    let entry = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + 10] = 8;
    for declared in [limit as u32 + 1, 100] {
        bytes[entry + 24..entry + 28].copy_from_slice(&declared.to_le_bytes());
        assert_eq!(refusal(&bytes), TOO_LARGE);
    }
}
