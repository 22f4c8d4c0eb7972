// What a run of frame intervals comes to.

/** In milliseconds. */
export interface Summary {
  frames: number;
  median: number;
  p95: number;
  worst: number;
}

/** By nearest rank, so that each figure is an interval that happened. */
export function summarise(intervals: readonly number[]): Summary | undefined {
  const sorted = intervals.toSorted((one, other) => one - other);
  const frames = sorted.length;
  const at = (percent: number): number => sorted[Math.ceil((percent * frames) / 100) - 1] ?? 0;
  return frames > 0 ? { frames, median: at(50), p95: at(95), worst: at(100) } : undefined;
}
