//! The composer. It draws a picture first and then finds the garden that looks so.
//!
//! A [`Viewpoint`] frames the host from its telling side. One of a few [`scheme`]s, mirrored and jostled by the seed, gives
//! the lines of the tree, the water and the mounds in the picture, and a [`Stage`] carries them down onto the ground.

mod ground;
mod meander;
mod motif;
mod planting;
mod scheme;
mod stage;
mod viewpoint;

use glam::{DVec2, Vec2, Vec3Swizzles};

pub(crate) use self::motif::Motif;
pub(crate) use self::planting::most_placed;
use self::scheme::Sketch;
use self::stage::Stage;
pub(crate) use self::viewpoint::Viewpoint;
use crate::host::Host;
use crate::math::noise::Lattice;
use crate::math::random::{Purpose, Stream, seed_for};
use crate::pond::Shore;
use crate::scene::{CompositionSettings, MoundSettings, PondSettings, Scene};
use crate::scenery::Wanted;
use crate::{Bounds, smoothstep};

/// How lush a drift of the meadow is at its heart. It is tufts alone, and turf is painted only under more.
pub const DRIFT_LUSHNESS: f32 = 0.82;

/// A composition for one shape of picture.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    stage: Stage,
    sketch: Sketch,
    seed: u32,
    pub scenery: Wanted,
    /// The scene's pond, if that is arranged.
    pub pond: Option<PondSettings>,
    /// Frays the meadow's drifts.
    fray: Lattice,
}

impl Layout {
    /// `None` for a scene with no composition. `shore` is that of a pond which the scene has placed itself.
    #[inline(never)]
    pub fn new(
        keys: &Scene,
        settings: &CompositionSettings,
        host: Option<&Host>,
        shore: Option<&Shore>,
        aspect: f32,
    ) -> Self {
        let subject = Viewpoint::subject(keys, host);
        let view = Viewpoint::new(keys, settings, host, &subject, aspect);
        let stage = Stage::new(&view, &subject, host.is_some());
        let random = |id: u32| Stream::new(keys.seed, Purpose::Composition, id);
        let has_water = settings.streams > 0 || keys.pond.as_ref().is_some_and(PondSettings::is_arranged);
        let sketch =
            view.scheme.sketch(stage.aspect, stage.subject, [stage.has_host, has_water], &mut random(1));
        let fray = Lattice::new(
            DVec2::splat(f64::from(0.35 * stage.unit)),
            seed_for(keys.seed, Purpose::Composition, 2),
        );
        let mut layout =
            Self { stage, sketch, seed: keys.seed, scenery: Wanted::default(), pond: None, fray };
        let mounds = settings.mounds.unwrap_or(u32::from(layout.stage.has_host && !view.is_sign));
        layout.scenery.mounds = layout.mounds(mounds as usize, shore);
        // The pond's place is kept even while it is off, so that nothing else moves.
        let pond = keys.pond.as_ref().filter(|pond| pond.is_arranged()).map(|pond| {
            match settings.streams == 0 && pond.size == PondSettings::default().size {
                true => layout.lake(pond, &mut random(3)),
                false => layout.pool(pond, &mut random(3)),
            }
        });
        layout.scenery.streams = (0..settings.streams)
            .map(|index| {
                layout.stream(index as usize, pond.as_ref().filter(|_| index == 0), &mut random(5 + index))
            })
            .collect();
        layout.scenery.rocks = layout.rocks(settings.rocks as usize, pond.as_ref(), &mut random(4));
        layout.pond = pond.filter(|pond| pond.enabled);
        layout
    }

    pub fn origin(&self) -> DVec2 {
        self.stage.origin
    }

    /// In shares of the picture, across from the tree and under its boughs.
    pub fn empty_edge(&self) -> Vec2 {
        self.stage.shares(Vec2::new(1.0, 0.44))
    }

    /// The ground that it has a say over, relative to its origin.
    pub fn bounds(&self) -> Bounds {
        let corners = [[-0.5, -0.45], [1.5, -0.45], [-0.5, 1.7], [1.5, 1.7]].map(Vec2::from);
        corners
            .into_iter()
            .map(|corner| (self.stage.ground(corner) - self.origin()).as_vec2().extend(0.0).xzy())
            .collect()
    }

    /// How much of the meadow grows at a point: drifts in the picture, and all of it well outside.
    pub fn lushness(&self, point: DVec2) -> f32 {
        let (stage, fray) = (&self.stage, self.fray.sample(point));
        let place = stage.place(point, 0.0);
        let drift =
            |&[x, y, across, down]: &[f32; 4]| ((place - Vec2::new(x, y)) / Vec2::new(across, down)).length();
        let in_drift = smoothstep(
            1.1,
            0.55,
            self.sketch.meadows.iter().map(drift).fold(f32::MAX, f32::min) + 0.45 * fray,
        );
        // Along the first mound's crest, blades stand out against the bare ground.
        let on_crest = |mound: &MoundSettings| {
            let own = stage.on_mound(mound, point);
            let behind = (own.length() - 1.0) * mound.radius[1] / stage.unit;
            smoothstep(0.3, 0.55, -own.y) * smoothstep(-0.25, -0.12, behind) * smoothstep(0.3, 0.17, behind)
        };
        let on_crest = self.scenery.mounds.first().map_or(0.0, on_crest) * smoothstep(-0.75, -0.2, fray);
        let outside =
            crate::camera::window::Window::from([0.0, 0.0, 1.0, 1.25]).distance_to(stage.shares(place));
        let is_free = stage.may_stand(place, Vec2::new(0.1, 0.3)) || stage.is_backdrop(point);
        (DRIFT_LUSHNESS * in_drift.max(on_crest) * f32::from(is_free)).max(smoothstep(
            0.2,
            0.38,
            outside + 0.1 * fray,
        ))
    }
}
