//! Bytes and wasm's numbers of varying length (LEB128), read and written in order. Reading past the end gives `None`.

use alloc::vec::Vec;

#[derive(Clone, Copy, Default)]
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    pub fn number(&mut self) -> Option<u32> {
        self.number_by_bytes(|_| {})
    }

    /// A length, then that many bytes.
    pub fn block(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length as usize)
    }

    pub fn copy_byte(&mut self, to: &mut Vec<u8>) -> Option<u8> {
        self.byte().inspect(|&byte| to.push(byte))
    }

    /// Copies a number as it is written, whatever its sign and length. The result is right if it is a `u32`.
    pub fn copy_number(&mut self, to: &mut Vec<u8>) -> Option<u32> {
        self.number_by_bytes(|byte| to.push(byte))
    }

    fn number_by_bytes(&mut self, mut each: impl FnMut(u8)) -> Option<u32> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte()?;
            each(byte);
            number |= u32::from(byte & 127).unbounded_shl(shift);
            shift += 7;
            if byte < 128 {
                return Some(number);
            }
        }
    }
}

pub(crate) fn write_number(to: &mut Vec<u8>, mut number: u32) {
    while number > 127 {
        to.push(number as u8 | 128);
        number >>= 7;
    }
    to.push(number as u8);
}

pub(crate) fn write_block(to: &mut Vec<u8>, bytes: &[u8]) {
    write_number(to, bytes.len() as u32);
    to.extend_from_slice(bytes);
}
