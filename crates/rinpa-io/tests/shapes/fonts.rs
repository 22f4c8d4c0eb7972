//! Font files of each kind, good and damaged.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use rinpa_io::shapes::{Font, ShapeError, Style, read_text};
use usvg::fontdb::Database;

use crate::shapes::words::request;

pub fn installed(post_script_name: &str) -> Vec<u8> {
    let mut database = Database::new();
    database.load_system_fonts();
    let face = database.faces().find(|face| face.post_script_name == post_script_name);
    database
        .with_face_data(face.expect("install DejaVu, such as Debian's fonts-dejavu-core").id, |bytes, _| {
            bytes.to_vec()
        })
        .unwrap()
}

pub fn read(bytes: Vec<u8>) -> Result<Font, ShapeError> {
    Font::read(bytes, Style::of(&request("a", "")))
}

fn word(number: usize) -> [u8; 4] {
    (number as u32).to_be_bytes()
}

/// Each table's tag and bytes.
fn tables(ttf: &[u8]) -> Vec<(&[u8], &[u8])> {
    let number = |bytes: &[u8]| u32::from_be_bytes(bytes.try_into().unwrap()) as usize;
    let records = ttf[12..].chunks(16).take(ttf[5].into());
    records.map(|record| (&record[..4], &ttf[number(&record[8..12])..][..number(&record[12..])])).collect()
}

fn woff(ttf: &[u8]) -> Vec<u8> {
    let tables = tables(ttf);
    let (mut directory, mut data, start) = (Vec::new(), Vec::new(), 44 + 20 * tables.len());
    for &(tag, bytes) in &tables {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        let packed = Some(encoder.finish().unwrap()).filter(|packed| packed.len() < bytes.len());
        let packed = packed.as_deref().unwrap_or(bytes);
        directory.extend(
            [tag, &word(start + data.len()), &word(packed.len()), &word(bytes.len()), &word(0)].concat(),
        );
        data.extend(packed);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    let header = [word(start + data.len()), word(tables.len() << 16), word(ttf.len())].concat();
    [b"wOFF", &ttf[..4], &header, &[0; 24], &directory, &data].concat()
}

/// With no table transformed, and Brotli's blocks stored as they are.
fn woff2(ttf: &[u8]) -> Vec<u8> {
    let (tables, mut directory, mut stream) = (tables(ttf), Vec::new(), Vec::new());
    for &(tag, bytes) in &tables {
        directory.push(if tag == b"glyf" || tag == b"loca" { 0xff } else { 0x3f });
        directory.extend(tag);
        let shifts = [21, 14, 7].into_iter().filter(|shift| bytes.len() >> shift > 0);
        directory.extend(
            shifts.map(|shift| (bytes.len() >> shift) as u8 | 0x80).chain([bytes.len() as u8 & 0x7f]),
        );
    }
    let data: Vec<u8> = tables.iter().flat_map(|table| table.1).copied().collect();
    for (index, block) in data.chunks(1 << 16).enumerate() {
        // The first starts after one bit, which gives the window's size.
        let header = ((block.len() - 1) << 3 | 1 << 19) << usize::from(index == 0);
        stream.extend([&header.to_le_bytes()[..3], block].concat());
    }
    stream.push(0b11);
    let length = (48 + directory.len() + stream.len()).next_multiple_of(4);
    let header = [word(length), word(tables.len() << 16), word(ttf.len()), word(stream.len())].concat();
    let mut file = [b"wOF2", &ttf[..4], &header, &[0; 24], &directory, &stream].concat();
    file.resize(length, 0);
    file
}

#[test]
fn web_fonts_give_the_same_words_as_the_font_inside_them() {
    let ttf = installed("DejaVuSerif");
    let set = |bytes| read_text(&request("Café", ""), &read(bytes).unwrap(), None).unwrap().model;
    assert!(set(woff(&ttf)) == set(ttf.clone()));
    assert!(set(woff2(&ttf)) == set(ttf));
}

#[test]
fn a_file_that_is_cut_short_or_no_font_is_refused() {
    let ttf = installed("DejaVuSerif");
    for file in [woff(&ttf), woff2(&ttf), ttf] {
        for length in [0, 3, 30, 200, file.len() / 2] {
            assert!(matches!(read(file[..length].to_vec()), Err(ShapeError::NotAFont)), "{length}");
        }
    }
    assert!(matches!(read(b"<!DOCTYPE html><title>404</title>".to_vec()), Err(ShapeError::NotAFont)));
}

#[test]
fn a_web_font_that_claims_to_be_huge_is_refused() {
    let mut file = woff(&installed("DejaVuSerif"));
    file[56..60].copy_from_slice(&word(1 << 30));
    assert!(matches!(read(file), Err(ShapeError::TooLarge { .. })));
}
