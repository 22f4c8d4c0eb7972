//! Passes that write every sample of their target, and so need not clear it.

/// An attachment that is not cleared first, which would write most of its samples twice.
pub(crate) fn overwritten<'a>(
    picture: &'a wgpu::TextureView,
    multisampled: Option<&'a wgpu::TextureView>,
) -> wgpu::RenderPassColorAttachment<'a> {
    // SAFETY: each pass covers its whole target with an opaque triangle before it blends or stores.
    #[expect(unsafe_code)]
    let load = wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() });
    let store = if multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment {
        view: multisampled.unwrap_or(picture),
        depth_slice: None,
        resolve_target: multisampled.map(|_| picture),
        ops: wgpu::Operations { load, store },
    }
}

/// A pass of one triangle that covers its target.
pub(crate) fn overwrite_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    bind: impl FnOnce(&mut wgpu::RenderPass),
) {
    let color_attachments = &[Some(overwritten(target, None))];
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        timestamp_writes,
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    bind(&mut pass);
    pass.draw(0..3, 0..1);
}
