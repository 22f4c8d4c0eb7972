//! What grew, in figures: the body of `rinpa info`, and of the web element's `info`.

use glam::Vec3;
use serde_json::{Value, json};

use crate::Layers;
use crate::host::{Host, Member};
use crate::math::random::join;
use crate::plant::{Bed, Listing};
use crate::pond::Kind;

impl Layers {
    pub fn report(&self) -> Value {
        let mut report =
            json!({"seed": self.keys.seed, "fingerprint": format!("{:08x}", self.fingerprint())});
        if let Some(host) = &self.host {
            report["host"] = member_report(host, &host.members[0]);
            if host.members.len() > 1 {
                report["hosts"] =
                    host.members[1..].iter().map(|member| member_report(host, member)).collect();
            }
        }
        if let Some(vines) = &self.vines {
            let (unreached, bed) = (&vines.wild.unreached, &vines.bed);
            let awake = || bed.plants.iter().map(|plant| bed.specimen(plant, &plant.sites[0]));
            report["vines"] = json!({
                "plants": self.keys.climbers(),
                "count": vines.count(),
                "leaves": awake().flat_map(|own| &own.leaves).map(Vec::len).sum::<usize>(),
                "flowers": awake().flat_map(|own| &own.florets).map(Vec::len).sum::<usize>(),
                "unreached": {"share": (f64::from(unreached.share) * 1e3).round() / 1e3, "parts": unreached.parts},
            });
        }
        if let Some(moss) = &self.moss {
            report["moss"] = json!({"triangles": moss.triangles.len()});
        }
        if let Some(flowers) = &self.flowers {
            report["flowers"] = json!({"count": flowers.bed.plants.len(), "species": flowers.bed.species.len(), "anchors": flowers.density.anchors.len()});
        }
        if let Some(meadow) = &self.meadow {
            report["meadow"] =
                json!({"blades": meadow.settings.blades, "blocks": meadow.layout.resident_blocks()});
        }
        if let Some(pond) = &self.pond {
            report["pond"] = json!({"koi": pond.koi.len(), "pads": pond.count(Kind::Pad), "lotuses": pond.count(Kind::Lotus), "stones": pond.stones.len()});
        }
        if let Some(scenery) = &self.ground.scenery {
            report["scenery"] = json!({"streams": scenery.streams.len(), "mounds": scenery.mounds.len(), "rocks": scenery.rock_count()});
        }
        let props: Vec<_> = (0..self.keys.props.len()).filter_map(|index| self.prop_report(index)).collect();
        if !props.is_empty() {
            report["props"] = props.into();
        }
        report
    }

    /// `None` for one that is off.
    fn prop_report(&self, index: usize) -> Option<Value> {
        let model = self.keys.props[index].model.to_string();
        if let Some(prop) = self.props.iter().find(|prop| prop.listed == index) {
            return Some(
                json!({"model": model, "count": prop.sites.len(), "triangles": prop.model.triangle_count()}),
            );
        }
        let bed = self.planted.as_ref()?;
        let species = bed.species.iter().position(|species| species.listing == Listing::Prop(index))?;
        let (count, specimen) = (
            bed.plants.iter().filter(|plant| plant.species == species).count(),
            &bed.species[species].specimens[0],
        );
        // At the least, each organ is a square.
        Some(
            json!({"model": model, "count": count, "organs": specimen.organ_count(), "triangles": 2 * specimen.organ_count()}),
        )
    }

    /// A hash of where everything grew, to the last bit.
    fn fingerprint(&self) -> u32 {
        let mut hash = 0;
        let mut add = |point: Vec3| hash = point.to_array().map(f32::to_bits).into_iter().fold(hash, join);
        let beds = self.flowers.iter().map(|flowers| &flowers.bed).chain(self.planted.as_deref());
        for (stem, specimen) in beds.flat_map(Bed::stems) {
            [stem.root, stem.tip, specimen.crown].into_iter().for_each(&mut add);
        }
        for (_, specimen) in self.vines.iter().flat_map(|vines| vines.bed.stems()) {
            specimen.segments.iter().for_each(|segment| add(segment.ends[1].position));
            specimen.leaves.iter().flatten().for_each(|leaf| add(leaf.at.position + leaf.at.direction));
            specimen.florets.iter().flatten().for_each(|floret| add(floret.at.position));
        }
        self.moss
            .iter()
            .flat_map(|moss| &moss.vertices)
            .for_each(|vertex| add(vertex.position * vertex.lushness));
        for prop in self.props.iter() {
            [prop.bounds.min, prop.bounds.max].into_iter().for_each(&mut add);
            prop.sites.iter().for_each(|site| add(site.position.as_vec3()));
        }
        if let Some(pond) = &self.pond {
            let floaters = pond.rafts.iter().flat_map(|raft| &raft.floaters);
            floaters.for_each(|floater| add(floater.home.extend(floater.radius)));
            pond.stones.iter().for_each(|stone| add(stone.place.extend(stone.radii.x)));
            pond.koi.iter().for_each(|koi| add(Vec3::new(koi.length, koi.girth, koi.speed)));
        }
        if let Some(scenery) = &self.ground.scenery {
            scenery.rocks.vertices.iter().for_each(|vertex| add(vertex.position));
            scenery.swirls.vertices.iter().for_each(|vertex| add(vertex.position));
        }
        join(hash, self.keys.seed)
    }
}

fn member_report(host: &Host, member: &Member) -> Value {
    let (kind, source) = match &member.settings.text {
        Some(text) => ("text", text.clone()),
        None => ("model", member.settings.model.to_string()),
    };
    json!({
        kind: source,
        "triangles": member.triangles,
        "up": member.up,
        "extent": member.file_extent.to_array().map(shortest),
        "size": member.bounds.extent().to_array().map(shortest),
        "materials": member.materials.len(),
        "textures": member.textures,
        "parts": host.part_names(member),
    })
}

/// Without the digits that widening to `f64` would add.
fn shortest(number: f32) -> f64 {
    crate::util::parse_float(&number.to_string())
}
