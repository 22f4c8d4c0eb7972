//! Refuses a long file that is past a limit, without holding it in memory.

use std::io::{self, BufRead, BufReader, Read};

use crate::error::{Result, check_limit};
use crate::format::{check_suffix, suffix};
use crate::limits::{MAX_FILE_BYTES, MAX_TRIANGLES, MAX_VERTICES};
use crate::{ModelError, gltf, ply, stl};

/// A file up to this long is cheap to read whole, and so is this much of a longer one.
const SHORT_BYTES: u64 = 1 << 25;

/// Checks what can be told of a model's size from its header, or for OBJ by counting its lines. Call it
/// before reading a file of `length` bytes for [`read_model`](crate::read_model).
///
/// It fails only for a size, or a format that is not read. Any other fault is left for the reading to name.
pub fn check_model_size(
    file_name: &str,
    length: u64,
    file: impl Read,
) -> std::result::Result<(), ModelError> {
    if length <= SHORT_BYTES {
        return Ok(());
    }
    check_suffix(&suffix(file_name))?;
    check_limit(length, MAX_FILE_BYTES, "bytes")?;
    match survey(&suffix(file_name), length, file) {
        Ok(Err(error @ (ModelError::TooLarge { .. } | ModelError::Splats))) => Err(error),
        _ => Ok(()),
    }
}

fn survey(suffix: &str, length: u64, file: impl Read) -> io::Result<Result<()>> {
    if suffix == "obj" {
        return count_obj(BufReader::with_capacity(1 << 16, file));
    }
    let mut start = Vec::new();
    file.take(SHORT_BYTES).read_to_end(&mut start)?;
    Ok(match suffix {
        "ply" => ply::check_start(&start),
        "stl" => stl::check_start(&start, length),
        _ => gltf::check_start(&start),
    })
}

/// Counts too few where lines are indented or continued. The reader counts again.
fn count_obj(mut file: impl BufRead) -> io::Result<Result<()>> {
    let (mut vertices, mut triangles) = (0, 0);
    // The line's first letter, while its words matter, and how many words have begun after that.
    let (mut keyword, mut words, mut before) = (0, 0, b'\n');
    loop {
        let bytes = file.fill_buf()?;
        for &byte in bytes {
            if matches!(before, b'\n' | b'\r') {
                (keyword, words) = (byte, 0);
            } else if matches!(byte, b'#' | b'\\') || (words == 0 && before > b' ' && byte > b' ') {
                keyword = 0;
            } else {
                let is_new = before <= b' ' && byte > b' ';
                words += u32::from(is_new);
                vertices += u64::from(is_new & (keyword == b'v') & (words == 1));
                triangles += u64::from(is_new & (keyword == b'f') & (words > 2));
            }
            before = byte;
        }
        let read = bytes.len();
        let verdict = check_limit(triangles, MAX_TRIANGLES, "triangles or more").and(check_limit(
            vertices,
            MAX_VERTICES,
            "vertices or more",
        ));
        if read == 0 || verdict.is_err() {
            return Ok(verdict);
        }
        file.consume(read);
    }
}
