import { SvelteSet } from "svelte/reactivity";
import type { FileDiff, UpcomingEdit } from "../ipc/wire";
import { Remote } from "../shared/requests.svelte";
import { t } from "../shared/text";

/** The edits that wait behind an ask, and how much of them the user has seen. */
export class Upcoming {
  readonly remote = new Remote<UpcomingEdit[]>();
  /** A seal and a path each, so that nothing counts as seen once its bytes have changed. */
  readonly #seen = new SvelteSet<string>();

  readonly edits = $derived(this.remote.value ?? []);
  readonly files = $derived(this.edits.flatMap(({ files }) => files));
  /** The seals of the edits of which every file has been seen. */
  readonly seals = $derived(
    this.edits.flatMap(({ seal, files }) =>
      seal !== null && files.length > 0 && files.every((file) => this.hasSeen(file)) ? [seal] : [],
    ),
  );

  #keyOf(file: FileDiff): string | undefined {
    const seal = this.edits.find(({ files }) => files.includes(file))?.seal;
    return seal ? `${seal} ${file.path}` : undefined;
  }

  see(file: FileDiff): void {
    const key = this.#keyOf(file);
    if (key) this.#seen.add(key);
  }

  hasSeen(file: FileDiff): boolean {
    return this.#seen.has(this.#keyOf(file) ?? "");
  }

  heading(file: FileDiff): string | undefined {
    const index = this.edits.findIndex(({ files }) => files[0] === file);
    if (index < 0) return undefined;
    const place = { number: index + 2, count: this.edits.length + 1 };
    return this.edits[index]?.seal ? t("review-upcoming", place) : t("review-upcoming-unsure", place);
  }
}
