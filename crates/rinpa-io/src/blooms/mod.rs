//! Turns an artist's animated flower into the same [`Bloom`] that built-in species are baked to.
//!
//! Each reader gives a [`Head`]: the triangles, and every vertex's path from bud to flower. The rest is
//! found from its shape alone, since exporters keep little else.

mod head;
mod leaf;
mod levels;
mod normals;
mod opening;
mod petals;
mod rim;
mod seat;
mod textures;
mod vat;

use rinpa_core::bloom::{Bloom, BloomRequest, LEVELS, SQUARES};

use self::head::Head;
use self::petals::Petal;
use self::vat::Files;
use crate::ModelError;
use crate::error::Result;
use crate::gltf::animated::Gltf;
use crate::gltf::is_gltf;

/// A bloom, and what was left out of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedBloom {
    pub bloom: Bloom,
    pub warnings: Vec<String>,
}

/// Reads an animated glTF file, or a vertex animation texture by its mesh or its JSON. A leaf is a still glTF file.
///
/// `bytes` are those of the request's file. `side_file` gets paths relative to its folder, which may
/// contain `..`. Some are only guesses at a name, and an error for one of those means that it is not there.
pub fn read_bloom(
    request: &BloomRequest,
    bytes: &[u8],
    side_file: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
) -> std::result::Result<LoadedBloom, ModelError> {
    if request.is_leaf {
        return leaf::read(bytes, side_file);
    }
    let mut head = read_head(request, bytes, &mut Files::new(&request.path, bytes.len(), side_file))?;
    normals::settle(&mut head);
    textures::apply(&mut head);
    seat::on_stem(&mut head, request.up)?;
    Ok(LoadedBloom { bloom: baked(&petals::find(&head)?, SQUARES)?, warnings: head.warnings })
}

/// `squares` are each level's budget.
fn baked(petals: &[Petal], squares: [f32; LEVELS]) -> Result<Bloom> {
    // Greys say nothing that the palette does not say better.
    let is_colored =
        |point: &head::Point| !point.is_sepal && point.color.max_element() > 1.15 * point.color.min_element();
    let has_colors = petals.iter().flat_map(|petal| &petal.points).any(is_colored);
    Ok(Bloom { levels: levels::bake(petals, has_colors, squares)? })
}

fn read_head(request: &BloomRequest, bytes: &[u8], files: &mut Files) -> Result<Head> {
    if !is_gltf(bytes) && !vat::is_json(bytes) {
        return Err(unfit!(
            "a bloom is a .glb or .gltf file, or the .json of a vertex animation texture; \
             name one of those, and export the mesh as glTF if it is FBX"
        ));
    }
    if let Some(layout) = vat::Layout::read(bytes)? {
        let mesh = layout.read_mesh(files)?;
        return layout.read_head(request, mesh, files);
    }
    let gltf = Gltf::parse(bytes)?;
    // Exporters strip morph targets from a baked mesh, but may leave a clip behind.
    if !gltf.has_morphs() {
        match vat::Layout::beside(files)? {
            Some(layout) => {
                let mesh = gltf.at_rest(&mut |path| files.beside(path))?;
                return layout.read_head(request, mesh, files);
            }
            None if gltf.has_clips() => {}
            None => return Err(vat::nothing_moves(files)),
        }
    }
    gltf.play(clip_of(request), &mut |path| files.beside(path), |figure, pose| {
        Head::new(figure, opening::moments(request, pose)?, pose)
    })
}

fn clip_of(request: &BloomRequest) -> Option<&str> {
    request.clip.as_deref().filter(|clip| !clip.is_empty())
}

/// Formats a [`ModelError::Bloom`].
macro_rules! unfit {
    ($($message:tt)*) => { $crate::ModelError::Bloom(format!($($message)*)) };
}
pub(crate) use unfit;
