// The colours, the plants, the season, the hour, the weather and the frame.

import type { SceneValue } from "rinpa";
import { Choice } from "../controls/choice.js";
import { Menu } from "../controls/menu.js";
import { hasOwnHost } from "../design.js";
import { byId } from "../dom.js";
import type { Editor } from "../editor.js";
import { capitalised } from "../format.js";
import { CLIMBERS, FLOWERS, PALETTES, TREES } from "../presets.js";

/** Each name, and the keys that it sets. */
type Options = Record<string, Record<string, SceneValue>>;

const each = (key: string, values: Record<string, SceneValue>): Options =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { [key]: value }]));

const MENUS: Record<string, Options> = {
  Season: each("season", { spring: "spring", summer: "summer", autumn: "autumn", winter: "winter", now: "now" }),
  Hour: each("hour", { dawn: 6, day: 12, dusk: 18.3, night: 23, now: "now" }),
  Weather: {
    clear: { "weather.rain": 0, "weather.snow": 0 },
    rain: { "weather.rain": 0.7, "weather.snow": 0 },
    snow: { "weather.rain": 0, "weather.snow": 0.8 },
  },
};
const PLACES: Options = each("camera.subject", { left: [0.3, 0.58], middle: [0.5, 0.58], right: [0.7, 0.58] });
const SHAPES: Record<string, number | undefined> = { Window: undefined, "16:9": 16 / 9, "1:1": 1, "9:16": 9 / 16, "3:1": 3, A5: 148 / 210 };

export function startPaintPanel(editor: Editor): void {
  startColors(editor);
  const climbers = menuOf("Climber", each("vines.plant", Object.fromEntries(CLIMBERS.map((name) => [name, name]))), editor);
  byId("plants").append(propMenu("Tree", TREES, ["bough"], editor), propMenu("Flower", FLOWERS, ["drifts", "bank", "foot", "beside"], editor), climbers);
  byId("calendar").append(...Object.entries(MENUS).map(([label, options]) => menuOf(label, options, editor)));

  const shapes = new Choice("Frame", Object.keys(SHAPES), String, (name) => editor.change({ shape: SHAPES[name] }));
  const places = menuOf("Subject", PLACES, editor);
  byId("frame").append(shapes.element, places);
  editor.watch(() => {
    const { design, garden } = editor;
    shapes.show(Object.keys(SHAPES).find((name) => SHAPES[name] === design.shape));
    garden.classList.toggle("framed", design.shape !== undefined);
    garden.style.setProperty("--shape", String(design.shape ?? ""));
    climbers.hidden = places.hidden = !garden.info?.host && !hasOwnHost(design);
  });
}

function startColors(editor: Editor): void {
  const choose = (name: string): void => editor.set({ "look.palette": name, "look.colors": undefined });
  const palettes = new Choice("Palette", PALETTES, capitalised, choose);
  byId("palettes").append(palettes.element);
  const wells = [...byId("brand").querySelectorAll("input")];
  byId("brand").addEventListener("input", () => editor.set({ "look.colors": wells.map((well) => well.value) }));
  editor.watch(() => {
    const colors = editor.design.changes.get("look.colors");
    palettes.show(colors ? undefined : String(editor.value("look.palette")));
    for (const [index, well] of wells.entries()) if (Array.isArray(colors)) well.value = String(colors[index]);
  });
}

function menuOf(label: string, options: Options, editor: Editor): HTMLElement {
  const keys = Object.keys(Object.values(options)[0] ?? {});
  const menu = new Menu(label, Object.keys(options), (name) => (name ? editor.set(options[name] ?? {}) : editor.reset(keys)));
  editor.watch(() => {
    const isChanged = keys.some((key) => editor.design.changes.has(key));
    const isSet = (name: string): boolean => keys.every((key) => String(editor.value(key)) === String(options[name]?.[key]));
    menu.show(Object.keys(options).find((name) => isChanged && isSet(name)));
  });
  return menu.element;
}

/** For the first of the preset's props that the composer puts in one of these places. */
function propMenu(label: string, plants: readonly string[], places: readonly string[], editor: Editor): HTMLElement {
  const key = (): string | undefined => {
    const props = (editor.garden.get("props") ?? []) as { place?: string }[];
    const index = props.findIndex(({ place }) => places.includes(place ?? ""));
    return index >= 0 && editor.isPresetShowing ? `props.${index}.model` : undefined;
  };
  const menu = new Menu(label, plants, (name) => editor.set({ [key() ?? ""]: name }));
  editor.watch(() => {
    menu.element.hidden = !key();
    menu.show(editor.design.changes.get(key() ?? "")?.toString());
  });
  return menu.element;
}
