//! Rules between keys, which a schema cannot state.

use super::{
    Area, CameraSettings, HostSettings, MAX_SEAL_CHARACTERS, MAX_TEXT_CHARACTERS, ModelSource, Region, Scene,
};
use crate::camera::window::{LEAST_ROOM, Window};
use crate::composition::most_placed;
use crate::meadow::MAX_CELLS_PER_SIDE;
use crate::pond::{Shore, is_simple};
use crate::props::MAX_PLANTS;

/// A broken rule, and the keys that it is about.
pub(super) struct Conflict {
    pub keys: Vec<String>,
    pub message: String,
}

pub(super) fn require(holds: bool, keys: &[&str], rule: &str) -> Result<(), Conflict> {
    let conflict = || Conflict {
        keys: keys.iter().map(|&key| key.to_owned()).collect(),
        message: format!("`{}` {rule}", keys[0]),
    };
    holds.then_some(()).ok_or_else(conflict)
}

fn ordered(key: &str, [first, second]: [f32; 2]) -> Result<(), Conflict> {
    require(first <= second, &[key], "must have the lesser number first")
}

fn has_area(key: &str, area: Option<Area>) -> Result<(), Conflict> {
    let holds = area.is_none_or(|Area { min, max }| max[0] - min[0] >= 0.01 && max[1] - min[1] >= 0.01);
    require(holds, &[key], "has a size of zero or less: `max` must exceed `min` in both x and z")
}

fn check_host(section: &str, host: &HostSettings, plays: bool) -> Result<(), Conflict> {
    let [play, clip, model, text, depth, size] =
        ["play", "clip", "model", "text", "depth", "size"].map(|key| format!("{section}.{key}"));
    if let Some(words) = &host.text {
        require(!words.trim().is_empty(), &[&text], "is blank: give it something to say")?;
        let rule = format!("is over the limit of {MAX_TEXT_CHARACTERS} characters");
        require(words.chars().count() <= MAX_TEXT_CHARACTERS, &[&text], &rule)?;
    }
    let can_pose = matches!(host.model, ModelSource::File(_)) && !host.is_extruded();
    let rule = "needs a model file: words, logos and the built-in models have no clips";
    require(can_pose || host.clip.as_ref().is_none_or(String::is_empty), &[&clip, &model, &text], rule)?;
    require(can_pose || !plays, &[&play, &model, &text], rule)?;
    let fits = !host.is_extruded() || host.depth.is_none_or(|depth| depth <= host.size);
    require(fits, &[&depth, &size], "must be at most `size`, which is the longest side")
}

fn check_regions(list: &str, regions: &[Region]) -> Result<(), Conflict> {
    for (index, region) in regions.iter().enumerate() {
        let Some(normal) = region.normal else { continue };
        let key = format!("{list}.{index}.normal");
        require(
            region.size.is_none(),
            &[&key],
            "makes a half-space and `size` a box: give only one of them",
        )?;
        require(
            glam::Vec3::from(normal).length() > 1e-6,
            &[&key],
            "must point somewhere, such as [0, 1, 0]",
        )?;
    }
    Ok(())
}

fn check_frame(camera: &CameraSettings) -> Result<(), Conflict> {
    let Some(clear @ [left, top, right, bottom]) = camera.keep_clear else { return Ok(()) };
    let rule = "is [left, top, right, bottom], so the first two must be less than the last two";
    require(left < right && top < bottom, &["camera.keep_clear"], rule)?;
    let rule = format!(
        "leaves no room for the garden: at least {LEAST_ROOM} of the picture must be left on one side of it"
    );
    require(Window::from(clear).beside().next().is_some(), &["camera.keep_clear"], &rule)?;
    let is_outside = |subject: [f32; 2]| Window::from(clear).distance_to(subject.into()) >= LEAST_ROOM / 2.0;
    let rule =
        format!("must be at least {} outside `camera.keep_clear`, to leave the host room", LEAST_ROOM / 2.0);
    require(camera.subject.is_none_or(is_outside), &["camera.subject", "camera.keep_clear"], &rule)
}

