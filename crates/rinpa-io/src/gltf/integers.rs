//! glTF lets an integer be written as `25.0` or `2.5e1`, which serde refuses.

use std::borrow::Cow;

/// The same JSON with whole numbers written as integers. Errors keep their columns, where there is room.
pub fn as_integers(json: &[u8]) -> Cow<'_, [u8]> {
    let (mut rewritten, mut copied, mut at) = (Vec::new(), 0, 0);
    while let Some(&byte) = json.get(at) {
        let start = at;
        at += 1;
        match byte {
            b'"' => {
                while let Some(&inner) = json.get(at).filter(|&&inner| inner != b'"') {
                    at += 1 + usize::from(inner == b'\\');
                }
                at += 1;
            }
            b'-' | b'0'..=b'9' => {
                at += json[at..].iter().take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
                if let Some(whole) = whole(&json[start..at]) {
                    rewritten.extend_from_slice(&json[copied..start]);
                    rewritten.extend(format!("{whole:<width$}", width = at - start).bytes());
                    copied = at;
                }
            }
            _ => {}
        }
    }
    if copied == 0 {
        return json.into();
    }
    rewritten.extend_from_slice(&json[copied..]);
    rewritten.into()
}

/// `None` if it is written as an integer already. No integer in glTF is negative.
fn whole(number: &[u8]) -> Option<u32> {
    let is_decimal = number.iter().any(|byte| b".eE".contains(byte)) && number.last()?.is_ascii_digit();
    let value: f64 = str::from_utf8(number).ok().filter(|_| is_decimal && number[0] != b'-')?.parse().ok()?;
    Some(value as u32).filter(|&whole| f64::from(whole) == value)
}
