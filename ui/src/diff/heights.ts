import type { Row } from "./rows";

const FIRST_GUESS = 20;

/** The last of `count` ascending values that is no greater than `wanted`, or else the first. */
export function lastUpTo(count: number, valueAt: (index: number) => number | undefined, wanted: number): number {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((valueAt(middle) ?? Infinity) <= wanted) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const indexOf = (rows: Row[], place: number) => lastUpTo(rows.length, (index) => rows[index]?.place, place);

/** The heights of rows. One that has never been drawn counts as the lowest of its type. */
export class Heights {
  readonly #least: Partial<Record<Row["type"], number>> = {};
  readonly #byPlace = new Map<number, number>();

  /** Tells whether this differs from what was assumed. */
  note({ type, place }: Row, height: number): boolean {
    const least = this.#least[type] ?? Infinity;
    const assumed = this.#byPlace.get(place) ?? least;
    this.#least[type] = Math.min(least, height);
    this.#byPlace.set(place, height);
    return height !== assumed;
  }

  /** Where each row starts, and then where the last one ends. */
  offsets(rows: Row[]): Float64Array {
    const heights = new Float64Array(rows.length + 1);
    rows.forEach(({ type }, index) => (heights[index + 1] = this.#least[type] ?? FIRST_GUESS));
    for (const [place, height] of this.#byPlace) {
      const index = indexOf(rows, place);
      if (rows[index]?.place === place) heights[index + 1] = height;
    }
    let sum = 0;
    return heights.map((height) => (sum += height));
  }
}
