import { on } from "svelte/events";
import { sectorOf, type Row } from "./rows";

/** Rows this many pixels out of view are drawn too, so that a quick scroll finds them ready. */
const MARGIN = 240;
const FIRST_GUESS = 20;

/** The last of `count` ascending values that is no greater than `wanted`, or else the first. */
function lastUpTo(count: number, valueAt: (index: number) => number | undefined, wanted: number): number {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((valueAt(middle) ?? Infinity) <= wanted) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * Which rows are in view. Heights are guessed until a row has been drawn, so the position is kept as a row and a
 * distance from it: what is being read then stays put when heights, folds or the layout change.
 */
export class Viewport {
  readonly #source: () => Row[];
  #anchor = $state.raw<{ place: number; past: number }>();
  #height = $state(window.innerHeight);
  /** The least height seen for each type of row, and the height of each row that has been drawn. */
  #sizes = $state.raw({ usual: {} as Partial<Record<Row["type"], number>>, known: new Map<number, number>() });
  readonly #drawn = new WeakMap<Element, () => Row>();
  readonly #observer = new ResizeObserver((entries) => this.#measure(entries));

  readonly rows = $derived.by(() => this.#source());
  readonly #offsets = $derived.by(() => {
    const [rows, { usual, known }] = [this.rows, this.#sizes];
    const offsets = new Float64Array(rows.length + 1);
    rows.forEach(({ type }, index) => (offsets[index + 1] = usual[type] ?? FIRST_GUESS));
    for (const [place, height] of known) {
      const index = this.indexOf(place);
      if (rows[index]?.place === place) offsets[index + 1] = height;
    }
    let sum = 0;
    return offsets.map((height) => (sum += height));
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
    const { rows } = this;
    return lastUpTo(rows.length, (index) => rows[index]?.place, place);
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
    const { usual, known } = this.#sizes;
    let changed = false;
    for (const { target, contentRect } of entries) {
      const [row, height] = [this.#drawn.get(target)?.(), contentRect.height];
      if (!row || height === 0) continue;
      const least = usual[row.type] ?? Infinity;
      changed ||= height !== (known.get(row.place) ?? least);
      usual[row.type] = Math.min(least, height);
      known.set(row.place, height);
    }
    if (changed) this.#sizes = { usual, known };
  }
}
