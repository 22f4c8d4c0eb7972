// The inside of the element: a box for the poster and the canvases, behind the page's own children.

const STYLE = `
:host { display: block; position: relative; isolation: isolate; overflow: clip; pointer-events: none }
:host([hidden]), [hidden] { display: none !important }
slot:not([name]) { pointer-events: auto }
#box { position: absolute; inset: 0; z-index: -1; outline-offset: -2px }
#box > *, ::slotted([slot=poster]) { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: cover; pointer-events: none }
:host([orbit]) { touch-action: pan-y }
:host([orbit]) #box { pointer-events: auto; cursor: grab; touch-action: inherit; user-select: none }
:host([orbit]) #box:active { cursor: grabbing }
#shape { display: grid; grid-template-columns: minmax(0, 100vw); max-height: 100%; aspect-ratio: 16 / 9 }
`;

let sheet: CSSStyleSheet | undefined;

export class Shadow {
  readonly box: HTMLElement = document.createElement("div");
  readonly #poster: HTMLImageElement = document.createElement("img");
  readonly #givenPoster: HTMLSlotElement = document.createElement("slot");
  #hasPicture = false;

  constructor(host: HTMLElement) {
    // A sheet made in code passes a content security policy that forbids inline styles.
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
    }
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    // With no children to give it a height, the element takes this one's, and in a flex or a grid its width too.
    const shape = Object.assign(document.createElement("div"), { id: "shape" });
    const slot = document.createElement("slot");
    slot.addEventListener("slotchange", () => {
      shape.hidden = slot.assignedNodes().some((node) => node instanceof Element || node.textContent?.trim());
    });
    Object.assign(this.#poster, { alt: "", hidden: true, part: "poster" });
    this.box.id = "box";
    this.#givenPoster.name = "poster";
    this.box.append(this.#poster, this.#givenPoster);
    root.append(this.box, shape, slot);
  }

  set poster(address: string) {
    if (address) this.#poster.src = address;
    else this.#poster.removeAttribute("src");
    this.hasPicture = this.#hasPicture;
  }

  get hasPoster(): boolean {
    return this.#poster.hasAttribute("src") || this.#givenPoster.assignedElements().length > 0;
  }

  set hasPicture(hasPicture: boolean) {
    this.#hasPicture = hasPicture;
    this.#givenPoster.hidden = hasPicture;
    this.#poster.hidden = hasPicture || !this.#poster.hasAttribute("src");
  }

  set isOrbiting(isOrbiting: boolean) {
    if (isOrbiting) this.box.tabIndex = 0;
    else this.box.removeAttribute("tabindex");
    this.box.role = isOrbiting ? "application" : null;
    this.box.ariaLabel = isOrbiting ? "Garden. The arrow keys turn it, and plus and minus zoom." : null;
  }
}
