// The benchmark's choices, its veil over the page, and its results.

import type { Backend, RinpaGarden } from "rinpa";
import { type Measurement, runBenchmark, type Workload } from "../benchmark.js";
import { Choice } from "../controls/choice.js";
import { byId, create, tableRow } from "../dom.js";
import { backendName, counted, messageOf, milliseconds } from "../format.js";

const BACKENDS: readonly Backend[] = ["webgpu", "webgl2"];
const SCENES: readonly { name: string; scene: string }[] = [
  { name: "Painted", scene: "meadow" },
  { name: "Above", scene: "peer-overview.toml" },
  { name: "Walk", scene: "peer-walk.toml" },
  { name: "Travel", scene: "travel.toml" },
];
const BLADES: readonly number[] = [100_000, 250_000, 500_000, 1_000_000];
const HEIGHTS: readonly number[] = [360, 720, 1080, 1440];
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export function startBenchmarkPanel(mainGarden: RinpaGarden): void {
  const backends = new Choice("Back end", BACKENDS, backendName);
  const scenes = new Choice("Meadow", SCENES, ({ name }) => name);
  const blades = new Choice("Blades", BLADES, (count) => COMPACT.format(count));
  const heights = new Choice("Pixels", HEIGHTS, (height) => `${height}p`);
  blades.show(1_000_000);
  heights.show(1080);
  const offerWhatWorks = (): void => {
    if (mainGarden.activeBackend === "webgl2") backends.show("webgl2");
  };
  mainGarden.addEventListener("ready", offerWhatWorks, { once: true });
  byId("workload").append(backends.element, scenes.element, blades.element, heights.element);

  const veil = byId<HTMLDialogElement>("trial");
  const outcome = byId("benchmark-outcome");
  byId("cancel-benchmark").addEventListener("click", () => veil.close());
  byId("run-benchmark").addEventListener("click", async () => {
    const { name, scene } = scenes.value;
    const size = { width: (heights.value * 16) / 9, height: heights.value };
    const workload: Workload = { scene, backend: backends.value, blades: blades.value, ...size };
    outcome.textContent = "";
    byId("trial-workload").textContent = `${backendName(workload.backend)} · ${describe(name, workload)}`;
    // A garden that cannot be seen draws nothing.
    mainGarden.hidden = true;
    try {
      addResult(name, workload, await runBehind(veil, workload));
    } catch (cause) {
      outcome.textContent = messageOf(cause);
      outcome.scrollIntoView({ block: "nearest" });
    }
    mainGarden.hidden = false;
  });
}

async function runBehind(veil: HTMLDialogElement, workload: Workload): Promise<Measurement> {
  const cancel = new AbortController();
  const [phase, progress] = [byId("trial-phase"), byId<HTMLProgressElement>("trial-progress")];
  const report = (title: string, share: number): void => {
    if (phase.textContent !== title) phase.textContent = title;
    // In coarse steps, so that the page's own painting is not what is measured.
    progress.value = Math.floor(10 * share) / 10;
  };
  veil.onclose = () => veil.open || cancel.abort(new Error("The run was cancelled."));
  veil.showModal();
  try {
    return await runBenchmark(workload, byId("trial-frame"), report, cancel.signal);
  } finally {
    veil.close();
  }
}

function describe(name: string, { blades, width, height }: Workload): string {
  return `${name} · ${COMPACT.format(blades)} blades · ${width} × ${height}`;
}

/** Runs of one workload share a heading, so that back ends lie side by side. */
function addResult(name: string, workload: Workload, measurement: Measurement): void {
  const { frames, median, p95, worst, width, height } = measurement;
  const table = byId<HTMLTableElement>("results");
  const title = describe(name, { ...workload, width, height });
  let group = [...table.tBodies].find((body) => body.rows[0]?.textContent === title);
  if (!group) {
    group = table.createTBody();
    group.append(create("tr", {}, create("th", { scope: "rowgroup", colspan: "5" }, title)));
  }
  const figures = [median, p95, worst].map((figure) => milliseconds(figure));
  const row = tableRow(backendName(workload.backend), ...figures, String(frames));
  group.append(row);
  table.hidden = false;
  byId("benchmark-outcome").textContent = `Measured ${counted(frames, "frame")}.`;
  row.scrollIntoView({ block: "nearest" });
}
