//! Seeded damage for the fuzz tests. `PROPTEST_CASES` lengthens a run, and `PROPTEST_RNG_SEED` varies it.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rinpa_io::{Loaded, ModelError};

use crate::common::assert_sound;

/// Most formats keep their counts and offsets within this many bytes of the start.
const HEADER_BYTES: usize = 200;

const NUMBERS: &[u32] = &[
    0,
    1,
    2,
    3,
    4,
    7,
    8,
    16,
    255,
    256,
    65_535,
    65_536,
    1 << 24,
    0x7f7f_ffff,
    0x7f80_0000,
    0x7fc0_0000,
    1 << 31,
    u32::MAX,
];

const WORDS: &[&str] = &[
    "\n",
    "\r",
    " ",
    "\\\n",
    "#",
    "/",
    "-",
    ".",
    "0",
    "9",
    "é",
    "-1",
    "1e308",
    "1e-320",
    "1e38",
    "nan",
    "inf",
    "4294967295",
    "18446744073709551615",
];

#[derive(Clone, Debug)]
pub struct Edit {
    at: Index,
    is_in_header: bool,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    Flip(u8),
    Byte(u8),
    Number(u32),
    Replace { removed: usize, word: &'static str },
    Remove(usize),
    Repeat { from: Index, length: usize },
    Cut,
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let change = prop_oneof![
        6 => (0..8u8).prop_map(Change::Flip),
        4 => any::<u8>().prop_map(Change::Byte),
        4 => select(NUMBERS).prop_map(Change::Number),
        4 => (0..3usize, select(WORDS)).prop_map(|(removed, word)| Change::Replace { removed, word }),
        1 => (1..30usize).prop_map(Change::Remove),
        2 => (any::<Index>(), 1..60usize).prop_map(|(from, length)| Change::Repeat { from, length }),
        1 => Just(Change::Cut),
    ];
    let edit = (any::<Index>(), prop::bool::weighted(0.3), change);
    prop::collection::vec(edit.prop_map(|(at, is_in_header, change)| Edit { at, is_in_header, change }), 1..4)
}

pub fn edited(bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for Edit { at, is_in_header, change } in edits {
        let end = bytes.len();
        if end == 0 {
            break;
        }
        let at = at.index(if *is_in_header { end.min(HEADER_BYTES) } else { end });
        let (removed, added) = match *change {
            Change::Flip(bit) => (1, vec![bytes[at] ^ (1 << bit)]),
            Change::Byte(byte) => (1, vec![byte]),
            Change::Number(number) => (4, number.to_le_bytes().into()),
            Change::Replace { removed, word } => (removed, word.into()),
            Change::Remove(length) => (length, Vec::new()),
            Change::Repeat { from, length } => {
                (0, bytes[from.index(end)..].iter().take(length).copied().collect())
            }
            Change::Cut => (end, Vec::new()),
        };
        bytes.splice(at..end.min(at + removed), added);
    }
    bytes
}

/// Damage may go unnoticed, but what comes back must keep every promise of `Model`. A decoder's panic
/// fails even when it is caught, because wasm cannot catch it.
pub fn assert_survived(result: Result<Loaded, ModelError>) {
    let messages = match result {
        Ok(loaded) => {
            assert_sound(loaded.model);
            loaded.warnings
        }
        Err(error) => vec![error.to_string()],
    };
    assert!(!messages.iter().any(|message| message.contains("stopped the decoder")), "{messages:?}");
}
