import { on } from "svelte/events";
import type { Thread } from "../thread.svelte";

/** A reader who scrolls down to within this of the end means the end, which may have moved on meanwhile. */
const NEAR_END = 32;

/**
 * The rows take room only through this. Left to itself, WebKit pulls the view up whenever a block is briefly shorter
 * while it is redrawn, which could not be told from the reader's own scrolling.
 */
function fit(list: HTMLElement): void {
  const page = list.querySelector<HTMLElement>(".page");
  page?.parentElement?.style.setProperty("height", `${page.offsetHeight}px`);
}

/** Keeps the view at the end while the reader is there, and otherwise on what they read. WebKit anchors nothing itself. */
export class Place {
  following = $state(true);
  readonly #thread: Thread;
  #list?: HTMLElement;
  #anchor?: { row: HTMLElement; top: number };
  #last = { top: 0, height: 0 };

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  /** An attachment for the element that scrolls, in which a `.sizer` holds the `.page` of rows. */
  scroller = (list: HTMLElement): (() => void) => {
    this.#list = list;
    const { spot } = this.#thread;
    const row = spot && this.row(spot.id);
    if (row) this.#hold(row.offsetTop + spot.offset);
    else this.toEnd();

    const sizes = new ResizeObserver(this.#steady);
    for (const element of [list, ...list.querySelectorAll(".page")]) sizes.observe(element);
    const stops = [on(list, "scroll", this.#steady), on(list, "click", this.#holdForFold)];
    return () => {
      sizes.disconnect();
      stops.forEach((stop) => stop());
    };
  };

  row(id: string): HTMLElement | undefined {
    return this.#rows().find(({ dataset }) => dataset.message === id);
  }

  toEnd(): void {
    if (!this.#list) return;
    this.following = true;
    fit(this.#list);
    this.#list.scrollTop = this.#list.scrollHeight;
    this.#note(this.#list);
  }

  bringIntoView(element: Element): void {
    if (!this.#list) return;
    fit(this.#list);
    element.scrollIntoView({ block: "center" });
    this.#hold(this.#list.scrollTop);
  }

  #hold(top: number): void {
    if (!this.#list) return;
    this.following = false;
    fit(this.#list);
    this.#list.scrollTop = top;
    this.#note(this.#list);
  }

  /** What is unfolded opens downwards, and leaves its button under the pointer. */
  #holdForFold = ({ target }: Event): void => {
    const unfolds = target instanceof Element && target.closest("[aria-expanded=false]");
    if (unfolds && this.#list) this.#hold(this.#list.scrollTop);
  };

  #steady = (): void => {
    const list = this.#list;
    if (!list) return;
    // A view that changes its size is pulled up by the browser, even if it was larger only for a moment.
    const moved = list.clientHeight === this.#last.height ? list.scrollTop - this.#last.top : 0;
    const below = list.scrollHeight - list.scrollTop - list.clientHeight;
    const anchor = this.#anchor;
    if ((moved > 0 && below <= NEAR_END) || anchor?.row.isConnected === false) this.following = true;
    else if (moved < 0 && below > 1) this.following = false;

    const top = list.scrollTop + (anchor ? anchor.row.offsetTop - anchor.top : 0);
    fit(list);
    const end = list.scrollHeight - list.clientHeight;
    if (top >= end - 1) this.following = true;
    const wanted = this.following ? end : top;
    // Setting it would cut a smooth scroll short.
    if (Math.abs(wanted - list.scrollTop) >= 1) list.scrollTop = wanted;
    this.#note(list);
  };

  #note({ scrollTop: top, clientHeight: height }: HTMLElement): void {
    this.#last = { top, height };
    const row = this.following ? undefined : this.#rows().find((row) => row.offsetTop + row.offsetHeight > top);
    this.#anchor = row && { row, top: row.offsetTop };
    this.#thread.spot = row && { id: row.dataset.message ?? "", offset: top - row.offsetTop };
  }

  #rows(): HTMLElement[] {
    return [...(this.#list?.querySelectorAll<HTMLElement>("[data-message]") ?? [])];
  }
}
