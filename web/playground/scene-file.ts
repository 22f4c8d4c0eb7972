// A design as a scene file, and back.

import type { SceneValue } from "rinpa";
import { parse, stringify } from "smol-toml";
import { type Design, isKey } from "./design.js";
import { messageOf } from "./format.js";
import { NO_PRESET, PRESETS } from "./presets.js";

type Table = { [key: string]: SceneValue };

const VERSION = 1;
/** As `MAX_SCENE_BYTES` in `rinpa-core`. */
const MOST_BYTES = 2 ** 20;

/** `grown` gives a key of the garden that the design has grown. */
export function sceneFileOf(design: Design, grown: (key: string) => SceneValue | undefined): string {
  const scene: Table = { version: VERSION, ...(design.preset.name && { extends: design.preset.name }) };
  if (design.model) scene.host = { model: design.model };
  for (const [key, value] of design.changes) {
    // A file's list replaces the preset's, so one that is changed in part is written whole.
    const list = /^(.*?)\.\d+\./.exec(key)?.[1];
    const steps = (list ?? key).split(".");
    const name = steps.pop() ?? "";
    const table = steps.reduce((outer, step) => {
      outer[step] = { ...(Object.hasOwn(outer, step) ? (outer[step] as Table) : {}) };
      return outer[step] as Table;
    }, scene);
    table[name] = list ? JSON.parse(JSON.stringify(grown(list), (_, inner) => inner ?? undefined)) : value;
  }
  return stringify(scene);
}

/** The scene among some files is the TOML file that no other names. */
export async function sceneAmong(files: readonly File[]): Promise<Pick<Design, "preset" | "changes"> | undefined> {
  const tomls = files.filter(({ name }) => /\.toml$/i.test(name));
  const texts = await Promise.all(tomls.map(textOf));
  const index = tomls.findIndex(({ name }, own) => texts.every((text, other) => other === own || !text.includes(name)));
  try {
    return index < 0 ? undefined : read(texts[index] ?? "");
  } catch (cause) {
    throw new Error(`${tomls[index]?.name}: ${messageOf(cause)}`);
  }
}

function read(text: string): Pick<Design, "preset" | "changes"> {
  const { version = VERSION, extends: base, ...keys } = parse(text) as Table;
  if (version !== VERSION) throw new Error(`it is of version ${version}, and this page reads version ${VERSION}`);
  const preset = base === undefined ? NO_PRESET : PRESETS.find(({ name }) => name === String(base).toLowerCase());
  if (!preset) throw new Error(`there is no preset "${base}"`);
  const changes = new Map(flattened(keys, ""));
  const odd = [...changes.keys()].find((key) => !isKey(key));
  if (odd) throw new Error(`unknown key \`${odd}\``);
  return { preset, changes };
}

/** An empty section is kept, since it turns its layer on. */
function flattened(table: Table, prefix: string): [string, SceneValue][] {
  return Object.entries(table).flatMap(([key, value]) =>
    typeof value === "object" && !Array.isArray(value) && Object.keys(value).length > 0
      ? flattened(value, `${prefix}${key}.`)
      : [[prefix + key, value]],
  );
}

/** Unlike `Blob.text`, this follows a byte order mark. */
function textOf(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over the limit of 1 MiB`);
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
  });
}
