//! Lists that are kept in textures, row after row, since WebGL2 has no storage buffers.

use bytemuck::Pod;
use glam::UVec2;

use super::Gpu;
use crate::RenderError;

/// As in `shared/texels.wesl`.
pub(crate) const TEXTURE_ROW: usize = 2048;

/// The size of a texture that holds so many texels.
pub(crate) fn rows_for(texels: usize) -> UVec2 {
    UVec2::new(TEXTURE_ROW as u32, texels.div_ceil(TEXTURE_ROW).max(1) as u32)
}

impl Gpu {
    pub fn list<T: Pod>(
        &self,
        what: &'static str,
        mut texels: Vec<T>,
        format: wgpu::TextureFormat,
    ) -> Result<wgpu::TextureView, RenderError> {
        let (size, most) = (rows_for(texels.len()), self.device.limits().max_texture_dimension_2d);
        if size.y > most {
            let [bytes, limit] =
                [size.y, most].map(|rows| u64::from(rows) * (TEXTURE_ROW * size_of::<T>()) as u64);
            return Err(RenderError::TooLarge { what, bytes, limit });
        }
        texels.resize(size.element_product() as usize, T::zeroed());
        Ok(self.image(what, size, format, 1, bytemuck::cast_slice(&texels)))
    }
}
