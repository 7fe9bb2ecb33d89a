import type { LogFilter } from "../ipc/wire";

export const NO_FILTER: LogFilter = { directory: null, session: null, tags: [], text: "" };

export function narrows({ directory, session, tags, text }: LogFilter): boolean {
  return directory !== null || session !== null || tags.length > 0 || text !== "";
}
