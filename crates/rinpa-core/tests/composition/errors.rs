use super::*;

#[test]
fn an_impossible_request_says_why() {
    for (text, cause) in [
        ("camera.keep_clear = [0, 0, 1, 1]", "leaves no room for the garden"),
        ("camera.keep_clear = [0.1, 0.1, 0.9, 0.9]", "leaves no room for the garden"),
        ("camera.keep_clear = [0.5, 0, 0.2, 1]", "the first two must be less than the last two"),
        ("camera.keep_clear = [0, 0, 50, 100]", "from 0 to 1"),
        ("camera = { keep_clear = [0, 0, 0.5, 1], subject = [0.3, 0.5] }", "outside `camera.keep_clear`"),
        ("camera.subject = [0, 0.5]", "from 0.1 to 0.9"),
        ("props = [{ place = 'bough' }]", "needs a `[composition]`"),
        ("pond.arranged = true", "needs a `[composition]`"),
        ("composition = {}\nprops = [{ place = 'bough', count = 2 }]", "over the limit of 1"),
        ("streams = [{ path = [[1, 1], [1, 1]] }]", "two different points"),
        ("streams = [{ path = [] }]", "two different points"),
        ("streams = [{ widths = [] }]", "a width above 0"),
        ("mount.seal = 'Grace'", "room for 4 characters"),
    ] {
        let message = read(text, &[]).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause:?} is not in:\n{message}");
    }
}

#[test]
fn stops_spaces_and_accents_take_no_room_in_a_seal() {
    for initials in ["J. R. R. T.", "E\u{301}O\u{308}AB", "光琳"] {
        assert!(read("", &[&format!("mount.seal={initials}")]).is_ok(), "{initials}");
    }
}
