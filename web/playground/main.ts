// The playground's entry.

import type { RinpaGarden } from "rinpa";
import { byId } from "./dom.js";
import { FrameTimes } from "./frame-times.js";
import { startMounting } from "./mounting.js";
import { Notices, reportOnGarden } from "./notices.js";
import { startBenchmarkPanel } from "./panels/benchmark.js";
import { startGardenPanel } from "./panels/garden.js";
import { startModelPanel } from "./panels/model.js";
import { startSavePanel } from "./panels/save.js";
import { startSettingsPanel } from "./panels/settings.js";
import { PRESETS } from "./presets.js";
import { startSidebar } from "./sidebar.js";
import { Editor } from "./editor.js";

await customElements.whenDefined("rinpa-garden");

const garden = byId<RinpaGarden>("garden");
const asked = new URLSearchParams(location.search).get("preset");
const editor = new Editor(garden, PRESETS.find(({ name }) => name === asked) ?? PRESETS[0]);
const notices = new Notices();

reportOnGarden(editor, notices);
startMounting(editor);
startSidebar(garden);
startGardenPanel(editor);
startModelPanel(editor, notices);
startSettingsPanel(editor);
startBenchmarkPanel(garden);
startSavePanel(editor, notices);
new FrameTimes(garden);
document.body.classList.add("started");
