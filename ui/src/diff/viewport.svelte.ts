import { on } from "svelte/events";
import { Heights, indexOf, lastUpTo } from "./heights";
import { sectorOf, type Row } from "./rows";

/** Rows this many pixels out of view are drawn too, so that a quick scroll finds them ready. */
const MARGIN = 240;

/**
 * Which rows are in view. Heights are guessed until a row has been drawn, so the position is kept as a row and a
 * distance from it: what is being read then stays put when heights, folds or the layout change.
 */
export class Viewport {
  readonly #source: () => Row[];
  #anchor = $state.raw<{ place: number; past: number }>();
  #height = $state(window.innerHeight);
  readonly #heights = new Heights();
  #corrections = $state(0);
  readonly #drawn = new WeakMap<Element, () => Row>();
  readonly #observer = new ResizeObserver((entries) => this.#measure(entries));

  readonly rows = $derived.by(() => this.#source());
  readonly #offsets = $derived.by(() => {
    void this.#corrections;
    return this.#heights.offsets(this.rows);
  });
  readonly total = $derived(this.offsetOf(Infinity));
  readonly #top = $derived.by(() => {
    const wanted = this.#anchor ? this.offsetOf(this.indexOf(this.#anchor.place)) + this.#anchor.past : 0;
    return Math.max(0, Math.min(wanted, this.total - this.#height));
  });
  /** The rows to draw, with `to` one past the last. */
  readonly from = $derived(this.#indexAt(this.#top - MARGIN));
  readonly to = $derived(this.#indexAt(this.#top + this.#height + MARGIN) + 1);

  constructor(rows: () => Row[]) {
    this.#source = rows;
  }

  indexOf(place: number): number {
    return indexOf(this.rows, place);
  }

  offsetOf(index: number): number {
    return this.#offsets[Math.min(index, this.rows.length)] ?? 0;
  }

  #indexAt(offset: number): number {
    const offsets = this.#offsets;
    return lastUpTo(offsets.length - 1, (index) => offsets[index], offset);
  }

  /** How much of the top is covered, above this row, by its file's sticky header. */
  #cover({ place }: Row): number {
    const index = this.indexOf(sectorOf(place));
    const header = this.rows[index];
    return header?.type === "file" && header.place < place ? this.offsetOf(index + 1) - this.offsetOf(index) : 0;
  }

  #sticksOut(row: Row): "above" | "below" | undefined {
    const index = this.indexOf(row.place);
    if (this.offsetOf(index) + 1 < this.#top + this.#cover(row)) return "above";
    return this.offsetOf(index + 1) - 1 > this.#top + this.#height ? "below" : undefined;
  }

  /** The rows that are wholly in view. */
  get shown(): Row[] {
    return this.rows.slice(this.from, this.to).filter((row) => !this.#sticksOut(row));
  }

  reveal(row: Row, where: "start" | "middle" | "nearest"): void {
    const out = this.#sticksOut(row);
    if (!out && where !== "start") return;
    const index = this.indexOf(row.place);
    let below = this.#cover(row);
    if (where === "middle") below = this.#height / 3;
    else if (where === "nearest" && out === "below") {
      below = Math.max(below, this.#height - this.offsetOf(index + 1) + this.offsetOf(index));
    }
    this.#anchor = { place: row.place, past: -below };
  }

  /** An attachment for the element that scrolls. */
  readonly scroller = (element: HTMLElement) => {
    let known = 0;
    const follow = () => {
      if (Math.abs(element.scrollTop - known) < 1) return;
      known = element.scrollTop;
      const index = this.#indexAt(known);
      const place = this.rows[index]?.place;
      this.#anchor = known > 0 && place !== undefined ? { place, past: known - this.offsetOf(index) } : undefined;
    };
    $effect(() => {
      if (Math.abs(this.#top - known) >= 1) element.scrollTop = known = this.#top;
    });
    const resized = new ResizeObserver(() => (this.#height = element.clientHeight || this.#height));
    resized.observe(element);
    $effect(() => on(element, "scroll", follow, { passive: true }));
    return () => resized.disconnect();
  };

  /** An attachment for a drawn row. */
  measures(row: () => Row) {
    return (element: Element) => {
      this.#drawn.set(element, row);
      this.#observer.observe(element);
      return () => this.#observer.unobserve(element);
    };
  }

  #measure(entries: ResizeObserverEntry[]): void {
    const corrected = entries.filter(({ target, contentRect: { height } }) => {
      const row = this.#drawn.get(target)?.();
      return row && height > 0 && this.#heights.note(row, height);
    });
    if (corrected.length > 0) this.#corrections++;
  }
}
