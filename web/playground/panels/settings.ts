// The dials and sliders.

import { Dial } from "../controls/dial.js";
import { Slider } from "../controls/slider.js";
import { byId, create } from "../dom.js";
import { SETTING_GROUPS, type Setting, type SettingGroup } from "../settings.js";
import type { Editor } from "../editor.js";

const KEYS: string[] = SETTING_GROUPS.flatMap(({ dial, settings }) =>
  [...(dial ? [dial] : []), ...settings].map(({ key }) => key),
);

export function startSettingsPanel(editor: Editor): void {
  const groups = byId("setting-groups");
  const reset = byId<HTMLButtonElement>("reset");
  groups.append(...SETTING_GROUPS.map((group) => groupOf(group, editor)));
  reset.addEventListener("click", () => editor.reset(KEYS));
  editor.watch(() => {
    groups.inert = !editor.isPresetShowing;
    reset.disabled = !KEYS.some((key) => editor.design.changes.has(key));
  });
}

function groupOf({ title, dial, settings }: SettingGroup, editor: Editor): HTMLElement {
  const sliders = create("div", { class: "sliders" }, ...settings.map((one) => sliderOf(one, editor)));
  const group = create("section", { class: "group", "aria-label": title }, create("h2", {}, title));
  if (dial) {
    const control = new Dial(dial.label, dial.drawing, (degrees) => editor.set({ [dial.key]: degrees }));
    follow(dial.key, control, editor);
    group.append(control.element);
  }
  group.append(sliders);
  return group;
}

function sliderOf(setting: Setting, editor: Editor): HTMLElement {
  const { key, layer } = setting;
  const slider = new Slider(setting, (value) => editor.set({ [key]: value }));
  follow(key, slider, editor);
  editor.watch(() => {
    slider.element.hidden = layer !== undefined && !editor.garden.info?.[layer];
  });
  return slider.element;
}

function follow(key: string, control: Dial | Slider, editor: Editor): void {
  editor.watch(() => {
    const value = editor.value(key);
    if (typeof value === "number") control.show(value);
  });
}
