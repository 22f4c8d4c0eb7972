// The sidebar's tabs, its fold, and the pause button.

import type { RinpaGarden } from "rinpa";
import { byId } from "./dom.js";

export function startSidebar(garden: RinpaGarden): void {
  startTabs([...document.querySelectorAll<HTMLElement>("[role=tab]")]);

  const fold = byId("fold");
  fold.addEventListener("click", () => {
    const isFolded = document.body.classList.toggle("folded");
    fold.ariaExpanded = String(!isFolded);
  });

  const pause = byId("pause");
  pause.addEventListener("click", () => {
    garden.paused = !garden.paused;
    pause.ariaPressed = String(garden.paused);
  });
}

function startTabs(tabs: HTMLElement[]): void {
  const select = (chosen: HTMLElement | undefined): void => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
    }
  };
  for (const [index, tab] of tabs.entries()) {
    const byKey: Record<string, HTMLElement | undefined> = {
      ArrowLeft: tabs.at(index - 1),
      ArrowRight: tabs.at((index + 1) % tabs.length),
      Home: tabs.at(0),
      End: tabs.at(-1),
    };
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const next = byKey[event.key];
      if (!next) return;
      event.preventDefault();
      select(next);
      next.focus();
    });
  }
  select(tabs[0]);
}
