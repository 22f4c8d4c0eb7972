//! Bakes into layers what shaders otherwise do for each frame: the hosts' motion, and the season's organs.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::Layers;
use crate::flowers::Flowers;
use crate::host::animation::PosedVertices;
use crate::host::riding::Binder;
use crate::moss::Moss;
use crate::scene::Scene;

impl Layers {
    /// `scene` has the live keys of that time.
    pub(super) fn posed(&self, scene: &Scene, time: f64) -> Self {
        let mut layers = self.clone();
        let Some(host) = self.host.as_deref().filter(|_| scene.host_moves()) else { return layers };
        let posed = PosedVertices::new(host, scene, self.looping, time);
        let (binder, travel) = (Binder::new(host), self.host_travel(scene, time));
        let lift = glam::Vec3::Y * travel.y as f32;
        layers.vines = self.vines.as_ref().map(|vines| {
            let mut moved = crate::vines::Vines::clone(vines);
            moved.bed = vines.carried(&binder, &posed, lift);
            moved.bed.center += travel.xz();
            moved.into()
        });
        layers.moss = self.moss.as_ref().map(|moss| {
            let mut moved = Moss::clone(moss);
            for (vertex, rider) in moved.vertices.iter_mut().zip(moss.riders(&binder)) {
                let (position, turn) = posed.carry(&rider, vertex.position);
                (vertex.position, vertex.normal) = (position + lift, turn * vertex.normal);
            }
            moved.into()
        });
        layers.host = Some(host.moved(&posed, travel).into());
        layers
    }

    pub(super) fn in_season(mut self, season: Option<f32>) -> Self {
        self.planted = self.planted.map(|bed| bed.in_season(season).into());
        self.flowers = self.flowers.map(|flowers| {
            Arc::new(Flowers { bed: flowers.bed.in_season(season), ..Flowers::clone(&flowers) })
        });
        if let Some(vines) = &mut self.vines {
            Arc::make_mut(vines).bed = vines.bed.in_season(season);
        }
        self
    }
}
