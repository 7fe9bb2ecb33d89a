<!-- Who answers, how full the context is, and the ways to send and to stop. -->
<script lang="ts">
  import type { Catalogue, ModelChoice } from "../../ipc/wire";
  import type { Aim } from "../../prompt/aim.svelte";
  import { agentMenu, modelMenu, opencodeMenu, variantMenu, type Menu } from "../../prompt/menus";
  import Button from "../../shared/Button.svelte";
  import { chordLabel } from "../../shared/chords";
  import { useKeyboard } from "../../shared/keyboard.svelte";
  import { t } from "../../shared/text";
  import { visibleLine } from "../../shared/visible";
  import { useReader } from "../reader";
  import type { Tab } from "../tabs.svelte";
  import { withPins } from "./pins";
  import Ring from "./Ring.svelte";
  import type { Delivery } from "./send";

  interface Props {
    tab: Tab;
    aim: Aim;
    sendKeys: string;
    canSend: boolean;
    isCommand: boolean;
    deliver: (delivery: Delivery) => void;
    show: (menu: Menu) => void;
  }

  let { tab, aim, sendKeys, canSend, isCommand, deliver, show }: Props = $props();

  const reader = useReader();
  const keyboard = useKeyboard();
  const about = $derived(tab.thread?.about);
  // A session of opencode 2 names no agent or model until one is chosen, so those of its last answer stand in.
  const last = $derived(tab.thread?.entries?.findLast(({ message }) => message.author === "agent")?.message);
  const lastModel = $derived(last?.model);
  const agent = $derived(tab.draft.agent ?? about?.agent ?? aim.outlook?.agent ?? last?.agent ?? null);
  const model = $derived(tab.draft.model ?? about?.model ?? aim.outlook?.model ?? choiceOf(lastModel));
  const sendWord = $derived.by(() => {
    if (tab.sending.busy) return t("prompt-sending");
    return isCommand ? t("chat-run") : aim.isBusy ? t("prompt-steer") : t("prompt-send");
  });

  function choiceOf(written?: string | null): ModelChoice | null {
    const [provider, ...name] = written?.split("/") ?? [];
    return provider && name.length > 0 ? { provider, model: name.join("/"), variant: null } : null;
  }

  function offer(menu: (catalogue: Promise<Catalogue>) => Menu) {
    if (aim.outlook?.choose_from.length) show(opencodeMenu(reader.host, aim.outlook.choose_from, aim));
    else if (aim.directory) show(menu(aim.catalogue(aim.directory)));
  }

  const pickers = $derived([
    {
      keys: "Mod+G",
      label: t("prompt-change-agent"),
      word: agent ?? t("prompt-agent"),
      disabled: !aim.directory,
      run: () => offer((catalogue) => agentMenu(catalogue, agent, aim)),
    },
    {
      keys: "Mod+L",
      label: t("prompt-change-model"),
      word: model?.model ?? t("prompt-model"),
      disabled: !aim.directory,
      run: () => offer((catalogue) => withPins(modelMenu(catalogue, model, aim))),
    },
    {
      keys: "Mod+Shift+L",
      label: t("chat-change-depth"),
      word: model?.variant ?? t("chat-depth"),
      disabled: !aim.directory,
      run: () => offer((catalogue) => variantMenu(catalogue, model, agent, aim)),
    },
  ]);
  for (const index of [0, 1, 2]) keyboard.bind(() => pickers[index] ?? { keys: undefined, run() {} });

  function stop() {
    const { session } = tab;
    if (session !== null) reader.run(() => reader.host.request({ type: "abort", session }));
  }
</script>

<div class="row footer">
  <div class="row pickers">
    {#each pickers as { keys, label, word, disabled, run } (keys)}
      <Button
        label={visibleLine(word)}
        name="{label}: {word}"
        title="{label} ({chordLabel(keys)})"
        look="picker"
        {disabled}
        onpress={run}
      />
    {/each}
  </div>
  {#if about}<Ring {about} busy={aim.isBusy} />{/if}
  <span class="grow"></span>
  {#if aim.isBusy}
    <Button
      label={t("chat-queue")}
      title={t("prompt-queue")}
      look="quiet"
      keys="Alt+Enter"
      disabled={!canSend || isCommand}
      onpress={() => deliver("queue")}
    />
    <Button label={t("stop")} name={t("prompt-abort")} look="quiet" keys="Mod+." onpress={stop} />
  {/if}
  <span class="row send">
    <Button
      label={sendWord}
      title={aim.isBusy && !isCommand ? t("prompt-busy") : undefined}
      look="primary"
      shownKeys={sendKeys}
      disabled={!canSend}
      onpress={() => deliver("steer")}
    />
  </span>
</div>

<style>
  .footer {
    gap: 2px;
    padding: 0 6px 6px 8px;
  }
  .pickers {
    gap: 4px;
    min-width: 0;
  }
  /* Room for any of its words, so that a turn that begins or ends leaves it where it is. */
  .send > :global(button) {
    min-width: 7.5rem;
    margin-left: 4px;
  }
  @container (max-width: 50rem) {
    .footer :global(button::after) {
      display: none;
    }
    .send > :global(button) {
      min-width: 5rem;
      padding-inline: 8px;
    }
  }
</style>
