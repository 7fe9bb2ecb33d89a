import type { Host } from "../ipc/host";
import type { FileInsight } from "../ipc/wire";
import { query } from "../shared/requests.svelte";

/** What an edit does to its files' structure. The diff is complete without it, so a failure is not shown. */
export class Insights {
  files = $state.raw<FileInsight[]>([]);

  /** Callers come second, since they may have to wait for the index. */
  async load(host: Host, id: string): Promise<void> {
    try {
      for (const callers of [false, true]) {
        this.files = (await query(host, { type: "insights", id, callers }, "insights")).files;
        if (this.files.length === 0) return;
      }
    } catch {
      // What has arrived stays.
    }
  }
}