fn check_scenery(scene: &Scene) -> Result<(), Conflict> {
    for (index, stream) in scene.streams.iter().enumerate() {
        let [path, widths] = ["path", "widths"].map(|key| format!("streams.{index}.{key}"));
        let from_start = |point: &[f64; 2]| glam::DVec2::from(*point).distance(stream.path[0].into());
        let reach = stream.path.iter().map(from_start).fold(0.0, f64::max);
        require(reach >= 0.01, &[&path], "needs at least two different points, such as [[0, -4], [2, 3]]")?;
        require(reach <= 2000.0, &[&path], "must keep within 2000 m of its first point")?;
        require(
            stream.widths.iter().any(|&width| width > 0.0),
            &[&widths],
            "needs a width above 0, such as [1]",
        )?;
    }
    let letters = scene.mount.seal.as_deref().map_or(0, |seal| crate::seal::characters(seal).len());
    let rule = format!("has room for {MAX_SEAL_CHARACTERS} characters, such as \"AB\"");
    require(letters <= MAX_SEAL_CHARACTERS, &["mount.seal"], &rule)
}

pub(super) fn check_camera(camera: &CameraSettings) -> Result<(), Conflict> {
    require(camera.near < camera.far, &["camera.near", "camera.far"], "must be less than `camera.far`")?;
    let ends = camera.position.zip(camera.target);
    let apart = ends.is_none_or(|(eye, target)| glam::DVec3::from(eye).distance(target.into()) >= 0.001);
    require(apart, &["camera.position", "camera.target"], "must differ from `camera.target`")?;
    let turn = camera.orbit_period.abs();
    require(turn == 0.0 || turn >= 0.1, &["camera.orbit_period"], "must be 0, or at least 0.1 either way")
}

