/** Where a fault lies: in getting a file, in the scene, in a model, or in the visitor's machine. */
export type ErrorKind = "fetch" | "scene" | "model" | "gpu";

/** Why a garden cannot be shown. Its message may quote a file, so show it as text. */
export class RinpaError extends Error {
  override readonly name = "RinpaError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }

  /** Keeps the kind of an error that already has one. */
  static from(cause: unknown, kind: ErrorKind, subject?: string): RinpaError {
    // By name, since each of a worker's two scripts has its own copy of this class.
    if (cause instanceof Error && cause.name === "RinpaError") return cause as RinpaError;
    // A panic reports itself first, so what is left to stop a module short is a failed allocation.
    const said = cause instanceof WebAssembly.RuntimeError ? "it needs more memory than a page may have" : cause;
    const message = withoutDebugText(said instanceof Error ? said.message : String(said));
    return new RinpaError(kind, subject ? `${subject}: ${message}` : message);
  }
}

export function blame<Value>(kind: ErrorKind, attempt: () => Value): Value {
  try {
    return attempt();
  } catch (cause) {
    throw RinpaError.from(cause, kind);
  }
}

/** wgpu quotes a browser's error as Rust would debug it, with its stack. */
function withoutDebugText(message: string): string {
  return message.replace(/called `\w+::\w+\(\)` on an? `\w+` value: /, "").replace(/JsValue\((?:\w*Error: )?(.*?)(\n[\s\S]*)?\)/, "$1");
}
