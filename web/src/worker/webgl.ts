// The WebGL2 context that wgpu makes, if it makes one.

export class WebGlContext {
  #context: WebGL2RenderingContext | undefined;

  /** It overhears wgpu's call, since Firefox throws if a page's canvas is asked a second time. */
  constructor(canvas: OffscreenCanvas) {
    const getContext = canvas.getContext.bind(canvas);
    canvas.getContext = ((kind: OffscreenRenderingContextId, options?: unknown) => {
      if (kind !== "webgl2") return getContext(kind, options);
      this.#context ??= getContext(kind, options) ?? undefined;
      return this.#context ?? null;
    }) as typeof getContext;
  }

  get context(): WebGL2RenderingContext | undefined {
    return this.#context;
  }

  get isLost(): boolean {
    return this.#context?.isContextLost() === true;
  }

  /** Metal and Direct3D take a flat varying from a triangle's first vertex, and are slow to imitate the last. No shader minds which. */
  provokeFirst(): void {
    const extension = this.#context?.getExtension("WEBGL_provoking_vertex");
    extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  }
}
