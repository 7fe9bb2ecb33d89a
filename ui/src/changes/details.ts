import type { Host } from "../ipc/host";
import type { Change, FileDiff } from "../ipc/wire";
import { query } from "../shared/requests.svelte";

/** One file of one change, with its hunks numbered on from those of the changes before it. */
export interface Shown extends FileDiff {
  change: string;
  /** What was added to the numbers of its hunks. */
  offset: number;
}

/** Reads the diffs of changes, and again only those of which more or less may be rolled back by now. */
export class Details {
  readonly #host: Host;
  readonly #shown = new WeakMap<FileDiff, Shown>();
  #read = new Map<string, Promise<FileDiff[]>>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** Differs whenever the change's diff may. Its state does not tell which of its hunks are rolled back. */
  static version({ id, state }: Change, revision: number): string {
    return `${id} ${state === "partly_rolled_back" ? revision : state}`;
  }

  async of(changes: Change[], revision: number): Promise<Shown[]> {
    const known = this.#read;
    this.#read = new Map();
    const reading = changes.map(async (change) => {
      const version = Details.version(change, revision);
      const files = known.get(version) ?? this.#files(change.id);
      this.#read.set(version, files);
      return { change: change.id, files: await files };
    });
    let count = 0;
    return (await Promise.all(reading)).flatMap(({ change, files }) => {
      const offset = count;
      count += files.reduce((sum, { hunks }) => sum + hunks.length, 0);
      return files.map((file) => this.#show(file, change, offset));
    });
  }

  /** The diff view keeps a file's folds for as long as it gets the same object. */
  #show(file: FileDiff, change: string, offset: number): Shown {
    const known = this.#shown.get(file);
    if (known?.offset === offset) return known;
    const hunks = file.hunks.map((hunk) => ({ ...hunk, number: hunk.number + offset }));
    const shown = { ...file, hunks, change, offset };
    this.#shown.set(file, shown);
    return shown;
  }

  async #files(id: string): Promise<FileDiff[]> {
    const { detail } = await query(this.#host, { type: "detail", id }, "detail");
    return detail.type === "edit" ? detail.files : [];
  }
}
