<script lang="ts">
  import type { State } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { labelOf } from "../shared/machines";
  import { findSession, projectName, sessionTitle, stateWord } from "../shared/names";
  import { t } from "../shared/text";
  import type { Tab, Tabs } from "./tabs.svelte";

  interface Props {
    tabs: Tabs;
    world: State | null;
    /** Another page is in front of the current tab. */
    covered: boolean;
    uncover: () => void;
  }

  let { tabs, world, covered, uncover }: Props = $props();

  const MIDDLE_BUTTON = 1;

  function select(tab: Tab | undefined) {
    tabs.current = tab ?? tabs.current;
    uncover();
  }

  function step(by: number) {
    tabs.step(by);
    uncover();
  }

  const keyboard = useKeyboard();
  keyboard.bind(() => ({ keys: "Mod+PageDown", label: t("chat-next-tab"), run: () => step(1) }));
  keyboard.bind(() => ({ keys: "Mod+PageUp", label: t("chat-previous-tab"), run: () => step(-1) }));
  keyboard.bind(() => ({
    keys: "Mod+W",
    label: t("chat-close-tab"),
    run: () => (covered ? uncover() : tabs.current && tabs.close(tabs.current)),
  }));
  for (let place = 0; place < 9; place++) {
    keyboard.bind(() => ({ keys: `Mod+${place + 1}`, run: () => select(tabs.all[place]) }));
  }

  const reveal = (tab: HTMLElement) => tab.scrollIntoView({ inline: "nearest", block: "nearest" });
</script>

<div class="row strip" role="tablist" aria-label={t("chat-tabs")}>
  {#each tabs.all as tab (tab.key)}
    {const session = $derived(findSession(world, tab.session))}
    {const title = $derived(tab.session === null ? t("chat-new") : sessionTitle(session?.title || tab.title))}
    {const mark = $derived(session?.state === "idle" ? undefined : session?.state)}
    {const machine = $derived(labelOf(tab.place))}
    {const selected = $derived(tab === tabs.current && !covered)}
    <div class={["row tab", { selected }]} role="presentation" {@attach selected && reveal}>
      <button
        type="button"
        class="row grow"
        role="tab"
        aria-selected={selected}
        aria-label={[title, machine, mark && stateWord(mark)].filter(Boolean).join(", ")}
        title={tab.directory ? `${projectName(world, tab.directory)} · ${title}` : title}
        onclick={() => select(tab)}
        onauxclick={({ button }) => button === MIDDLE_BUTTON && tabs.close(tab)}
      >
        <Icon name={mark ?? "chat"} size={14} />
        {#if machine}<span class="tag clip">{machine}</span>{/if}
        <span class="clip">{title}</span>
      </button>
      <Button
        label={t("chat-close-tab")}
        name={t("chat-close-tab-named", { title })}
        icon="close"
        look="quiet"
        onpress={() => tabs.close(tab)}
      />
    </div>
  {/each}
</div>

<style>
  .strip {
    gap: 4px;
    min-width: 0;
    overflow-x: auto;
    scrollbar-width: none;
  }
  /* One width for all, so that a title that arrives moves no tab. */
  .tab {
    flex: 0 1 auto;
    gap: 0;
    width: calc(184 * var(--px));
    min-width: calc(96 * var(--px));
    padding-right: 2px;
    border-radius: 6px;
    box-shadow: inset 0 0 0 1px var(--line);
    color: var(--muted);
  }
  .tab:has(.tag) {
    width: calc(240 * var(--px));
  }
  .tab:hover {
    background: var(--hover);
  }
  .tab.selected {
    background: var(--chosen);
    color: var(--text);
  }
  [role="tab"] {
    gap: 6px;
    height: var(--control);
    padding-left: 8px;
    border-radius: 6px;
    font-weight: 500;
  }
  .tag {
    max-width: 45%;
  }
  .tab:not(.selected, :hover, :focus-within) > :global(.icon) {
    opacity: 0;
  }
</style>
