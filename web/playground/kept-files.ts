// Keeps the visitor's files in their browser, so that a reload has them.

import { del, get, keys, set } from "idb-keyval";

/** Older sets are forgotten. */
const MOST_SETS = 12;

const names = new WeakMap<readonly File[], string>();

/** Returns the name of the set, if it has any files. Names sort by age. */
export async function keep(files: readonly File[]): Promise<string | undefined> {
  if (files.length === 0 || names.has(files)) return names.get(files);
  const name = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  await set(name, files);
  names.set(files, name);
  await Promise.all((await keys()).slice(0, -MOST_SETS).map((old) => del(old)));
  return name;
}

export async function kept(name: string | null): Promise<readonly File[]> {
  const files = name ? await get<File[]>(name).catch(() => undefined) : undefined;
  if (name && files) names.set(files, name);
  return files ?? [];
}
