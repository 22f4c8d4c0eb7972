// After linking a program, wgpu asks how that went and where its uniforms are, and any answer waits for the compiler. So it is
// told that all is well, and what it does with the answers is done later.

import { type BackgroundCompiler, overriding } from "./background-compiler.js";

export class WebGlCompiler implements BackgroundCompiler {
  readonly #gl: WebGL2RenderingContext;
  /** The browser's own methods. */
  readonly #own: WebGL2RenderingContext;
  /** For each program that has not been used yet, the calls that bind its uniforms. */
  readonly #pending = new Map<WebGLProgram, (() => void)[]>();
  /** By the object that wgpu holds in its place. */
  readonly #locations = new WeakMap<object, WebGLUniformLocation | null>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    const own: WebGL2RenderingContext = Object.getPrototypeOf(gl);
    this.#own = own;
    gl.useProgram = (program) => {
      if (program) this.#settle(program);
      own.useProgram.call(gl, program);
    };
    // The first instance of a draw is the one uniform that wgpu sets afterwards.
    gl.uniform1ui = (location, value) => own.uniform1ui.call(gl, this.#located(location), value);
  }

  during(work: () => void): void {
    const [gl, own, { useProgram: select }] = [this.#gl, this.#own, this.#gl];
    let [linked, later, blocks]: [WebGLProgram | undefined, (() => void)[], string[]] = [undefined, [], []];
    const standIns: Partial<WebGL2RenderingContext> = {
      getShaderParameter: () => true,
      getShaderInfoLog: () => "",
      getProgramParameter: () => true,
      getProgramInfoLog: () => "",
      linkProgram: (program) => {
        [linked, later, blocks] = [program, [], []];
        this.#pending.set(program, later);
        own.linkProgram.call(gl, program);
        gl.flush();
      },
      // The first call after linking is only to bind uniforms.
      useProgram: (program) => {
        if (program !== linked) select(program);
        linked = undefined;
      },
      getUniformBlockIndex: (_, name) => blocks.push(name) - 1,
      uniformBlockBinding: (program, block, binding) => {
        const name = blocks[block] ?? "";
        later.push(() => own.uniformBlockBinding.call(gl, program, own.getUniformBlockIndex.call(gl, program, name), binding));
      },
      getUniformLocation: (program, name) => {
        const standIn = {};
        later.push(() => this.#locations.set(standIn, own.getUniformLocation.call(gl, program, name)));
        return standIn;
      },
      uniform1i: (location, value) => void later.push(() => own.uniform1i.call(gl, this.#located(location), value)),
    };
    overriding(gl, standIns, work);
  }

  async finish(): Promise<void> {
    for (const program of this.#pending.keys()) this.#settle(program);
  }

  #settle(program: WebGLProgram): void {
    const [gl, own, later] = [this.#gl, this.#own, this.#pending.get(program)];
    if (!later) return;
    this.#pending.delete(program);
    if (!own.getProgramParameter.call(gl, program, gl.LINK_STATUS)) {
      throw new Error(`the GPU failed: ${own.getProgramInfoLog.call(gl, program)}`);
    }
    own.useProgram.call(gl, program);
    for (const call of later) call();
  }

  #located(location: WebGLUniformLocation | null): WebGLUniformLocation | null {
    const found = location && this.#locations.get(location);
    return found === undefined ? location : found;
  }
}
