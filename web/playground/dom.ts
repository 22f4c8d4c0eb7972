// Finding and making elements. Strings are always put in as text.

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Found;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function tableRow(heading: Node | string, ...cells: string[]): HTMLTableRowElement {
  const data = cells.map((cell) => create("td", {}, cell));
  return create("tr", {}, create("th", { scope: "row" }, heading), ...data);
}
