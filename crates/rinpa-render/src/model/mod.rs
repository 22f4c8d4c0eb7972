//! The host and the props: triangle models, each drawn at one or more sites.

mod instances;
pub(crate) mod mesh;
mod outline;
pub(crate) mod posing;
mod set;
pub(crate) mod surface;
mod texture;
pub(crate) mod viewpoint;

use std::sync::Arc;

use rinpa_core::Layers;
use rinpa_core::host::hull::Hull;
use rinpa_core::palette::ModelPaint;
use rinpa_core::props::Site;
use rinpa_core::util::is_same;

use self::instances::Instances;
use self::mesh::GpuMesh;
use self::outline::Outline;
use self::set::ModelSet;
use crate::gpu::{Gpu, Pass};
use crate::layer::{Layer, Phase};
use crate::shadow::{HOST_MAP, PROP_MAPS};
use crate::shared::uniforms::Globals;
use crate::view::View;
use crate::{RenderError, Stats, Target};

pub(crate) struct HostLayer {
    models: ModelSet,
    outline: Outline,
}

impl Layer for HostLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        let Some(host) = &layers.host else { return Ok(None) };
        let models = || {
            let mut models = ModelSet::new(gpu, &[HOST_MAP]);
            let instances = Instances::new(gpu, &[Site::at(host.position)], None, |_, _| host.bounds)?;
            models.add(gpu, GpuMesh::new(gpu, &host.model, &host.members)?.into(), instances, target);
            Ok(models)
        };
        let (models, outline) = gpu.join(models, || Outline::new(gpu, Hull::new(&host.model), target))?;
        Ok(Some(Self { models, outline }))
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.host, &other.host)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, globals: &mut Globals) {
        let host = view.layers.host.as_ref().filter(|_| view.scene.look.outline.width > 0.0);
        let pixel = host.map(|host| view.distance_to(host.bounds, globals.host_position) / view.focal);
        self.outline.prepare(gpu, pixel, view.detail);
        self.models.prepare(gpu, view, Some(view.host), &|_, member| {
            view.scene
                .hosts()
                .nth(member)
                .map_or(ModelPaint::UNCHANGED, |host| ModelPaint::of_host(host, &view.palette))
        });
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        self.models.draw(phase, pass);
        if phase == Phase::Solid {
            self.outline.draw(pass);
        }
    }

    fn add_stats(&self, stats: &mut Stats) {
        stats.gpu_bytes += self.models.bytes() + self.outline.levels.bytes();
    }
}

pub(crate) struct PropLayer(ModelSet);

impl Layer for PropLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        if layers.props.is_empty() {
            return Ok(None);
        }
        let (mut models, mut meshes) = (ModelSet::new(gpu, &PROP_MAPS), Vec::<Arc<GpuMesh>>::new());
        for (index, prop) in layers.props.iter().enumerate() {
            // Props that name one file share it.
            let mesh =
                match layers.props[..index].iter().position(|other| Arc::ptr_eq(&other.model, &prop.model)) {
                    Some(earlier) => Arc::clone(&meshes[earlier]),
                    None => GpuMesh::new(gpu, &prop.model, &[])?.into(),
                };
            let motion = Some([prop.bend, prop.flutter]);
            let instances = Instances::new(gpu, &prop.sites, motion, |site, push| prop.reach(site, push))?;
            models.add(gpu, Arc::clone(&mesh), instances, target);
            meshes.push(mesh);
        }
        Ok(Some(Self(models)))
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        Arc::ptr_eq(&one.props, &other.props)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        self.0.prepare(gpu, view, None, &|index, _| view.layers.props[index].paint(view.scene));
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        self.0.draw(phase, pass)
    }

    fn add_stats(&self, stats: &mut Stats) {
        stats.gpu_bytes += self.0.bytes();
    }
}
