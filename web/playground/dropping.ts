// Files that are dropped on the page, with those in folders and zips.

import { unzipSync } from "fflate";
import { byId } from "./dom.js";

/** As `rinpa-io` allows one model. */
const MOST_FILES = 10_000;
const MOST_BYTES = 2 ** 30;

export function acceptDrops(take: (files: Promise<File[]>) => void): void {
  const veil = byId("drop-veil");
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragenter", (event) => {
    if (hasFiles(event)) veil.hidden = false;
  });
  const hideVeil = (): void => {
    veil.hidden = true;
  };
  // It covers the window, so leaving it is leaving the page. A drag too brief for that ends unheard.
  veil.addEventListener("dragleave", hideVeil);
  veil.addEventListener("pointermove", hideVeil);
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hideVeil();
    // A garden that grew now would spoil the benchmark.
    if (document.querySelector("dialog[open]")) return;
    const items = [...(event.dataTransfer?.items ?? [])];
    take(filesIn(items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? [])));
  });
}

/** Without their folders, and without what a Mac hides beside them. */
export async function filesIn(dropped: (FileSystemEntry | File)[]): Promise<File[]> {
  const files: File[] = [];
  for (const one of dropped) {
    // A file in a folder is listed twice: as an entry, and as what that holds.
    if (files.length > MOST_FILES || dropped.length > 2 * MOST_FILES) throw new Error("there are over 10,000 files");
    if (one.name.startsWith(".")) continue;
    if (one instanceof File) files.push(...(/\.zip$/i.test(one.name) ? await unzipped(one) : [one]));
    else dropped.push(...(await contentsOf(one)));
  }
  return files;
}

async function contentsOf(entry: FileSystemEntry): Promise<(FileSystemEntry | File)[]> {
  if (entry.isFile) return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const [reader, entries] = [(entry as FileSystemDirectoryEntry).createReader(), [] as FileSystemEntry[]];
  const more = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
  for (let batch = await more(); batch.length > 0; batch = await more()) entries.push(...batch);
  return entries;
}

async function unzipped(zip: File): Promise<File[]> {
  const lastStep = (path: string): string => path.split(/[/\\]/).at(-1) ?? "";
  let [count, bytes] = [0, 0];
  const entries = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
    filter({ name, originalSize }) {
      [count, bytes] = [count + 1, bytes + originalSize];
      if (count > MOST_FILES || bytes > MOST_BYTES) throw new Error(`${zip.name} holds over 10,000 files or 1 GiB`);
      return /^[^.]/.test(lastStep(name));
    },
  });
  return Object.entries(entries).map(([path, data]) => new File([data as BlobPart], lastStep(path)));
}
