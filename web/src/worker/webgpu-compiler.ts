// Gives wgpu a stand-in for each pipeline, and compiles the real one asynchronously.

import { type BackgroundCompiler, overriding } from "./background-compiler.js";

type Pipeline = GPURenderPipeline & GPUComputePipeline;
type Descriptor = GPURenderPipelineDescriptor & GPUComputePipelineDescriptor;

export class WebGpuCompiler implements BackgroundCompiler {
  readonly #device: GPUDevice;
  /** By the object that wgpu holds in its place. */
  readonly #pipelines = new WeakMap<object, () => Pipeline>();
  readonly #pending: Promise<void>[] = [];

  constructor(device: GPUDevice) {
    this.#device = device;
    const pipelines = this.#pipelines;
    for (const { prototype } of [GPURenderPassEncoder, GPUComputePassEncoder]) {
      const { setPipeline } = prototype;
      prototype.setPipeline = function (this: unknown, pipeline: Pipeline): undefined {
        Reflect.apply(setPipeline, this, [pipelines.get(pipeline)?.() ?? pipeline]);
      };
    }
  }

  during(work: () => void): void {
    const standIns = {
      createRenderPipeline: (descriptor: Descriptor) => this.#begin("createRenderPipeline", descriptor),
      createComputePipeline: (descriptor: Descriptor) => this.#begin("createComputePipeline", descriptor),
    };
    overriding(this.#device, standIns, work);
  }

  async finish(): Promise<void> {
    await Promise.all(this.#pending.splice(0));
  }

  #begin(method: "createRenderPipeline" | "createComputePipeline", descriptor: Descriptor): object {
    const [device, standIn] = [this.#device, {}];
    let pipeline: unknown;
    this.#pipelines.set(standIn, () => {
      pipeline ??= GPUDevice.prototype[method].call(device, descriptor);
      return pipeline as Pipeline;
    });
    const compiling = device[`${method}Async`](descriptor).then((compiled) => {
      pipeline = compiled;
    });
    // `finish` reports a failure, and may be called much later.
    compiling.catch(() => {});
    this.#pending.push(compiling);
    // Otherwise the browser would not hear of it until the garden had grown.
    device.queue.submit([]);
    return standIn;
  }
}
