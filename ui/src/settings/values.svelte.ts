import { SvelteMap } from "svelte/reactivity";
import type { Host } from "../ipc/host";
import type { Problem, Setting, SettingEntry } from "../ipc/wire";
import { asProblem } from "../shared/problem";
import { query, Remote } from "../shared/requests.svelte";

const startsWith = (key: string[], start: string[]) => start.every((name, depth) => key[depth] === name);

/** The settings as the daemon last gave them. A control shows a change only once it is in the file. */
export class Values {
  readonly loaded = new Remote<SettingEntry[]>();
  /** Why the latest change was not saved, by the dotted key of its row. */
  readonly refusals = new SvelteMap<string, Problem>();
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  reload(): Promise<void> {
    return this.loaded.load(query(this.#host, { type: "settings" }, "settings").then(({ settings }) => settings));
  }

  /** The entry with this key, or all under this heading. */
  under(key: string[]): SettingEntry[] {
    return this.loaded.value?.filter((entry) => startsWith(entry.key, key)) ?? [];
  }

  /** Tells whether it was saved. `null` brings back the default, or removes what has none. */
  async store(key: string[], value: Setting | null): Promise<boolean> {
    const row = key.slice(0, 2).join(".");
    try {
      await this.#host.request({ type: "store", key, value });
    } catch (error) {
      this.refusals.set(row, asProblem(error));
      return false;
    }
    this.refusals.delete(row);
    await this.reload();
    return true;
  }
}
