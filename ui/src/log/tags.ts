import type { Tag } from "../ipc/wire";

/** Each tag's colour, in the order in which the filter offers them. */
export const TAG_COLOURS: Record<Tag, string> = {
  ERR: "var(--bad)",
  PERM: "var(--warn)",
  FILE: "var(--code-literal)",
  CMD: "var(--good)",
  SESS: "var(--good)",
  LOOP: "var(--code-function)",
  LLM: "var(--code-keyword)",
  BOOT: "var(--code-type)",
  WATCH: "var(--code-function)",
  MSG: "var(--muted)",
  CFG: "var(--muted)",
  SYNC: "var(--muted)",
  EVT: "var(--muted)",
  CLEAN: "var(--muted)",
  MISC: "var(--muted)",
  LOG: "var(--muted)",
  RAW: "var(--muted)",
};

export const TAGS = Object.keys(TAG_COLOURS) as Tag[];
