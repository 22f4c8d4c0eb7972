// How large a file may be.

/** As `MAX_FILE_BYTES` in `rinpa-io`. */
export const MOST_BYTES = 2 ** 30;

/** As `MAX_SCENE_BYTES` in `rinpa-core`. */
export const MOST_TEXT_BYTES = 2 ** 20;

/** As `MAX_SVG_BYTES` in `rinpa-io`. */
export const MOST_SVG_BYTES = 2 ** 24;

export function checkSize(bytes: number, limit: number): void {
  if (bytes > limit) throw new Error(`it is over the limit of ${limit / 2 ** 20} MiB`);
}
