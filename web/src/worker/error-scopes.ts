// Catches a WebGPU device's errors. Safari has no `onuncapturederror`, so a rejected pipeline would only leave the canvas blank.

const FILTERS: readonly GPUErrorFilter[] = ["validation", "internal", "out-of-memory"];

export class ErrorScopes {
  readonly #device: GPUDevice;

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#open();
  }

  /** Fails if anything has since the last check. */
  async check(): Promise<void> {
    const popped = FILTERS.map(() => this.#device.popErrorScope());
    this.#open();
    const error = (await Promise.all(popped)).find(Boolean);
    if (error) throw new Error(`the GPU failed: ${error.message}`);
  }

  #open(): void {
    for (const filter of FILTERS) this.#device.pushErrorScope(filter);
  }
}
