//! Slips of paper laid over the picture.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Painter, Pos2, RawInput, Rect, Vec2};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};

use super::screen::Screen;

const PAPER: Color32 = Color32::from_rgb(0xed, 0xe4, 0xd3);
const INK: Color32 = Color32::from_rgb(0x2a, 0x18, 0x1c);
const VERMILION: Color32 = Color32::from_rgb(0xb5, 0x3a, 0x26);
const MARGIN: f32 = 12.0;
const PADDING: Vec2 = Vec2::new(12.0, 8.0);

/// What to show in one frame.
pub struct Slips<'a> {
    pub error: Option<&'a str>,
    pub timings: Option<&'a str>,
    /// With its opacity.
    pub notice: Option<(&'a str, f32)>,
}

pub struct Overlay {
    context: egui::Context,
    renderer: Renderer,
}

impl Overlay {
    pub fn new(screen: &Screen) -> Self {
        let device = &screen.gpu.device;
        let options = RendererOptions { dithering: false, ..Default::default() };
        let context = egui::Context::default();
        // Text is rasterised differently for dark on light.
        context.set_theme(egui::Theme::Light);
        Self { context, renderer: Renderer::new(device, screen.format(), options) }
    }

    pub fn draw(&mut self, screen: &Screen, target: &wgpu::TextureView, slips: &Slips) {
        if slips.error.is_none() && slips.timings.is_none() && slips.notice.is_none() {
            return;
        }
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let scale = screen.window.scale_factor() as f32;
        let area =
            Rect::from_min_size(Pos2::ZERO, Vec2::from(size_in_pixels.map(|side| side as f32)) / scale);
        // The slips take no input, so egui is told of nothing but the target.
        let mut input = RawInput { screen_rect: Some(area), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, |ui| lay_out(ui.painter(), area.shrink(MARGIN), slips));
        let meshes = self.context.tessellate(output.shapes, output.pixels_per_point);
        let descriptor = ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };

        let (device, queue) = (&screen.gpu.device, &screen.gpu.queue);
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.renderer.update_texture(device, queue, id, change));
        }
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &descriptor);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("overlay"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &descriptor);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }
}

fn lay_out(painter: &Painter, room: Rect, slips: &Slips) {
    let text = |text: &str, font| {
        LayoutJob::simple(text.into(), font, INK, (room.width() - 2.0 * PADDING.x).max(1.0))
    };
    if let Some(timings) = slips.timings {
        slip(painter, room, Align2::RIGHT_TOP, text(timings, FontId::monospace(11.0)));
    }
    if let Some((notice, opacity)) = slips.notice {
        let mut painter = painter.clone();
        painter.multiply_opacity(opacity);
        let centred = LayoutJob { halign: Align::Center, ..text(notice, FontId::proportional(13.0)) };
        slip(&painter, room, Align2::CENTER_BOTTOM, centred);
    }
    if let Some(error) = slips.error {
        let paper = slip(painter, room, Align2::LEFT_TOP, text(error, FontId::monospace(12.0)));
        painter.rect_filled(paper.with_max_x(paper.left() + 3.0), 0.0, VERMILION);
    }
}

fn slip(painter: &Painter, room: Rect, corner: Align2, text: LayoutJob) -> Rect {
    let galley = painter.layout_job(text);
    let paper = corner.align_size_within_rect(galley.size() + 2.0 * PADDING, room);
    // The edge sets it off from a sky of the same paper.
    let edge = (1.0, INK.gamma_multiply(0.3));
    painter.rect(paper, 2.0, PAPER, edge, egui::StrokeKind::Inside);
    painter.galley(paper.min + PADDING - galley.rect.min.to_vec2(), galley, INK);
    paper
}
