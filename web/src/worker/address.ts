// Addresses of files, on the web or given by the page.

import { RinpaError } from "../errors.js";

/** The scheme of a file that the page gave. */
export const GIVEN = "given:";

export function isAddress(path: string): boolean {
  return /^(https?|blob|data|file|given):/i.test(path);
}

/** The last part of an address, as a person would write it. */
export function nameOf(address: string): string {
  const { protocol, pathname } = new URL(address);
  if (protocol === "data:" || protocol === "blob:") return `a ${protocol} address`;
  return decodeURIComponent(pathname.slice(pathname.lastIndexOf("/") + 1).replace(/%(?![\da-f]{2})/gi, "%25"));
}

export function resolved(link: string, base: string): string {
  if (!URL.canParse(link, base)) throw new RinpaError("fetch", `cannot fetch ${link}: it is not an address`);
  return new URL(link, base).href;
}

export function givenAddress(name: string): string {
  return `${GIVEN}/${encodeURIComponent(name.normalize().toLowerCase())}`;
}
