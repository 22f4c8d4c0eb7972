//! Reads the numbers in the body of a PLY file, whatever their encoding.

use crate::ModelError;
use crate::error::Result;
use crate::text::number;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "ascii" => Some(Self::Text),
            "binary_little_endian" => Some(Self::LittleEndian),
            "binary_big_endian" => Some(Self::BigEndian),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "char" | "int8" => Self::I8,
            "uchar" | "uint8" => Self::U8,
            "short" | "int16" => Self::I16,
            "ushort" | "uint16" => Self::U16,
            "int" | "int32" => Self::I32,
            "uint" | "uint32" => Self::U32,
            "int64" => Self::I64,
            "uint64" => Self::U64,
            "float" | "float32" => Self::F32,
            "double" | "float64" => Self::F64,
            _ => return None,
        })
    }

    fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// The value of a colour channel at full strength.
    pub fn full_level(self) -> f64 {
        match self {
            Self::F32 | Self::F64 => 1.0,
            Self::U16 => 65_535.0,
            _ => 255.0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub encoding: Encoding,
    pub rest: &'a [u8],
}

impl<'a> Values<'a> {
    pub fn next(&mut self, scalar: Scalar) -> Result<f64> {
        if self.encoding == Encoding::Text {
            return number(&String::from_utf8_lossy(self.next_word()?));
        }
        Ok(match scalar {
            Scalar::I8 => i8::from_le_bytes(self.next_bytes()?).into(),
            Scalar::U8 => u8::from_le_bytes(self.next_bytes()?).into(),
            Scalar::I16 => i16::from_le_bytes(self.next_bytes()?).into(),
            Scalar::U16 => u16::from_le_bytes(self.next_bytes()?).into(),
            Scalar::I32 => i32::from_le_bytes(self.next_bytes()?).into(),
            Scalar::U32 => u32::from_le_bytes(self.next_bytes()?).into(),
            Scalar::I64 => i64::from_le_bytes(self.next_bytes()?) as f64,
            Scalar::U64 => u64::from_le_bytes(self.next_bytes()?) as f64,
            Scalar::F32 => f32::from_le_bytes(self.next_bytes()?).into(),
            Scalar::F64 => f64::from_le_bytes(self.next_bytes()?),
        })
    }

    pub fn skip(&mut self, scalar: Scalar, count: u32) -> Result<()> {
        if self.encoding == Encoding::Text {
            return (0..count).try_for_each(|_| self.next_word().map(drop));
        }
        let bytes = (count as usize).saturating_mul(scalar.bytes());
        self.rest = self.rest.get(bytes..).ok_or(ModelError::Truncated)?;
        Ok(())
    }

    fn next_word(&mut self) -> Result<&'a [u8]> {
        let text = self.rest.trim_ascii_start();
        let word;
        (word, self.rest) =
            text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
        if word.is_empty() { Err(ModelError::Truncated) } else { Ok(word) }
    }

    /// Least significant first.
    fn next_bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((&(mut bytes), rest)) = self.rest.split_first_chunk() else {
            return Err(ModelError::Truncated);
        };
        self.rest = rest;
        if self.encoding == Encoding::BigEndian {
            bytes.reverse();
        }
        Ok(bytes)
    }
}
