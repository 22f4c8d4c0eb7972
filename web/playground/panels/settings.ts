// The dials and sliders.

import { Dial } from "../controls/dial.js";
import { Slider } from "../controls/slider.js";
import { byId, create } from "../dom.js";
import { SETTING_GROUPS, type Setting, type SettingGroup } from "../settings.js";
import type { Studio } from "../studio.js";

const KEYS: string[] = SETTING_GROUPS.flatMap(({ dial, settings }) =>
  [...(dial ? [dial] : []), ...settings].map(({ key }) => key),
);

export function startSettingsPanel(studio: Studio): void {
  const groups = byId("setting-groups");
  const reset = byId<HTMLButtonElement>("reset");
  groups.append(...SETTING_GROUPS.map((group) => groupOf(group, studio)));
  reset.addEventListener("click", () => studio.reset(KEYS));
  studio.watch(() => {
    groups.inert = !studio.isPresetShowing;
    reset.disabled = !KEYS.some((key) => studio.design.changes.has(key));
  });
}

function groupOf({ title, dial, settings }: SettingGroup, studio: Studio): HTMLElement {
  const sliders = create("div", { class: "sliders" }, ...settings.map((one) => sliderOf(one, studio)));
  const group = create("section", { class: "group", "aria-label": title }, create("h2", {}, title));
  if (dial) {
    const control = new Dial(dial.label, dial.drawing, (degrees) => studio.set(dial.key, degrees));
    follow(dial.key, control, studio);
    group.append(control.element);
  }
  group.append(sliders);
  return group;
}

function sliderOf(setting: Setting, studio: Studio): HTMLElement {
  const { key, layer } = setting;
  const slider = new Slider(setting, (value) => studio.set(key, value));
  follow(key, slider, studio);
  studio.watch(() => {
    slider.element.hidden = layer !== undefined && !studio.garden.info?.[layer];
  });
  return slider.element;
}

function follow(key: string, control: Dial | Slider, studio: Studio): void {
  studio.watch(() => {
    const value = studio.value(key);
    if (typeof value === "number") control.show(value);
  });
}
