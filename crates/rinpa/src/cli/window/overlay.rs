//! egui, over the picture: what it hears, and how it is drawn.

use std::time::Instant;

use egui::{ClippedPrimitive, Context, Order, Pos2, Rect, TextureId, Ui, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use glam::{UVec2, Vec2};
use winit::event::WindowEvent;
use winit::window::Window;

use super::screen::Screen;

pub struct Overlay {
    state: egui_winit::State,
    renderer: Renderer,
    meshes: Vec<ClippedPrimitive>,
    /// Textures that the last frame was the last to use.
    spent: Vec<TextureId>,
    /// What the panel leaves for the picture, in points.
    room: Rect,
    pointer: Option<Pos2>,
    pub repaint_at: Option<Instant>,
}

impl Overlay {
    pub fn new(screen: &Screen) -> Self {
        let (window, device) = (&*screen.window, &screen.gpu.device);
        let (scale, side) = (window.scale_factor() as f32, device.limits().max_texture_dimension_2d as usize);
        let context = Context::default();
        let mut state =
            egui_winit::State::new(context, ViewportId::ROOT, window, Some(scale), None, Some(side));
        state.egui_input_mut().focused = window.has_focus();
        let options = RendererOptions { dithering: false, ..Default::default() };
        Self {
            state,
            renderer: Renderer::new(device, screen.format(), options),
            meshes: Vec::new(),
            spent: Vec::new(),
            room: Rect::EVERYTHING,
            pointer: None,
            repaint_at: None,
        }
    }

    /// On a new device, with the same sections open.
    pub fn remade(&self, screen: &Screen) -> Self {
        let overlay = Self::new(screen);
        let data = self.context().data(Clone::clone);
        overlay.context().data_mut(|new| *new = data);
        overlay
    }

    /// Whether the pointer is on the panel or on one of its pop-ups.
    pub fn has_pointer(&self) -> bool {
        self.pointer.is_some_and(|point| {
            let layer = self.context().layer_id_at(point);
            !self.room.contains(point) || layer.is_some_and(|layer| layer.order != Order::Background)
        })
    }

    pub fn has_keyboard(&self) -> bool {
        self.context().egui_wants_keyboard_input() || self.context().any_popup_open()
    }

    /// Asks for a frame if the event may change how the panel looks.
    pub fn hear(&mut self, window: &Window, event: &WindowEvent) {
        let had_pointer = self.has_pointer() || self.context().egui_is_using_pointer();
        let matters = match event {
            WindowEvent::CursorMoved { position, .. } => {
                let pixel = Pos2::new(position.x as f32, position.y as f32);
                self.pointer = Some(pixel / self.context().pixels_per_point());
                self.has_pointer() || had_pointer
            }
            WindowEvent::CursorLeft { .. } => self.pointer.take().is_some() && had_pointer,
            WindowEvent::RedrawRequested | WindowEvent::CursorEntered { .. } => false,
            _ => true,
        };
        // Moves over a paused picture would pile up until the next frame.
        let events = &mut self.state.egui_input_mut().events;
        if !matters && matches!(event, WindowEvent::CursorMoved { .. }) {
            events.pop_if(|event| matches!(event, egui::Event::PointerMoved(_)));
        }
        if self.state.on_window_event(window, event).repaint && matters {
            window.request_redraw();
        }
    }

    /// `lay_out` returns the room that it leaves.
    pub fn run(&mut self, screen: &Screen, mut lay_out: impl FnMut(&mut Ui) -> Rect) {
        let (context, input) = (self.context().clone(), self.state.take_egui_input(&screen.window));
        let mut output = context.run_ui(input, |ui| self.room = lay_out(ui));
        let (set, free) = (std::mem::take(&mut output.textures_delta.set), &mut output.textures_delta.free);
        std::mem::replace(&mut self.spent, free.drain().collect())
            .iter()
            .for_each(|id| self.renderer.free_texture(id));
        for (id, changes) in set {
            for change in &changes {
                self.renderer.update_texture(&screen.gpu.device, &screen.gpu.queue, id, change);
            }
        }
        self.state.handle_platform_output(&screen.window, output.platform_output);
        self.meshes = context.tessellate(output.shapes, output.pixels_per_point);
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        self.repaint_at = delay.and_then(|delay| Instant::now().checked_add(delay));
    }

    /// The picture's size in pixels, from the window's top left corner.
    pub fn room(&self, window: UVec2) -> UVec2 {
        let corner = Vec2::new(self.room.max.x, self.room.max.y) * self.context().pixels_per_point();
        corner.round().as_uvec2().min(window).max(UVec2::ONE)
    }

    pub fn draw(&mut self, screen: &Screen, target: &wgpu::TextureView) {
        if self.meshes.is_empty() {
            return;
        }
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let shrink = size_in_pixels[0] as f32 / screen.size.x as f32;
        let descriptor =
            ScreenDescriptor { size_in_pixels, pixels_per_point: self.context().pixels_per_point() * shrink };
        let (device, queue) = (&screen.gpu.device, &screen.gpu.queue);
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &self.meshes, &descriptor);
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
        self.renderer.render(&mut pass.forget_lifetime(), &self.meshes, &descriptor);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }

    fn context(&self) -> &Context {
        self.state.egui_ctx()
    }
}
