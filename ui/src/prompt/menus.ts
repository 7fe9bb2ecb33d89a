// What each of the window's pickers offers.

import type { Host } from "../ipc/host";
import type { Catalogue, Destination, Installation, ModelChoice, ModelEntry, State, Target } from "../ipc/wire";
import { ago } from "../shared/clock";
import type { Binding } from "../shared/keyboard.svelte";
import { findSession, isRunning, projectName, stateWord } from "../shared/names";
import { everywhere, query } from "../shared/requests.svelte";
import { t } from "../shared/text";
import type { Aim } from "./aim.svelte";
import type { Option } from "./composer/options";
import { targetIcon, targetTitle } from "./words";

export interface Choice extends Option {
  /** It finds the row again among those that replace `meanwhile`. */
  id?: string;
  /** If it gives a promise, the window waits for that and shows its failure. */
  run: () => unknown;
}

export interface Menu {
  title: string;
  /** A snapshot, so that no row moves while the user picks. */
  choices: Promise<Choice[]>;
  /** Some of them, to pick from while the rest is late. */
  meanwhile?: () => Promise<Choice[]>;
  /** A row made of what was typed. */
  typed?: (text: string) => Choice | null;
  /** Something more to do with the active row. It gives the rows as they are afterwards. */
  aside?: { keys: string; label: (choice: Choice) => string; run: (choice: Choice) => Promise<Choice[]> };
}

const FOLDER = /^(([\w.@-]+:)?[/~]|[a-z]:[\\/]|\\\\)/i;

export function targetMenu(
  host: Host,
  state: State | null,
  aim: Pick<Aim, "target" | "turnTo">,
  offers: (target: Target) => boolean = () => true,
): Menu {
  const choice = ({ target, title, directory, at }: Destination): Choice => {
    const session = target.type === "session" ? findSession(state, target.id) : undefined;
    const when = session && isRunning(session.state) ? stateWord(session.state) : ago(at);
    return {
      id: JSON.stringify(target),
      label: targetTitle(state, target, title),
      detail: projectName(state, directory),
      note: target.type === "session" ? when : directory,
      icon: session?.state ?? targetIcon(target),
      current: JSON.stringify(target) === JSON.stringify(aim.target),
      run: () => aim.turnTo(target),
    };
  };
  const startIn = async (directory: string) =>
    aim.turnTo((await query(host, { type: "resolve", directory, session: null, new: true }, "target")).target);
  const [choices, meanwhile] = everywhere({ type: "destinations" }, async (request) => {
    const { destinations } = await query(host, request, "destinations");
    return destinations.filter(({ target }) => offers(target)).map(choice);
  });
  return {
    title: t("prompt-find-target"),
    choices,
    meanwhile,
    typed: (text) =>
      FOLDER.test(text)
        ? { label: t("prompt-new-session"), detail: text, icon: "plus", run: () => startIn(text) }
        : null,
  };
}

export function agentMenu(catalogue: Promise<Catalogue>, current: string | null, aim: Aim): Menu {
  const choices = catalogue.then(({ agents }) =>
    agents.map(({ name, description }) => ({
      label: name,
      detail: description,
      current: name === current,
      run: () => aim.choose({ agent: name }),
    })),
  );
  return { title: t("prompt-find-agent"), choices };
}

const isChosen = (entry: ModelEntry, choice: ModelChoice | null) =>
  entry.provider === choice?.provider && entry.model === choice.model;

export function modelMenu(catalogue: Promise<Catalogue>, current: ModelChoice | null, aim: Aim): Menu {
  const choice = (entry: ModelEntry): Choice => {
    const { name, provider, model } = entry;
    const isCurrent = isChosen(entry, current);
    return {
      label: name,
      detail: `${provider}/${model}`,
      current: isCurrent,
      run: () => aim.choose({ model: isCurrent ? current : { provider, model, variant: null } }),
    };
  };
  return { title: t("prompt-find-model"), choices: catalogue.then(({ models }) => models.map(choice)) };
}

/** With no model chosen, the depths are those of the one that the agent would take. */
export function variantMenu(
  catalogue: Promise<Catalogue>,
  chosen: ModelChoice | null,
  agent: string | null,
  aim: Aim,
): Menu {
  const choices = catalogue.then(({ models, usual_models: usual }) => {
    const model = chosen ?? (usual.find(([name]) => name === agent) ?? usual[0])?.[1];
    if (!model) throw new Error(t("prompt-model-first"));
    return [null, ...(models.find((entry) => isChosen(entry, model))?.variants ?? [])].map((variant) => ({
      label: variant ?? t("prompt-no-variant"),
      detail: chosen ? undefined : model.model,
      current: variant === model.variant,
      run: () => aim.choose({ model: { ...model, variant } }),
    }));
  });
  return { title: chosen ? t("prompt-find-variant", { model: chosen.model }) : t("chat-change-depth"), choices };
}

export function opencodeMenu(host: Host, installations: Installation[], aim: Aim): Menu {
  const choices = installations.map(({ path, version, untested }) => ({
    icon: untested ? ("warning" as const) : undefined,
    note: untested?.message,
    label: t("prompt-opencode", { version }),
    detail: path,
    run: () => host.request({ type: "choose_opencode", path }).then(aim.lookAgain),
  }));
  return { title: t("prompt-find-opencode"), choices: Promise.resolve(choices) };
}

export function actionMenu(bindings: Binding[]): Menu {
  const choices = bindings.flatMap(({ label, keys, disabled, run }) =>
    label && keys && !disabled ? [{ label, keys, run: () => void run() }] : [],
  );
  return { title: t("prompt-find-action"), choices: Promise.resolve(choices) };
}
