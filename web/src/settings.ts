// The `settings` attribute: `KEY=VALUE` entries as on the command line, parted by semicolons.

export type SceneValue = string | number | boolean | SceneValue[] | { [key: string]: SceneValue };

export type Settings = string | Record<string, SceneValue>;

export function settingsText(settings: Settings | null | undefined): string {
  if (typeof settings === "string") return settings;
  return Object.entries(settings ?? {}).reduce((text, [key, value]) => withSetting(text, key, value), "");
}

export function entriesOf(settings: string): string[] {
  const entries = settings.match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|[^;\n])+/g) ?? [];
  return entries.map((entry) => entry.trim()).filter((entry) => entry !== "");
}

/** Replaces a key's entry, or removes it if there is no value. */
export function withSetting(settings: string, key: string, value: SceneValue | null | undefined): string {
  const others = entriesOf(settings).filter((entry) => entry.split("=")[0]?.trim() !== key);
  return (value == null ? others : [...others, `${key}=${toToml(value)}`]).join("; ");
}

export function toToml(value: SceneValue): string {
  // JSON's escapes are TOML's too, but it leaves the delete character bare.
  if (typeof value === "string") return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  if (Array.isArray(value)) return `[${value.map(toToml).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  const bare = (key: string): string => (/^[\w.-]+$/.test(key) ? key : JSON.stringify(key));
  const fields = Object.entries(value).map(([key, inner]) => `${bare(key)} = ${toToml(inner)}`);
  return `{ ${fields.join(", ")} }`;
}

export function valueAt(scene: SceneValue | undefined, key: string): SceneValue | undefined {
  const step = (outer: SceneValue | undefined, name: string): SceneValue | undefined =>
    outer && typeof outer === "object" && Object.hasOwn(outer, name) ? Reflect.get(outer, name) : undefined;
  return key.split(".").reduce(step, scene) ?? undefined;
}
