use std::io::Cursor;

use png::ColorType;
use rinpa_core::model::Image;
use rinpa_io::write_png;

fn round_trip(rgba: &[u8]) -> (ColorType, Vec<u8>) {
    let mut file = Vec::new();
    write_png(&Image { width: 1, height: 2, rgba: rgba.into() }, &mut file).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    assert_eq!(reader.info().size(), (1, 2));
    assert!(reader.info().srgb.is_some());
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().color_type, pixels)
}

#[test]
fn alpha_is_stored_only_when_it_is_used() {
    assert_eq!(round_trip(&[1, 2, 3, 255, 4, 5, 6, 255]), (ColorType::Rgb, vec![1, 2, 3, 4, 5, 6]));
    let translucent = [1, 2, 3, 255, 4, 5, 6, 254];
    assert_eq!(round_trip(&translucent), (ColorType::Rgba, translucent.into()));
}

#[test]
fn a_full_destination_or_a_wrong_size_is_an_error() {
    let image = Image { width: 1, height: 1, rgba: vec![0; 4] };
    let mut file = Vec::new();
    write_png(&image, &mut file).unwrap();
    assert!(write_png(&image, &mut file.split_last_mut().unwrap().1[..]).is_err());
    assert!(write_png(&Image { width: 2, ..image }, Vec::new()).is_err());
}
