// Answers a scene's requests for its palette and its plants.

import type { Plan } from "#wasm/renderer";
import type { Sources } from "./assets.js";
import { isToml, type Request, type TomlRequest } from "./requests.js";

/** Returns whether the plan needs anything else. */
export async function readTomlFiles(plan: Plan, { files, base, addresses }: Sources): Promise<boolean> {
  const requests: (Request | TomlRequest)[] = JSON.parse(plan.requests());
  const addressOf = (request: TomlRequest): string =>
    "palette" in request
      ? files.locatePath(request.palette, base)
      : (addresses.plants[request.plant] ?? files.locatePath(request.plant, base));
  const texts = await Promise.all(requests.filter(isToml).map((request) => files.fetchText(addressOf(request))));
  for (const text of texts) plan.add_text(text);
  return texts.length < requests.length;
}
