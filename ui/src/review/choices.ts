import type { Question } from "../ipc/wire";

/** The user's answer to one question so far. */
export interface Choice {
  /** Places among the options. The one after the last stands for the user's own words. */
  picked: number[];
  words: string;
}

export const BLANK: Choice = { picked: [], words: "" };

/** What a choice would send: the labels exactly as they were offered, then the user's own words. */
export function valuesOf({ options }: Question, { picked, words }: Choice = BLANK): string[] {
  const labels = options.filter((_, place) => picked.includes(place)).map(({ label }) => label);
  const own = picked.includes(options.length) ? words.trim() : "";
  return [...new Set(own ? [...labels, own] : labels)];
}
