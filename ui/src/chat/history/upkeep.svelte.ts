import type { Host } from "../../ipc/host";
import type { ChatEntry } from "../../ipc/wire";
import { Errands } from "../../shared/errands.svelte";
import { sessionTitle } from "../../shared/names";
import { query } from "../../shared/requests.svelte";
import { t } from "../../shared/text";
import type { Tabs } from "../tabs.svelte";

export type Chat = Omit<ChatEntry, "used_at">;

/** Something that needs a word from the user first. */
export interface Asking {
  what: "rename" | "delete";
  chat: Chat;
}

/** What can be done with a whole conversation, from its tab and from the history alike. */
export class Upkeep extends Errands {
  asking = $state.raw<Asking | null>(null);
  /** What the last of these did, where nothing on screen shows it. */
  outcome = $state<string | null>(null);
  /** Goes up with each change to the history. */
  edition = $state(0);

  readonly #host: Host;
  readonly #tabs: Tabs;
  readonly #onopen: () => void;

  constructor(host: Host, tabs: Tabs, onopen: () => void) {
    super();
    [this.#host, this.#tabs, this.#onopen] = [host, tabs, onopen];
  }

  ask(asking: Asking | null): void {
    [this.asking, this.problem] = [asking, null];
  }

  open({ id, title, directory }: Pick<Chat, "id"> & Partial<Chat>): void {
    this.#tabs.open(id, { title, directory });
    this.#onopen();
  }

  favourite({ id, favourite }: Chat): void {
    this.#change(`favourite ${id}`, () => this.#host.request({ type: "favourite_chat", session: id, on: !favourite }));
  }

  rename({ id }: Chat, title: string): void {
    this.#change(`rename ${id}`, async () => {
      await this.#host.request({ type: "rename_chat", session: id, title });
      for (const tab of this.#tabsOf(id)) tab.title = title;
    });
  }

  delete({ id }: Chat): void {
    this.#change(`delete ${id}`, async () => {
      await this.#host.request({ type: "delete_chat", session: id });
      for (const tab of this.#tabsOf(id)) if (tab.draft.isEmpty) this.#tabs.close(tab);
    });
  }

  fork(session: string, before: string | null): void {
    this.#change(`fork ${session}`, async () => {
      this.open({ id: (await query(this.#host, { type: "fork_chat", session, before }, "chat_made")).session });
    });
  }

  export({ id, title }: Chat): void {
    this.#change(`export ${id}`, async () => {
      const { text } = await query(this.#host, { type: "export_chat", session: id }, "text");
      const path = await this.#host.saveExport(sessionTitle(title), text);
      this.outcome = t("chat-exported", { path });
    });
  }

  #tabsOf(id: string) {
    return this.#tabs.all.filter(({ session }) => session === id);
  }

  #change(name: string, work: () => Promise<unknown>): void {
    void this.run(async () => {
      const { asking } = this;
      this.outcome = null;
      await work();
      if (this.asking === asking) this.asking = null;
      this.edition++;
    }, name);
  }
}
