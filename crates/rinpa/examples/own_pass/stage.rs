//! Stands for your program. It draws a ball with plain wgpu, and knows nothing of grass.

use rinpa::glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_mat4};
use rinpa::glam::{Mat4, Vec3};
use wgpu::TextureUsages as Usages;

pub const SIZE: [u32; 2] = [640, 360];
pub const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

const BALL: &str = "
    @group(0) @binding(0) var<uniform> clip_from_ball: mat4x4f;
    struct Point { @builtin(position) clip: vec4f, @location(0) normal: vec3f }
    @vertex fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) band: u32) -> Point {
        let at = vec2f(f32(corner / 2u), f32(band + corner % 2u)) * (6.2831853 / 64.0);
        let normal = vec3f(cos(at.x) * sin(at.y), cos(at.y), sin(at.x) * sin(at.y));
        return Point(clip_from_ball * vec4f(normal, 1.0), normal);
    }
    @fragment fn fragment(point: Point) -> @location(0) vec4f {
        return vec4f(vec3f(0.7, 0.09, 0.04) * select(0.55, 1.0, dot(point.normal, vec3f(-0.45, 0.75, 0.5)) > 0.3), 1.0);
    }";

/// The view and the projection, whose depth is reversed. `roll` is in radians.
pub fn camera(eye: Vec3, target: Vec3, roll: f32) -> [Mat4; 2] {
    let view = Mat4::from_rotation_z(roll) * look_at_mat4(eye, target, Vec3::Y);
    [view, perspective_infinite_reverse(0.7, SIZE[0] as f32 / SIZE[1] as f32, 0.1)]
}

/// A coarse ball of radius 1, which is enough for its shadow.
pub fn ball() -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let point = |index: u32| {
        let [round, down] = [index % 17, index / 17].map(|step| step as f32 * std::f32::consts::TAU / 16.0);
        [round.cos() * down.sin(), down.cos(), round.sin() * down.sin()]
    };
    let quads = (0..17 * 8).filter(|index| index % 17 < 16);
    let triangles = quads.flat_map(|at| [[at, at + 1, at + 17], [at + 1, at + 18, at + 17]]);
    ((0..17 * 9).map(point).collect(), triangles.collect())
}

pub struct Stage {
    device: wgpu::Device,
    queue: wgpu::Queue,
    picture: wgpu::TextureView,
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl Stage {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let attachment = |format, sample_count, usage| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: Usages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(BALL.into()),
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        let uniform = buffer(device, size_of::<Mat4>() as u64, wgpu::BufferUsages::UNIFORM);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }],
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            picture: attachment(COLOR, 1, Usages::COPY_SRC),
            samples: attachment(COLOR, SAMPLES, Usages::empty()),
            depth: attachment(DEPTH, SAMPLES, Usages::empty()),
            pipeline,
            uniform,
            group,
        }
    }

    pub fn place_ball(&self, clip_from_ball: Mat4) {
        self.queue.write_buffer(
            &self.uniform,
            0,
            clip_from_ball.to_cols_array().map(f32::to_le_bytes).as_flattened(),
        );
    }

    pub fn begin_and_draw<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.samples,
                depth_slice: None,
                resolve_target: Some(&self.picture),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..130, 0..32);
        pass
    }

    pub fn read_back(&self) -> Result<rinpa::Image, Box<dyn std::error::Error>> {
        let ([width, height], texture) = (SIZE, self.picture.texture());
        let buffer = &buffer(&self.device, (4 * width * height).into(), wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(rinpa::Image { width, height, rgba: buffer.get_mapped_range(..)?.to_vec() })
    }
}

fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}
