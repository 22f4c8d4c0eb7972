//! Reads types from JSON that is known to have their shape.
//!
//! It gives a struct its fields in order, as a list. So serde's matching of names and its checks for repeats
//! are not compiled, which would be over 25 kB of a page's download. A field that may be missing, even an
//! `Option`, needs `#[serde(default)]` on it or on its struct.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde_json::{Error, Value};

/// Where the shape is wrong after all, a struct has no fields and a list no items.
#[derive(Clone, Copy)]
pub(crate) struct Checked<'a>(pub &'a Value);

struct Fields<'a> {
    names: std::slice::Iter<'static, &'static str>,
    object: &'a Value,
}

struct Items<'a>(std::slice::Iter<'a, Value>);

macro_rules! as_json_does {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            self.0.$method(visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for Checked<'a> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_seq(Fields { names: names.iter(), object: self.0 })
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Items(self.0.as_array().map_or(&[][..], Vec::as_slice).iter()))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.0.as_str().unwrap_or_default()))
    }

    as_json_does!(deserialize_any deserialize_bool deserialize_u32 deserialize_f32 deserialize_f64 deserialize_string);

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u64 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct map
        identifier ignored_any
    }
}

impl<'a> SeqAccess<'a> for Fields<'a> {
    type Error = Error;

    /// After a `None`, serde takes that field's default and goes on to the next.
    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        let field = self.names.next().and_then(|name| self.object.get(name));
        field.map(|field| seed.deserialize(Checked(field))).transpose()
    }
}

impl<'a> SeqAccess<'a> for Items<'a> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        self.0.next().map(|item| seed.deserialize(Checked(item))).transpose()
    }
}
