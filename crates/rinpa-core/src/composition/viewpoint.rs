//! Chooses the scheme, the side that the host is seen from, and its size and place in the picture.

use glam::{DVec3, Vec2, Vec3};

use super::scheme::{NARROWEST_WIDE, Template};
use crate::camera::framing::usual_elevation;
use crate::camera::placement::{Placement, SHAPES, seen_size, shape_of};
use crate::camera::subject::Subject;
use crate::camera::window::Window;
use crate::host::Host;
use crate::math::Rotation;
use crate::math::random::{Purpose, Stream};
use crate::scene::{CompositionSettings, Scene, Scheme};

/// It goes by no live key but `camera.azimuth`, so the camera can move without the garden following it.
pub(crate) struct Viewpoint {
    /// The azimuth and the elevation.
    pub angles: [f32; 2],
    pub placement: Placement,
    /// The part of the picture that the scheme is drawn in.
    pub(super) field: Window,
    pub(super) clear: Option<Window>,
    pub(super) is_mirrored: bool,
    pub(super) is_sign: bool,
    pub(super) scheme: &'static Template,
}

impl Viewpoint {
    /// The field of view that it composes for, in degrees. A long lens keeps far things as large as near ones.
    pub const LENS: f32 = 12.0;

    /// How far the camera may swing each way, in degrees, with nothing passing before the host.
    pub const SWING: f32 = 4.0;

    /// With no host, a box stands in for one, so that the picture has the same scale.
    pub fn subject(scene: &Scene, host: Option<&Host>) -> Subject {
        let turn = Rotation::facing(scene.camera.azimuth.unwrap_or(90.0), 0.0);
        let corner = |bits: u32| {
            let own = glam::uvec3(bits & 1, bits >> 1 & 1, bits >> 2).as_vec3();
            turn * (own * Vec3::new(1.8, 1.5, 0.8) - Vec3::new(0.9, 0.0, 0.4))
        };
        host.map_or_else(
            || Subject { origin: DVec3::ZERO, points: (0..8).map(corner).collect() },
            |host| Subject::of_host(host, scene),
        )
    }

    pub fn new(
        scene: &Scene,
        settings: &CompositionSettings,
        host: Option<&Host>,
        subject: &Subject,
        aspect: f32,
    ) -> Self {
        let (camera, aspect) = (&scene.camera, settings.aspect.map_or(aspect, |own| SHAPES[shape_of(own)]));
        let is_sign = host.is_some_and(|host| host.sign_span.is_some());
        let highest = host.map_or(90.0, |host| usual_elevation(Some(host), host.bounds.extent()) + 9.0);
        // Words are seen square on, so that their line is level.
        let azimuth = camera.azimuth.unwrap_or(host.filter(|_| !is_sign).map_or(90.0, |host| host.front));
        let angles = [azimuth, settings.elevation.min(highest)];
        let size = seen_size(&subject.points, Rotation::facing(angles[0], angles[1]));

        let (room, clear) = (Placement::room(camera, size, aspect), camera.keep_clear.map(Window::from));
        // A clear area that runs most of the way across leaves a smaller picture. Round any other, the picture carries on.
        let is_cut_off = clear
            .is_some_and(|clear| if room.size().y == 1.0 { clear.size().y } else { clear.size().x } > 0.62);
        let field = if is_cut_off { room } else { Window::WHOLE };
        let shape = aspect * field.size().x / field.size().y;

        // Seeds in a row take every scheme in turn, each way round.
        let turn = scene.seed.wrapping_mul(5) % 8;
        let scheme = settings
            .scheme
            .unwrap_or([Scheme::Arch, Scheme::Overhang, Scheme::Diagonal, Scheme::Shore][turn as usize / 2]);
        let scheme = Template::of(scheme, shape);
        let [x, foot] = scheme.host;
        let is_mirrored = match (camera.subject, clear.map(|clear| clear.middle().x - 0.5)) {
            // The tree stands on the far side from the words.
            (_, Some(aside)) if aside.abs() > 0.05 && !is_cut_off => aside < 0.0,
            (Some([given, _]), _) if (given - field.middle().x).abs() > 0.04 => {
                (given > field.middle().x) != (x > 0.5)
            }
            _ => turn % 2 == 1,
        };

        let tallness = crate::smoothstep(1.5, 0.6, shape);
        let most = Vec2::new(
            (if is_sign { 0.52 } else { 0.46 } + 0.3 * tallness) * shape.min(2.3),
            0.6 - 0.16 * tallness,
        );
        let by_area = 0.47 * (shape / SHAPES[6]).sqrt().clamp(0.5, 1.1).max(0.72 * shape.min(1.0).sqrt())
            / size.element_product().sqrt();
        let scale =
            (most / size).min_element().min(if is_sign { f32::MAX } else { by_area }) * settings.host_scale;
        let half = size * scale / Vec2::new(shape, 1.0) / 2.0;
        let jostle = Stream::new(scene.seed, Purpose::Composition, 0).in_disc() * 0.025;
        // Words stand near the middle, and a tall host lower, to leave room for boughs.
        let foot = if is_sign { foot.min(0.58 + half.y) } else { foot };
        // With no host, a headland reaches the bottom edge, or the water would spread under it.
        let foot = if host.is_none() && shape >= NARROWEST_WIDE { foot.max(0.87) } else { foot };
        let foot = foot.max((0.24 + 2.0 * half.y).min(0.92));
        // A low host is lifted a little, so that it does not sink to the bottom edge.
        let middle = Vec2::new(x, foot - half.y - 0.15 * (0.26 - half.y).max(0.0)) + jostle;
        let middle = if is_mirrored { middle.with_x(1.0 - middle.x) } else { middle };
        let wanted = Window::round(field.min + middle * field.size(), half * field.size());
        Self {
            angles,
            placement: Placement::near(wanted, room, camera, aspect),
            field,
            clear,
            is_mirrored,
            is_sign,
            scheme,
        }
    }
}
