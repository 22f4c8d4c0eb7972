//! Small general tools.

mod data_file;
mod disjoint_sets;
pub mod parallel;
mod point_grid;
mod text;

use std::sync::Arc;

pub(crate) use data_file::{DataFile, data_files, find_data_file};
pub use disjoint_sets::DisjointSets;
pub(crate) use point_grid::PointGrid;
pub(crate) use text::{lowercase, parse_float};

/// Whether both are missing, or are the very same allocation.
pub fn is_same<T: ?Sized>(one: &Option<Arc<T>>, other: &Option<Arc<T>>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => Arc::ptr_eq(one, other),
        _ => one.is_none() && other.is_none(),
    }
}
