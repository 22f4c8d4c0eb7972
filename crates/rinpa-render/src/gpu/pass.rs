//! Ways to begin a pass.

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

/// A pass for one triangle that covers its target.
pub(crate) fn overwrite_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> wgpu::RenderPass<'a> {
    let color_attachments = &[Some(overwritten(target, None))];
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        timestamp_writes,
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass
}

/// Clears depth to the far plane, and does not keep it.
pub(crate) fn passing_depth(view: &wgpu::TextureView) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

/// A pass over a target that starts transparent.
pub(crate) fn cleared_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    depth: Option<&wgpu::TextureView>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> wgpu::RenderPass<'a> {
    let color = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        depth_stencil_attachment: depth.map(passing_depth),
        timestamp_writes,
        ..Default::default()
    })
}
