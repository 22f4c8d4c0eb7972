//! Words and SVGs as hosts. The fonts are DejaVu, which must be installed.

use std::io::ErrorKind;
use std::net::TcpListener;

use usvg::fontdb::Database;

use crate::folder::Folder;

fn svg(body: &str) -> String {
    format!("\u{feff}<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

#[test]
fn words_and_models_replace_one_another() {
    let folder = Folder::new();
    folder.write("words.toml", "host.text = 'Hi'");
    folder
        .write("parts.toml", "host = { model = 'model.glb', up = 'z', parts = [{ name = 'arm' }] }\n[vines]");
    let words = folder.info(&["words.toml"])["host"].take();
    assert_eq!(words["text"], "Hi");
    assert_eq!(folder.info(&["parts.toml", "--text", "Hi"])["host"], words);
    assert_eq!(folder.info(&["words.toml", "--model", "model.glb"])["host"]["triangles"], 2);
    for text in ["2024", "true", "a = \"b\" # 'c' \\t", "Two\nlines"] {
        assert_eq!(folder.info(&["scene.toml", "--text", text])["host"]["text"], text);
    }
}

#[test]
fn a_font_is_a_family_in_any_spelling_or_a_file_beside_the_scene() {
    let (folder, mut fonts) = (Folder::new(), Database::new());
    fonts.load_system_fonts();
    let bold = fonts.faces().find(|face| face.post_script_name == "DejaVuSans-Bold").expect("install DejaVu");
    fonts.with_face_data(bold.id, |bytes, _| folder.write("signs/Mÿ font.TTF", bytes));
    folder.write("signs/a.toml", "host = { text = 'Hi', font = 'Mÿ font.TTF' }");
    let with = |font: &str, weight: u32| {
        let setting = format!("host={{ font = '{font}', font_weight = {weight} }}");
        folder.info(&["signs/a.toml", "--set", &setting])["host"].take()
    };
    let from_file = folder.info(&["signs/a.toml"])["host"].take();
    assert_eq!(with("dejavu-sans", 700), from_file);
    assert_ne!(with("DejaVu Sans", 400), from_file);
    // DejaVu Serif has no Hebrew, so another stands in.
    let report = folder.info(&["scene.toml", "--text", "שלום", "--set", "host.font=DejaVu Serif"]);
    assert_eq!(report["warnings"], serde_json::json!([]));
}

#[test]
fn what_is_wrong_with_words_is_named() {
    let (folder, long) = (Folder::new(), "a".repeat(501));
    folder.write("bad.woff2", "not a font");
    for (args, status, expected) in [
        (&["--text", " "][..], 2, "blank"),
        (&["--text", &long], 2, "500 characters"),
        (&["--text", "a", "--model", "model.glb"], 2, "--model"),
        (&["--text", "a", "--set", "host.font=DejaVu Serf"], 1, "\"DejaVu Serif\""),
        (&["--text", "a", "--set", "host.font=gone.ttf"], 1, "gone.ttf"),
        (&["--text", "a", "--set", "host.font=bad.woff2"], 1, "bad.woff2: this is not a font"),
        (&["--text", "\u{10fffd}"], 1, "U+10FFFD"),
    ] {
        let output = folder.command(&[&["info", "scene.toml"], args].concat()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(expected), "{args:?}: {message}");
    }
}

#[test]
fn an_svg_serves_wherever_a_model_does() {
    let folder = Folder::new();
    folder.write(
        "LOGO.SVG",
        svg("<rect width='60' height='40' fill='red'/><text y='90' font-size='40'>Hi</text>"),
    );
    folder.write("logo.toml", "host.model = 'LOGO.SVG'\nprops = [{ model = 'LOGO.SVG', height = 1 }]");
    let report = folder.info(&["logo.toml"]);
    assert_eq!(report["host"]["parts"], serde_json::json!(["#000000", "#ff0000"]));
    assert_eq!(report["props"][0]["triangles"], report["host"]["triangles"]);
    assert_eq!(folder.info(&["scene.toml", "--model", "LOGO.SVG"])["host"], report["host"]);
    let alone = folder.info(&["LOGO.SVG"]);
    assert_eq!(alone["host"]["triangles"], report["host"]["triangles"]);
    assert!(alone["vines"]["count"].as_u64() > Some(0));
}

#[test]
fn an_svg_reads_no_other_file_and_asks_no_server() {
    let (folder, server) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("http://{}/a.svg", server.local_addr().unwrap());
    folder.write("other.svg", svg("<rect width='90' height='90' fill='blue'/>"));
    let links = format!(
        "<style>@import url({url});</style><use href='{url}#a'/><image href='{url}' width='99' height='99'/>\
         <image href='other.svg' width='99' height='99'/><rect width='9' height='9' fill='red'/>"
    );
    folder.write("logo.svg", svg(&links));
    let report = folder.info(&["scene.toml", "--model", "logo.svg"]);
    assert_eq!(report["host"]["parts"], serde_json::json!(["#ff0000"]));
    assert!(report["warnings"][0].as_str().unwrap().contains("left out"));
    server.set_nonblocking(true).unwrap();
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
