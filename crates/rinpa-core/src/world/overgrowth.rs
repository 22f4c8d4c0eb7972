//! Grows the layers that lie on the hosts, keeping as much of an earlier world's as it can, so that an edit is quick.

use std::convert::Infallible;
use std::sync::Arc;

use super::{GrowError, Layers};
use crate::ground::Ground;
use crate::host::Host;
use crate::moss::Moss;
use crate::plant::Nursery;
use crate::regions::Regions;
use crate::scene::{Scene, VineSettings};
use crate::vines::graph::Scaffold;
use crate::vines::{Plot, Vines};

#[derive(Default)]
pub(super) struct Overgrowth {
    pub scaffold: Option<Arc<Scaffold>>,
    pub vines: Option<Arc<Vines>>,
    pub moss: Option<Arc<Moss>>,
}

impl Overgrowth {
    /// `scaffold` is one of the same host. `earlier` has the same seed, ground and regions too.
    pub fn grow(
        scene: &Scene,
        ground: &Ground,
        host: Option<&Host>,
        nursery: &Nursery,
        scaffold: Option<&Arc<Scaffold>>,
        earlier: Option<&Layers>,
    ) -> Result<Self, GrowError<Infallible>> {
        let Some(host) = host.filter(|_| scene.vines().is_some() || scene.moss().is_some()) else {
            return Ok(Self::default());
        };
        let bridge = scene.vines().and_then(|vines| vines.bridge);
        let (scaffold, earlier) = match scaffold.filter(|old| old.bridge == bridge) {
            Some(old) => (Arc::clone(old), earlier),
            None => (Scaffold::new(host, bridge)?.into(), None),
        };
        let climb = |settings: &VineSettings| {
            let old = earlier.and_then(|old| old.keys.vines().zip(old.vines.as_ref()));
            let unpainted =
                |settings: &VineSettings| VineSettings { strokes: Vec::new(), ..settings.clone() };
            let old = old.filter(|(old, _)| unpainted(old) == unpainted(settings));
            if let Some((_, vines)) = old.filter(|(old, _)| old.strokes == settings.strokes) {
                return Ok(Arc::clone(vines));
            }
            let alike = |old: &VineSettings| {
                old.strokes.iter().zip(&settings.strokes).take_while(|(a, b)| a == b).count()
            };
            let regions = &Regions::new(scene, Some(settings), host.position);
            let plot = Plot { scene, settings, ground, host, scaffold: &scaffold, regions };
            Vines::grow(plot, nursery, old.map(|(old, vines)| (&**vines, alike(old)))).map(Arc::new)
        };
        let spread = || match earlier.filter(|old| old.keys.moss() == scene.moss()) {
            Some(old) => old.moss.clone(),
            None => scene.moss().map(|settings| {
                Moss::grow(settings, scene.seed, host, &scaffold, &Regions::new(scene, None, host.position))
                    .into()
            }),
        };
        let (moss, vines) = crate::util::parallel::join(spread, || scene.vines().map(climb).transpose());
        Ok(Self { vines: vines?, moss, scaffold: Some(scaffold) })
    }
}
