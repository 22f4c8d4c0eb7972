//! How much of a garden's detail one attempt at a file keeps, and how to tell the user what it gave up.

use std::fmt;

use super::Detail;

#[derive(Clone, Copy, PartialEq)]
pub struct Quality {
    /// Narrow vertex attributes, and no normals on leaves of one square.
    pub is_compact: bool,
    pub detail: Detail,
    /// How far simplifying may move a host's surface or the like, as a share of its size.
    pub mesh_error: Option<f32>,
    /// The share of a branching plant's wood that is kept.
    pub wood: f32,
    /// The longest side of a texture.
    pub texture_side: Option<u32>,
    /// A plant with more flowers than this has a painted card for each.
    pub cards_beyond: usize,
    /// The share of leaves, blossoms and blades that is kept, and enlarged to cover for the rest.
    pub foliage: f32,
}

impl Quality {
    pub fn full(detail: Detail) -> Self {
        Self {
            is_compact: false,
            detail,
            mesh_error: None,
            wood: 1.0,
            texture_side: None,
            cards_beyond: usize::MAX,
            foliage: 1.0,
        }
    }
}

/// Something that was given up to meet [`super::ExportOptions::max_size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reduction {
    /// Colours and `_WIND` have 8 bits, and the simplest leaves have no normals.
    Precision,
    Detail(Detail),
    /// Models, moss, stones or land have fewer triangles.
    Simplified,
    ThinWood,
    /// Textures have at most so many texels along a side.
    Textures(u32),
    /// Each flower is a painted card.
    Petals,
    /// As few as this percentage of a plant's leaves and blossoms are kept, and are larger.
    Leaves(u8),
    /// This percentage of the blades are kept, and are wider.
    Grass(u8),
}

impl Reduction {
    pub(super) fn percent(share: f32) -> u8 {
        (100.0 * share).round() as u8
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Precision => write!(f, "vertices have less precision"),
            Self::Detail(detail) => write!(f, "the detail is {}", detail.name()),
            Self::Simplified => write!(f, "large meshes are simplified"),
            Self::ThinWood => write!(f, "thin wood is left out"),
            Self::Textures(side) => write!(f, "textures are at most {side} pixels a side"),
            Self::Petals => write!(f, "flowers are painted cards"),
            Self::Leaves(percent) => write!(f, "as few as {percent}% of leaves are kept, and enlarged"),
            Self::Grass(percent) => write!(f, "{percent}% of the grass is kept, and widened"),
        }
    }
}
