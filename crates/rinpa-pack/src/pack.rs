//! Packs a wasm module, as the package is built.

use alloc::vec::Vec;

use lzma_rust2::{LzmaOptions, LzmaWriter, Write};

use crate::bytes::{Reader, write_block, write_number};
use crate::instructions::{LOCAL_GET, Mover, SHORT_GETS, STREAMS, Stream, Walk, places_of};
use crate::locals::Locals;
use crate::{CODE_SECTION, CONTEXT_BITS, DICTIONARY_BYTES, HEADER, unpack};

pub struct Packed {
    pub bytes: Vec<u8>,
    /// The dictionary for its parts.
    pub streams: Vec<u8>,
}

/// `None` if it would not unpack to the same module, as when that has an instruction which `move_body` does not know.
pub fn pack(module: &[u8], dictionary: &[u8]) -> Option<Packed> {
    let (streams, mut bytes) = (separated(module)?, Vec::new());
    write_number(&mut bytes, streams.len() as u32);
    write_number(&mut bytes, module.len() as u32);
    let mut options = LzmaOptions::with_preset(9);
    [options.lc, options.lp, options.pb] = CONTEXT_BITS;
    (options.dict_size, options.nice_len) = (DICTIONARY_BYTES, LzmaOptions::NICE_LEN_MAX);
    options.preset_dict = Some(dictionary.to_vec()).filter(|bytes| !bytes.is_empty());
    let mut writer = LzmaWriter::new_no_header(bytes, &options, false).ok()?;
    writer.write_all(&streams).ok()?;
    let bytes = writer.finish().ok()?;
    (unpack(&bytes, dictionary)?.module == module).then_some(Packed { bytes, streams })
}

/// Each stream as a block.
fn separated(module: &[u8]) -> Option<Vec<u8>> {
    const SECTIONS: usize = Stream::Sections as usize;
    let (mut sections, mut packer) = (Reader(module.strip_prefix(&HEADER)?), Packer::default());
    while let Some(section) = sections.copy_byte(&mut packer.streams[SECTIONS]) {
        if section != CODE_SECTION {
            write_block(&mut packer.streams[SECTIONS], sections.block()?);
            continue;
        }
        let (mut code, mut walk) = (Reader(sections.block()?), Walk::default());
        for _ in 0..code.copy_number(&mut packer.streams[SECTIONS])? {
            packer.body = Reader(code.block()?);
            walk.move_body(&mut packer)?;
        }
    }
    let mut blocks = Vec::new();
    packer.streams.iter().for_each(|stream| write_block(&mut blocks, stream));
    Some(blocks)
}

#[derive(Default)]
struct Packer<'a> {
    body: Reader<'a>,
    streams: [Vec<u8>; STREAMS],
}

impl Mover for Packer<'_> {
    fn byte(&mut self, stream: Stream) -> Option<u8> {
        self.body.copy_byte(&mut self.streams[stream as usize])
    }

    fn number(&mut self, stream: Stream) -> Option<u32> {
        self.body.copy_number(&mut self.streams[stream as usize])
    }

    fn opcode(&mut self, locals: &mut Locals) -> Option<u8> {
        let code = self.body.byte()?;
        let mut written = code;
        if let Some(places) = places_of(code) {
            let place = locals.place_of(self.body.number()?);
            locals.take(place)?;
            match SHORT_GETS.clone().nth(place as usize).filter(|_| code == LOCAL_GET) {
                Some(short) => written = short,
                None => write_number(&mut self.streams[places as usize], place),
            }
        }
        self.streams[Stream::Opcodes as usize].push(written);
        Some(code)
    }

    /// No offset at all is 0. Steps up are odd, and steps down even.
    fn offset(&mut self, earlier: u32) -> Option<u32> {
        let offset = self.body.number()?;
        let step = 2 * offset.abs_diff(earlier) + u32::from(offset >= earlier);
        write_number(&mut self.streams[Stream::Offsets as usize], if offset == 0 { 0 } else { step });
        Some(offset)
    }
}
