import type { Host } from "../ipc/host";
import type { State } from "../ipc/wire";
import { useKeyboard, type Binding } from "../shared/keyboard.svelte";
import { Action, query } from "../shared/requests.svelte";
import { t } from "../shared/text";
import type { Aim } from "./aim.svelte";
import type { Draft } from "./draft.svelte";
import { actionMenu, agentMenu, modelMenu, opencodeMenu, targetMenu, variantMenu } from "./menus";
import type { Choice, Menu } from "./menus";

interface Surroundings {
  host: Host;
  draft: Draft;
  aim: Aim;
  state: () => State | null;
  locked: () => boolean;
  /** Keys that others handle, for the list of actions. */
  listed: () => Binding[];
}

/** All that the window does besides sending: its pickers, its commands for a session, and their keys. */
export class Controls {
  menu = $state.raw<Menu | null>(null);
  /** What the last command did, in words. */
  outcome = $state<string | null>(null);
  readonly working = new Action();

  readonly #keyboard = useKeyboard();
  readonly #it: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#it = surroundings;
    const { aim, locked } = surroundings;
    const bind = (source: () => [keys: string, label: string, applies: unknown, run: () => void]) =>
      this.#keyboard.bind(() => {
        const [keys, label, applies, run] = source();
        return { keys, label, disabled: locked() || !applies, run };
      });
    bind(() => ["Mod+T", t("prompt-change-target"), true, this.chooseTarget]);
    bind(() => ["Mod+N", t("prompt-new-session"), aim.directory, this.startNew]);
    bind(() => ["Mod+G", t("prompt-change-agent"), aim.directory, this.chooseAgent]);
    bind(() => ["Mod+L", t("prompt-change-model"), aim.directory, this.chooseModel]);
    bind(() => ["Mod+Shift+L", t("prompt-change-variant"), aim.directory, this.#chooseVariant]);
    bind(() => ["Mod+.", t("prompt-abort"), aim.isBusy, this.#abort]);
    bind(() => ["Mod+Shift+R", t("prompt-refresh"), aim.directory, this.#refresh]);
    bind(() => ["Mod+Shift+C", t("prompt-copy-resume"), aim.id, this.#copyResumeCommand]);
    this.#keyboard.bind(() => ({ keys: "Mod+K", run: this.chooseAction }));
  }

  get agent() {
    return this.#it.draft.agent ?? this.#it.aim.outlook?.agent ?? null;
  }

  get model() {
    return this.#it.draft.model ?? this.#it.aim.outlook?.model ?? null;
  }

  reset(): void {
    this.menu = this.outcome = this.working.problem = null;
  }

  back = (): void => void (this.menu = null);

  choose = (choice: Choice): void => {
    this.reset();
    const running = choice.run();
    if (running instanceof Promise) void this.working.run(() => running);
  };

  chooseTarget = (): void => void (this.menu = targetMenu(this.#it.host, this.#it.state(), this.#it.aim));

  chooseAgent = (): void => this.#fromCatalogue((catalogue) => agentMenu(catalogue, this.agent, this.#it.aim));

  chooseModel = (): void => this.#fromCatalogue((catalogue) => modelMenu(catalogue, this.model, this.#it.aim));

  chooseOpencode = (): void => {
    const { host, aim } = this.#it;
    this.menu = opencodeMenu(host, aim.outlook?.choose_from ?? [], aim);
  };

  chooseAction = (): void => {
    this.menu = actionMenu([...this.#keyboard.bindings, ...this.#it.listed()]);
  };

  startNew = (): void => {
    const { aim } = this.#it;
    if (aim.directory) aim.turnTo({ type: "new_session", directory: aim.directory });
  };

  #chooseVariant = (): void =>
    this.#fromCatalogue((catalogue) => variantMenu(catalogue, this.model, this.agent, this.#it.aim));

  #fromCatalogue(menu: (catalogue: ReturnType<Aim["catalogue"]>) => Menu): void {
    const { aim } = this.#it;
    if (aim.outlook?.choose_from.length) this.chooseOpencode();
    else if (aim.directory) this.menu = menu(aim.catalogue(aim.directory));
  }

  /** Runs `work` on the session or the project, if there is one, and shows the words that it gives. */
  #command(subject: string | null, work: (subject: string) => Promise<string>): void {
    this.reset();
    if (subject) void this.working.run(async () => (this.outcome = await work(subject)));
  }

  #abort = (): void =>
    this.#command(this.#it.aim.id, async (session) => {
      await this.#it.host.request({ type: "abort", session });
      return t("prompt-aborted");
    });

  #refresh = (): void =>
    this.#command(this.#it.aim.directory, async (directory) => {
      this.#it.aim.turnTo((await query(this.#it.host, { type: "refresh", directory }, "target")).target);
      return t("prompt-refreshed");
    });

  #copyResumeCommand = (): void =>
    this.#command(this.#it.aim.id, async (session) => {
      const { text } = await query(this.#it.host, { type: "resume_command", session }, "text");
      await this.#it.host.copy(text);
      return t("prompt-copied", { command: text });
    });
}
