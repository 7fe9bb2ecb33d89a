import type { Content, Host } from "../ipc/host";
import type { Problem } from "../ipc/wire";
import { t } from "../shared/text";
import { attach, type Attachment, type Origin } from "./composer/attachments";
import type { Draft } from "./draft.svelte";

const DIGESTED = 4096;

function digest(text: string): number {
  return [...text.slice(0, DIGESTED)].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), text.length);
}

function attachable(content: Content, origin: Origin): Attachment | null {
  return content.type === "text" || content.type === "image" ? attach(content, origin) : null;
}

function isSame(one: Attachment | null, other: Attachment | null): boolean {
  const value = (attachment: Attachment) => (attachment.type === "text" ? attachment.text : attachment.image.base64);
  return one !== null && other !== null && value(one) === value(other);
}

/** What a draft could quote at one opening of the window. Only the selection is ever attached unasked. */
export class Quotes {
  /** Why the selection could not be read. */
  problem = $state.raw<Problem | null>(null);
  /** Why the clipboard gave nothing when the user asked for it. */
  refusal = $state<string | null>(null);
  reading = $state(true);
  /** Resolves once the draft has the quote that it is going to have. */
  settled: Promise<void>;

  readonly #host: Host;
  readonly #draft: Draft;
  #found = $state.raw<Attachment[]>([]);
  #clipboardRead = $state(false);
  #abandoned = false;

  constructor(host: Host, draft: Draft) {
    this.#host = host;
    this.#draft = draft;
    this.settled = this.#readSelection();
  }

  /** What the switch key would attach: "clipboard" if that is yet to be read. */
  get next(): Attachment | "clipboard" | null {
    const at = this.#found.findIndex(({ id }) => id === this.#draft.quote?.id);
    const unread = this.#clipboardRead || this.reading ? null : "clipboard";
    return this.#found[at + 1] ?? unread ?? (at > 0 ? (this.#found[0] ?? null) : null);
  }

  switch(): void {
    this.refusal = null;
    this.settled = this.settled.then(async () => {
      if (this.next === "clipboard" || this.next === null) this.refusal = await this.#readClipboard();
      if (this.#abandoned || this.refusal || this.next === "clipboard") return;
      this.#draft.quote = this.next ?? this.#draft.quote;
    });
  }

  /** A later opening has taken over. */
  abandon(): void {
    this.#abandoned = true;
  }

  async #readSelection(): Promise<void> {
    const draft = this.#draft;
    const written = draft.text;
    const [content] = await Promise.all([this.#host.selection(), draft.restored]);
    if (this.#abandoned) return;
    const selection = attachable(content, "selection");
    const kept: Attachment | null = draft.quote && { ...draft.quote, origin: "draft" };
    const seen = content.type === "text" ? digest(content.text) : null;
    if (kept && isSame(kept, selection)) {
      draft.quote = { ...kept, origin: "selection" };
      this.#found = [draft.quote];
    } else {
      const isOwn = (text: string) => written.includes(text) || text === draft.ownSelection;
      const isNew = content.type === "text" && seen !== draft.selectionSeen && !isOwn(content.text);
      draft.quote = isNew && !draft.isRetry ? selection : kept;
      this.#found = [selection, kept].filter((found) => found !== null);
    }
    draft.selectionSeen = seen;
    this.problem = content.type === "unavailable" ? content.problem : null;
    this.reading = false;
    if (!selection) void this.#readClipboard();
  }

  /** Gives the reason if there is nothing to offer. */
  async #readClipboard(): Promise<string | null> {
    const content = await this.#host.clipboard();
    const clipboard = attachable(content, "clipboard");
    this.#clipboardRead = true;
    if (content.type === "unavailable") return content.problem.message;
    if (!clipboard) return content.type === "secret" ? t("prompt-clipboard-secret") : t("prompt-clipboard-empty");
    if (!this.#found.some((found) => isSame(found, clipboard))) this.#found = [...this.#found, clipboard];
    return null;
  }
}
