// Figures and names, as the page writes them.

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

export function counted(value: number, one: string, many: string = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function milliseconds(value: number | null | undefined, decimals: number = 1): string {
  return value == null ? "–" : value.toFixed(value < 100 ? decimals : 0);
}

export function backendName(backend: string): string {
  return backend === "webgpu" ? "WebGPU" : "WebGL2";
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
