// wgpu waits for each pipeline before it asks for the next, and a garden has forty. A browser can compile them side by side
// while the garden grows, so a compiler for each back end stands between the two.

export interface BackgroundCompiler {
  /** Pipelines that `work` makes are compiled in the background. One that is used too soon is waited for. */
  during(work: () => void): void;
  /** Settles once all have been compiled, and fails if one could not be. */
  finish(): Promise<void>;
}

/** Gives an object other methods while `work` runs. */
export function overriding(object: object, methods: object, work: () => void): void {
  const own = { ...object };
  Object.assign(object, methods);
  try {
    work();
  } finally {
    for (const name of Object.keys(methods)) Reflect.deleteProperty(object, name);
    Object.assign(object, own);
  }
}
