//! A compressed wasm module. A compressor does poorly on code, where opcodes, locals and offsets take turns, and a
//! quarter better when each kind has a stream to itself.
//!
//! The format is the length of the streams and of the module, each as LEB128, and then the streams as raw LZMA. A part of a
//! module is compressed with that module's streams as its dictionary.

// A page fetches the unpacker uncompressed, and the standard library would double it.
#![no_std]

extern crate alloc;

mod bytes;
mod instructions;
mod locals;
#[cfg(feature = "pack")]
mod pack;
mod unpack;

#[cfg(feature = "pack")]
pub use pack::{Packed, pack};
pub use unpack::{Unpacked, unpack};

const HEADER: [u8; 8] = *b"\0asm\x01\0\0\0";
const CODE_SECTION: u8 = 10;

/// LZMA's `lc`, `lp` and `pb`, for bytes with no alignment.
const CONTEXT_BITS: [u32; 3] = [1, 0, 0];
const DICTIONARY_BYTES: u32 = 1 << 22;
