import { createContext } from "svelte";
import type { Host } from "../ipc/host";

/** What Markdown needs of the page that it stands in. */
export interface Setting {
  readonly host: Host;
  /** The other machine whose own addresses the text means by "localhost". */
  readonly server: string | null;
  /** What is being looked for, with the whole match as its one group. */
  readonly pattern: RegExp | null;
  /** Runs an errand, and shows its failure. One with a `name` is not begun again while it runs. */
  run(work: () => Promise<unknown>, name?: string): void;
}

export const [useSetting, setSetting] = createContext<Setting>();
