//! Goes through a function's instructions. Packing and unpacking share this, so they cannot disagree about one.

use alloc::vec::Vec;

use crate::locals::Locals;

pub(crate) const LOCAL_GET: u8 = 0x20;

/// Getting a local at one of the first places is so common that each has an opcode, which wasm does not use.
pub(crate) const SHORT_GETS: core::ops::Range<u8> = 0xf0..0xf3;

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    /// Everything but the bodies of functions.
    Sections,
    Opcodes,
    Gets,
    Sets,
    Offsets,
    Integers,
    FrameOffsets,
    Calls,
    Branches,
    LongIntegers,
    Floats,
    Declarations,
    Alignments,
    WideAlignments,
    SimdAlignments,
}

pub(crate) const STREAMS: usize = Stream::SimdAlignments as usize + 1;

/// Moves one field from a function's body to a stream, or back.
pub(crate) trait Mover {
    fn byte(&mut self, stream: Stream) -> Option<u8>;
    fn number(&mut self, stream: Stream) -> Option<u32>;
    /// An opcode and, if it names a local, that local's place.
    fn opcode(&mut self, locals: &mut Locals) -> Option<u8>;
    /// A stream holds its step from an earlier one, since fields are mostly copied in order.
    fn offset(&mut self, earlier: u32) -> Option<u32>;
}

/// For `local.get`, `local.set` and `local.tee`.
pub(crate) fn places_of(code: u8) -> Option<Stream> {
    match code {
        LOCAL_GET => Some(Stream::Gets),
        0x21 | 0x22 => Some(Stream::Sets),
        _ => None,
    }
}

/// Loads and stores of 32 bits, then of 64. The rest have nearly always the same one, so it stays with the opcode.
fn alignments_of(code: u8) -> Stream {
    match code {
        0x28 | 0x36 => Stream::Alignments,
        0x29 | 0x37 => Stream::WideAlignments,
        _ => Stream::Opcodes,
    }
}

/// What is remembered within a function. It is kept between them only for its memory.
#[derive(Default)]
pub(crate) struct Walk {
    locals: Locals,
    /// The last offset of a store, of a load from no local, and then of a load from each local.
    offsets: Vec<u32>,
}

/// A store's address is far down the stack, so stores share one earlier offset.
const STORES: usize = 0;

impl Walk {
    pub fn move_body(&mut self, mover: &mut impl Mover) -> Option<()> {
        for _ in 0..mover.number(Stream::Declarations)? {
            mover.number(Stream::Declarations)?;
            mover.byte(Stream::Declarations)?;
        }
        self.locals.start_function();
        self.offsets.clear();
        let (mut local, mut depth) = (None, 1);
        while depth > 0 {
            let code = mover.opcode(&mut self.locals)?;
            // The local that the instruction before named, if any.
            let base = core::mem::replace(&mut local, places_of(code).map(|_| self.locals.last));
            let loads = base.map_or(1, |local| local as usize + 2);
            let (stream, count) = match code {
                // `block`, `loop` and `if`, then `end`.
                0x02..=0x04 => {
                    depth += 1;
                    (Stream::Opcodes, 1)
                }
                0x0b => {
                    depth -= 1;
                    continue;
                }
                // `br` and `br_if`, then `br_table`.
                0x0c | 0x0d => (Stream::Branches, 1),
                0x0e => (Stream::Branches, mover.number(Stream::Branches)?.checked_add(1)?),
                // `call` and `ref.func`, then `call_indirect` and a typed `select`.
                0x10 | 0xd2 => (Stream::Calls, 1),
                0x11 | 0x1c => (Stream::Opcodes, 2),
                // A function makes its frame by setting the stack pointer, which is a global.
                0x24 => {
                    self.locals.frame = self.locals.frame.or(base);
                    (Stream::Opcodes, 1)
                }
                // Globals, tables, the memory's size and `ref.null`.
                0x23..=0x26 | 0x3f | 0x40 | 0xd0 => (Stream::Opcodes, 1),
                // Loads, then stores.
                0x28..=0x3e => {
                    self.access(mover, if code < 0x36 { loads } else { STORES }, alignments_of(code))?;
                    continue;
                }
                // Constants.
                0x41 if base.is_some() && base == self.locals.frame => (Stream::FrameOffsets, 1),
                0x41 => (Stream::Integers, 1),
                0x42 => (Stream::LongIntegers, 1),
                0x43 | 0x44 => {
                    move_bytes(mover, Stream::Floats, if code == 0x43 { 4 } else { 8 })?;
                    continue;
                }
                // Conversions, then whole ranges of memory and tables, where copying names two.
                0xfc => match mover.number(Stream::Opcodes)? {
                    ..8 => continue,
                    8 | 10 | 12 | 14 => (Stream::Opcodes, 2),
                    _ => (Stream::Opcodes, 1),
                },
                0xfd => {
                    self.simd(mover, loads)?;
                    continue;
                }
                _ => continue,
            };
            for _ in 0..count {
                mover.number(stream)?;
            }
        }
        Some(())
    }

    fn simd(&mut self, mover: &mut impl Mover, loads: usize) -> Option<()> {
        let code = mover.number(Stream::Opcodes)?;
        if let ..=11 | 84..=93 = code {
            self.access(mover, if code == 11 { STORES } else { loads }, Stream::SimdAlignments)?;
        }
        match code {
            // A constant or a shuffle, then a lane.
            12 | 13 => move_bytes(mover, Stream::Floats, 16),
            21..=34 | 84..=91 => move_bytes(mover, Stream::Opcodes, 1),
            _ => Some(()),
        }
    }

    /// `slot` is its place in `offsets`.
    fn access(&mut self, mover: &mut impl Mover, slot: usize, alignments: Stream) -> Option<()> {
        mover.byte(alignments)?;
        self.offsets.resize(self.offsets.len().max(slot + 1), 0);
        if let offset @ 1.. = mover.offset(self.offsets[slot])? {
            self.offsets[slot] = offset;
        }
        Some(())
    }
}

fn move_bytes(mover: &mut impl Mover, stream: Stream, count: u32) -> Option<()> {
    (0..count).try_for_each(|_| mover.byte(stream).map(drop))
}
