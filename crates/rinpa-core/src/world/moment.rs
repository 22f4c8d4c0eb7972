//! A world at one time: its keyframes applied, and its camera where they put it.

use std::sync::Arc;

use glam::DVec2;

use super::{Layers, World};
use crate::camera::Camera;
use crate::camera::framing::{Framing, Framings};
use crate::motion::timeline::Timeline;
use crate::motion::wind::Wind;
use crate::palette::Palette;
use crate::scene::{CameraSettings, Scene, WeatherSettings};

/// What keyframes decide at one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyed {
    /// It has no keyframes.
    pub scene: Scene,
    /// What [`Palette::of`] takes with that scene.
    pub palette_file: Option<Arc<Palette>>,
    /// What [`Wind::on_course`] takes with it.
    pub wind_course: Option<DVec2>,
}

impl World {
    /// The scene at a time in seconds, with the values that its keyframes give and no keyframes.
    pub fn scene_at(&self, time: f64) -> Scene {
        self.timeline.scene_at(&self.scene, time)
    }

    /// Unstable, as all of `low_level` is.
    pub fn keyed_at(&self, time: f64) -> Keyed {
        let (mut scene, mut palette_file) = (self.scene_at(time), self.palette_file.clone());
        if let Some(track) = self.timeline.track("look.palette") {
            let (names, share) = track.between(self.timeline.wrapped(time));
            let [earlier, later] = names.map(|name| {
                let name = name.as_str().unwrap_or_default();
                let read = self.palette_files.iter().find(|(own, _)| own == name).map(|(_, read)| &**read);
                Palette::built_in(name).or(read).unwrap_or(Palette::usual())
            });
            // With no palette of that name, the mixed one is taken.
            scene.look.palette.clear();
            palette_file = Some(earlier.mixed(later, share as f32).into());
        }
        Keyed { scene, palette_file, wind_course: self.timeline.wind_course(time) }
    }

    /// Keeps the growth at this, whatever keyframes give. Unstable, as all of `low_level` is.
    pub fn hold_growth(&mut self, growth: f32) {
        self.scene.growth = growth;
        Arc::make_mut(&mut self.timeline).hold("growth", growth.into());
    }

    pub fn has_keyed_camera(&self) -> bool {
        self.timeline.has_section("camera")
    }

    /// Where the scene's own camera is at a time in seconds, for a wide picture.
    pub fn camera_at(&self, time: f64) -> Camera {
        self.camera_for(time, 2.0)
    }

    /// The same for a picture of any width over height, which may be framed otherwise.
    pub fn camera_for(&self, time: f64, aspect: f32) -> Camera {
        if !self.has_keyed_camera() && !self.timeline.has_section("host") {
            return self.unkeyed_camera(time, aspect);
        }
        let keyed = self.scene_at(time);
        let framing = match time != 0.0 && self.has_keyed_camera() {
            true => self.framings.keyed(&self.scene, &keyed.camera, &self.layers, aspect),
            false => self.framings.suiting(aspect),
        };
        self.camera_with(&keyed, framing, time)
    }

    /// As keyframes frame it at time 0. It is quick enough for every step of the koi.
    pub(crate) fn unkeyed_camera(&self, time: f64, aspect: f32) -> Camera {
        self.camera_with(&self.scene, self.framings.suiting(aspect), time)
    }

    fn camera_with(&self, scene: &Scene, framing: Framing, time: f64) -> Camera {
        let settings = CameraSettings { velocity: scene.camera_velocity().into(), ..scene.camera.clone() };
        Camera::scripted(&settings, framing, &self.layers.ground, self.layers.looping, time)
    }

    /// The growth at a time, which is `unkeyed` unless keyframes give it.
    pub(crate) fn growth_at(&self, time: f64, unkeyed: f32) -> f32 {
        self.timeline.number_at("growth", time).unwrap_or(unkeyed)
    }

    pub(crate) fn season_at(&self, time: f64) -> Option<f32> {
        self.timeline.number_at("season", time).or(self.scene.season())
    }

    /// The growth of the flowers whose petals ring the pond.
    pub(crate) fn petal_growth(&self, time: f64) -> f32 {
        self.growth_at(time, self.scene.growth) * self.layers.field_vigor(self.season_at(time))
    }

    /// The garden as it stands at a time, for an exporter: the host posed where it has got to, and only the organs of
    /// the season. The hour is left only in where the sun stands, and there is no weather.
    pub fn frozen_at(&self, time: f64) -> Self {
        let Keyed { mut scene, palette_file, .. } = self.keyed_at(time);
        (scene.sun, scene.hour, scene.weather) = (scene.sun_at_hour(), None, WeatherSettings::default());
        let framings = Framings::new(&self.scene, &scene.camera, &self.layers);
        let layers: Layers = self.layers.posed(&scene, time).in_season(scene.season());
        let (wind, timeline) = (Wind::of(&scene), Timeline::default().into());
        Self { scene, wind, palette_file, layers, framings, timeline, palette_files: Vec::new() }
    }
}
