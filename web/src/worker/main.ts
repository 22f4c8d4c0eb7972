// The worker's entry: answers the page's calls.

import { RinpaError } from "../errors.js";
import type { Call, Notice, Opening } from "../protocol.js";
import { WorkerGarden } from "./garden.js";

let garden: WorkerGarden | undefined;
let percentTold = 0;

function tell(notice: Notice): void {
  postMessage(notice);
}

function progress(share: number): void {
  const percent = Math.floor(100 * share);
  if (percent > percentTold) tell({ type: "progress", share: percent / 100 });
  percentTold = Math.max(percent, percentTold);
}

function failure(cause: unknown, isLost: boolean): void {
  const { message } = RinpaError.from(cause, "gpu");
  tell({ type: "failure", message, isLost: isLost || garden?.isContextLost === true });
}

async function perform({ name, argument }: Call): Promise<unknown> {
  if (name === "change") percentTold = 0;
  if (name !== "open") return garden?.[name](argument as never);
  garden = new WorkerGarden(argument as Opening, { progress, failure });
  return garden.open();
}

self.onmessage = async ({ data: call }: MessageEvent<Call>) => {
  try {
    tell({ type: "answer", id: call.id, value: await perform(call) });
  } catch (cause) {
    // Anything that has no other kind is a fault of the device, or of the code that drives it.
    const { kind, message } = RinpaError.from(cause, "gpu");
    if (kind === "gpu") failure(cause, false);
    else tell({ type: "refusal", id: call.id, kind, message });
  }
};

self.onerror = (message) => {
  failure(message, false);
  return true;
};
