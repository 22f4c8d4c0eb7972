// How far the visitor has scrolled, for a garden that follows them.

/** What plays the keyframes: the clock, the page's scroll, or the box's coming into the window. */
export type Timeline = "clock" | "scroll" | "entry";

/** From 0 to 1, or `undefined` for the clock. */
export function scrolled(timeline: Timeline, box: Element): number | undefined {
  if (timeline === "clock") return undefined;
  const { scrollTop, scrollHeight, clientHeight } = document.scrollingElement ?? document.documentElement;
  const { top, height } = box.getBoundingClientRect();
  const [gone, whole] =
    timeline === "scroll" ? [scrollTop, scrollHeight - clientHeight] : [clientHeight - top, Math.min(height, clientHeight)];
  // A page that is too short to scroll shows the end.
  return whole < 1 ? 1 : Math.min(Math.max(gone / whole, 0), 1);
}