/// `values` are the scene's, with every default filled in.
pub(super) fn check(scene: &Scene, values: &serde_json::Value) -> Result<(), Conflict> {
    check_camera(&scene.camera)?;
    check_frame(&scene.camera)?;
    check_scenery(scene)?;
    require(scene.period == 0.0 || scene.period >= 0.1, &["period"], "must be 0, or at least 0.1")?;
    has_area("ground.bounds", scene.ground.bounds)?;
    has_area("ground.height_map.area", scene.ground.height_map.as_ref().map(|map| map.area))?;

    for (index, (section, host)) in scene.host_sections().filter(|(_, host)| host.enabled).enumerate() {
        check_host(&section, host, scene.ever_plays(&section, host))?;
        let velocity = format!("{section}.velocity");
        let travels = host.velocity != [0.0; 2] || scene.is_keyed(&velocity, |_| true);
        require(
            index == 0 || !travels,
            &[&velocity],
            "can be given only to the first host, which the others go with",
        )?;
    }
    if !scene.keyframes.is_empty() {
        super::keyframes::check(scene, values)?;
    }
    check_regions("bare", &scene.bare)?;
    check_regions("within", &scene.within)?;
    if let Some(vines) = scene.vines() {
        check_regions("vines.bare", &vines.bare)?;
        check_regions("vines.within", &vines.within)?;
        let life = &vines.life;
        ordered("vines.wrap", vines.wrap)?;
        for (key, range) in
            [("rest", life.rest), ("grow", life.grow), ("hold", life.hold), ("retract", life.retract)]
        {
            ordered(&format!("vines.life.{key}"), range)?;
        }
    }
    if let Some(meadow) = scene.meadow() {
        ordered("meadow.height", meadow.height)?;
        ordered("meadow.tone", meadow.tone)?;
        has_area("meadow.bounds", meadow.bounds)?;
        has_area("meadow.density_map.area", meadow.density_map.as_ref().map(|map| map.area))?;
        let keys = ["meadow.cell_size", "meadow.size", "meadow.bounds"];
        let side = match meadow.bounds {
            Some(Area { min, max }) => (max[0] - min[0]).max(max[1] - min[1]) as f32,
            None => meadow.size,
        };
        let few_enough = side / meadow.cell_size <= MAX_CELLS_PER_SIDE as f32;
        require(few_enough, &keys, &format!("must be at least 1/{MAX_CELLS_PER_SIDE} of the meadow's side"))?;
        let can_follow = meadow.bounds.is_some() || meadow.cell_size * 2.0 <= meadow.size;
        require(can_follow, &keys, "must be at most half of `meadow.size`")?;
    }
    if let Some(flowers) = scene.flowers() {
        let life = &flowers.life;
        let ranges = [
            ("height", flowers.height),
            ("thickness", flowers.thickness),
            ("head_size", flowers.head_size),
            ("lean", flowers.lean),
            ("nod", flowers.nod),
            ("hop", flowers.hop),
            ("life.delay", life.delay),
            ("life.grow", life.grow),
            ("life.keep", life.keep),
            ("life.die", life.die),
        ];
        for (key, range) in ranges {
            ordered(&format!("flowers.{key}"), range)?;
        }
        for (index, _) in flowers.anchors.iter().enumerate().filter(|(_, anchor)| anchor.part.is_some()) {
            require(
                scene.hosts().next().is_some(),
                &[&format!("flowers.anchors.{index}.part")],
                "needs a host",
            )?;
        }
        let can_grow = flowers.species.iter().any(|species| species.weight > 0.0);
        require(can_grow, &["flowers.species"], "needs one with a weight above 0")?;
    }
    if let Some(pond) = scene.pond() {
        let ranges = [
            ("koi_length", pond.koi_length),
            ("koi_speed", pond.koi_speed),
            ("koi_turn", pond.koi_turn),
            ("koi_depth", pond.koi_depth),
            ("pad_radius", pond.pad_radius),
            ("lotus_radius", pond.lotus_radius),
            ("raft_ring", pond.raft_ring),
        ];
        for (key, range) in ranges {
            ordered(&format!("pond.{key}"), range)?;
        }
        if pond.outline.is_empty() {
            let can_turn = pond.koi == 0 || pond.size[0].min(pond.size[1]) >= 3.0 * pond.koi_length[1];
            let rule = "must be at least 3 times the longest koi each way, so that it can turn";
            require(can_turn, &["pond.size", "pond.koi_length"], rule)?;
        } else {
            let rule = "must go once round some water, with at least 3 points and no side crossing another";
            require(is_simple(&pond.outline), &["pond.outline"], rule)?;
            let can_turn = pond.koi == 0 || Shore::new(pond, scene.seed).widest >= pond.koi_length[1];
            let rule = "must somewhere be twice as wide as the longest koi, so that it can turn";
            require(can_turn, &["pond.outline", "pond.koi_length"], rule)?;
        }
        for (key, count) in
            [("starts", pond.starts.len()), ("treats", pond.treats.len()), ("pointer", pond.pointer.len())]
        {
            let rule = "cannot be used with a `period`, in which koi swim closed paths";
            require(count == 0 || scene.period == 0.0, &[&format!("pond.{key}"), "period"], rule)?;
        }
        let has_composer = !pond.is_arranged() || scene.composition.is_some();
        require(has_composer, &["pond.arranged"], "needs a `[composition]` to place it")?;
        let can_breed = pond.varieties_or_built_in().iter().any(|variety| variety.weight > 0.0);
        require(can_breed, &["pond.varieties"], "needs one with a weight above 0")?;
    }
    let mut plants = 0;
    for (index, prop) in scene.props.iter().enumerate().filter(|(_, prop)| prop.enabled) {
        if let Some(place) = prop.arranged_as() {
            let [key, count] = ["place", "count"].map(|key| format!("props.{index}.{key}"));
            require(scene.composition.is_some(), &[&key], "needs a `[composition]` to place it")?;
            let rule = format!("is over the limit of {} for its `place`", most_placed(place));
            require(prop.count <= most_placed(place), &[&count, &key], &rule)?;
        }
        let placed = prop.count == 1 || prop.scatter.is_some() || prop.arranged_as().is_some();
        require(placed, &[&format!("props.{index}.count")], "above 1 needs `scatter`, such as [5, 30]")?;
        ordered(&format!("props.{index}.scatter"), prop.scatter.unwrap_or_default())?;
        let [lean, reach, count] = ["lean", "reach", "count"].map(|key| format!("props.{index}.{key}"));
        let (is_plant, rule) = (prop.model.plant().is_some(), "needs a plant as `model`, such as \"cherry\"");
        require(is_plant || prop.lean.is_none(), &[&lean], rule)?;
        require(is_plant || prop.reach.is_none(), &[&reach], rule)?;
        require(prop.scatter.is_none() || prop.reach.is_none(), &[&reach], "cannot be used with `scatter`")?;
        plants += if is_plant { prop.count } else { 0 };
        require(
            plants <= MAX_PLANTS,
            &[&count],
            &format!("takes the props over the limit of {MAX_PLANTS} plants"),
        )?;
    }
    Ok(())
}
