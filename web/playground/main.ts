// The playground's entry.

import type { RinpaGarden } from "rinpa";
import { designInAddress, followAddress } from "./address.js";
import { byId } from "./dom.js";
import { FrameTimes } from "./frame-times.js";
import { startHistory } from "./history.js";
import { startMounting } from "./mounting.js";
import { Notices, reportOnGarden } from "./notices.js";
import { startBenchmarkPanel } from "./panels/benchmark.js";
import { startGardenPanel } from "./panels/garden.js";
import { startModelPanel } from "./panels/model.js";
import { startPaintPanel } from "./panels/paint.js";
import { startSavePanel } from "./panels/save.js";
import { startSettingsPanel } from "./panels/settings.js";
import { startSidebar } from "./sidebar.js";
import { Editor } from "./editor.js";

await customElements.whenDefined("rinpa-garden");

const garden = byId<RinpaGarden>("garden");
const notices = new Notices();
const editor = new Editor(garden, await designInAddress(notices));

reportOnGarden(editor, notices);
followAddress(editor, notices);
startHistory(editor);
startMounting(editor);
startSidebar(garden);
startGardenPanel(editor);
startModelPanel(editor, notices);
startPaintPanel(editor);
startSettingsPanel(editor);
startBenchmarkPanel(garden);
startSavePanel(editor, notices);
new FrameTimes(garden);
document.body.classList.add("started");
