//! Gives back, byte for byte, the wasm module that was packed.

use alloc::vec;
use alloc::vec::Vec;

use lzma_rust2::{LzmaReader, Read};

use crate::bytes::{Reader, write_block, write_number};
use crate::instructions::{LOCAL_GET, Mover, SHORT_GETS, STREAMS, Stream, Walk, places_of};
use crate::locals::Locals;
use crate::{CODE_SECTION, CONTEXT_BITS, DICTIONARY_BYTES, HEADER};

pub struct Unpacked {
    pub module: Vec<u8>,
    /// The dictionary for its parts.
    pub streams: Vec<u8>,
}

/// `None` if it is damaged.
pub fn unpack(packed: &[u8], dictionary: &[u8]) -> Option<Unpacked> {
    let (mut packed, [lc, lp, pb]) = (Reader(packed), CONTEXT_BITS);
    let (length, module_length) = (packed.number()?, packed.number()? as usize);
    let mut streams = vec![0; length as usize];
    let dictionary = Some(dictionary).filter(|bytes| !bytes.is_empty());
    let mut reader =
        LzmaReader::new(packed.0, length.into(), lc, lp, pb, DICTIONARY_BYTES, dictionary).ok()?;
    reader.read_exact(&mut streams).ok()?;
    let module = joined(&streams, module_length).filter(|module| module.len() == module_length)?;
    Some(Unpacked { module, streams })
}

fn joined(streams: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut blocks = Reader(streams);
    let mut unpacker = Unpacker { streams: [Reader::default(); STREAMS], body: Vec::new() };
    for stream in &mut unpacker.streams {
        *stream = Reader(blocks.block()?);
    }
    let (mut sections, mut module) =
        (unpacker.streams[Stream::Sections as usize], Vec::with_capacity(length));
    module.extend_from_slice(&HEADER);
    while let Some(section) = sections.copy_byte(&mut module) {
        if section != CODE_SECTION {
            write_block(&mut module, sections.block()?);
            continue;
        }
        let (mut code, mut walk) = (Vec::with_capacity(length), Walk::default());
        for _ in 0..sections.copy_number(&mut code)? {
            unpacker.body.clear();
            walk.move_body(&mut unpacker)?;
            write_block(&mut code, &unpacker.body);
        }
        write_block(&mut module, &code);
    }
    Some(module)
}

struct Unpacker<'a> {
    streams: [Reader<'a>; STREAMS],
    body: Vec<u8>,
}

impl Mover for Unpacker<'_> {
    fn byte(&mut self, stream: Stream) -> Option<u8> {
        self.streams[stream as usize].copy_byte(&mut self.body)
    }

    fn number(&mut self, stream: Stream) -> Option<u32> {
        self.streams[stream as usize].copy_number(&mut self.body)
    }

    fn opcode(&mut self, locals: &mut Locals) -> Option<u8> {
        let written = self.streams[Stream::Opcodes as usize].byte()?;
        let short = SHORT_GETS.contains(&written).then(|| u32::from(written - SHORT_GETS.start));
        let code = if short.is_some() { LOCAL_GET } else { written };
        self.body.push(code);
        if let Some(places) = places_of(code) {
            let place = short.or_else(|| self.streams[places as usize].number())?;
            write_number(&mut self.body, locals.take(place)?);
        }
        Some(code)
    }

    fn offset(&mut self, earlier: u32) -> Option<u32> {
        let offset = match self.streams[Stream::Offsets as usize].number()? {
            0 => 0,
            step if step % 2 == 1 => earlier.checked_add(step / 2)?,
            step => earlier.checked_sub(step / 2)?,
        };
        write_number(&mut self.body, offset);
        Some(offset)
    }
}
