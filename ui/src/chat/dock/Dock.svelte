<!-- All that is under the messages. It is laid out from the bottom, so that what comes and goes above moves no button. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { Dropped, Host, Opening, Status } from "../../ipc/host";
  import type { ReturnedPrompt, Target } from "../../ipc/wire";
  import { aimOf } from "../../prompt/aim.svelte";
  import { attach, MOST_IN_BOX } from "../../prompt/composer/attachments";
  import Composer from "../../prompt/composer/Composer.svelte";
  import { opencodeMenu, targetMenu, type Menu } from "../../prompt/menus";
  import { excess } from "../../prompt/request";
  import { useKeyboard } from "../../shared/keyboard.svelte";
  import { isDown, machineOf } from "../../shared/machines";
  import { t } from "../../shared/text";
  import { useReader } from "../reader";
  import { commandIn } from "../shell";
  import type { Tab } from "../tabs.svelte";
  import AskCard from "./AskCard.svelte";
  import { fileOf } from "./drops";
  import Footer from "./Footer.svelte";
  import MenuPanel from "./MenuPanel.svelte";
  import Notices from "./Notices.svelte";
  import Queued from "./Queued.svelte";
  import { send, type Delivery } from "./send";
  import Todos from "./Todos.svelte";
  import { vocabularyOf } from "./vocabulary.svelte";

  interface Props {
    host: Host;
    status: Status;
    opening: Opening;
    tab: Tab;
    onsent: () => void;
  }

  let { host: givenHost, status, opening, tab: givenTab, onsent }: Props = $props();

  const [host, tab] = untrack(() => [givenHost, givenTab] as const);
  const { draft, sending } = tab;
  const reader = useReader();
  const aim = aimOf(host, draft, () => status.state);
  const words = vocabularyOf(host, aim);
  let composer: Composer;
  let menu = $state.raw<Menu | null>(null);

  /** An ask's buttons rest for a moment whenever this goes up. */
  let moves = $state(0);
  const about = $derived(tab.thread?.about);
  const asks = $derived(
    status.state?.asks.filter(({ session }) => session !== null && [tab.session, about?.parent].includes(session)) ??
      [],
  );
  const sendKeys = $derived(status.state?.preferences.send_key === "ctrl-enter" ? "Mod+Enter" : "Enter");
  const command = $derived(commandIn(draft.text));
  const tooMuch = $derived(excess(draft));
  const undoPending = $derived(Boolean(about?.undone_from));
  const isOpen = $derived(!tab.thread?.deleted && !isDown(machineOf(status.state, tab.place)));
  const canSend = $derived(isOpen && !draft.isEmpty && command !== "" && !tooMuch && !sending.busy);

  export const focus = () => composer.focus();

  export function quote(text: string) {
    if (text.length > MOST_IN_BOX) draft.attachments = [...draft.attachments, attach({ type: "text", text }, "paste")];
    else if (text.trim() !== "") write(`${text.trim().replace(/^/gm, "> ")}\n\n`);
  }

  export function chooseProject() {
    const turnTo = (target: Target) => {
      if (target.type === "session") return;
      aim.turnTo(target);
      [tab.target, tab.directory] = [target, target.directory];
    };
    const isNew = ({ type }: Target) => type === "new_session" || type === "new_worktree";
    menu = { ...targetMenu(host, status.state, { target: tab.target, turnTo }, isNew), title: t("chat-find-project") };
  }

  export function drop(files: Dropped[]) {
    if (files.length > 0) reader.run(async () => composer.attachFiles(files.map(fileOf)));
    focus();
  }

  function write(text: string) {
    tab.write(text);
    void afterWriting();
  }

  function takeBack(prompt: ReturnedPrompt) {
    tab.takeBack(prompt);
    void afterWriting();
  }

  /** The box has grown, and may have pushed Allow under the pointer that is about to click again. */
  async function afterWriting() {
    moves++;
    await tick();
    // Another tab may be in front by now.
    composer?.focus([draft.text.length, draft.text.length]);
  }

  /** A pasted notebook cell begins with `!` too. The paste goes on, behind a space. */
  function keepPasteAMessage({ target: box, clipboardData, defaultPrevented }: ClipboardEvent) {
    if (defaultPrevented || !(box instanceof HTMLTextAreaElement) || box.selectionStart > 0) return;
    if (commandIn(clipboardData?.getData("text/plain") ?? "") !== null)
      box.setRangeText(" ", 0, box.selectionEnd, "end");
  }

  async function deliver(delivery: Delivery, dropUndo = false) {
    const { target } = tab;
    if (!target) return chooseProject();
    if (aim.outlook?.choose_from.length) return void (menu = opencodeMenu(host, aim.outlook.choose_from, aim));
    if (!canSend || (undoPending && !dropUndo)) return;
    onsent();
    focus();
    await sending.run(async () => {
      await composer.settled();
      if (!excess(draft)) await send(host, tab, target, delivery, dropUndo);
    });
    words.refresh();
  }

  useKeyboard().bind(() => ({ keys: "Mod+E", label: t("chat-to-box"), run: focus }));

  $effect.pre(() => {
    const { target } = tab;
    if (target && isOpen) untrack(() => aim.open(target));
  });

  $effect(() => untrack(() => composer.focus(tab.caret ?? [draft.text.length, draft.text.length])));
</script>

<div class={["dock", { asking: asks.length > 0 }]}>
  <div class="above">
    {#if about}
      <Todos todos={about.todos} />
      <Queued {about} onback={takeBack} />
    {/if}
    <Notices {status} {tab} {aim} {tooMuch} {undoPending} {canSend} dropUndo={() => deliver("steer", true)} />
  </div>
  <AskCard {host} world={status.state} {opening} {moves} {asks} leave={focus} />
  <div class={["composer", { shell: command !== null }]} onpaste={keepPasteAMessage}>
    {#if menu}
      {#key menu}<MenuPanel {menu} close={() => (menu = null)} leave={focus} />{/key}
    {/if}
    <Composer
      bind:this={composer}
      message={draft}
      vocabulary={words.vocabulary}
      placeholder={t("chat-placeholder")}
      locked={false}
      {sendKeys}
      takesFiles
      clipboard={() => host.clipboard()}
      send={() => deliver("steer")}
      onleave={(caret) => (tab.caret = caret)}
    />
    <Footer {tab} {aim} {sendKeys} {canSend} isCommand={command !== null} {deliver} show={(next) => (menu = next)} />
  </div>
</div>

<style>
  .dock {
    display: flex;
    flex: 0 1 auto;
    flex-direction: column;
    width: 100%;
    max-width: var(--page);
    min-height: 0;
    margin: 0 auto;
    padding: 0 12px 12px;
  }
  .above {
    flex: 0 1000 auto;
    min-height: 0;
    max-height: 35vh;
    overflow: auto;
  }
  .above :global(.notice) {
    margin-bottom: 6px;
    padding-inline: 12px 6px;
    border: 0;
    border-radius: 8px;
  }
  .composer {
    position: relative;
    flex: none;
    border: 1px solid var(--edge);
    border-radius: 10px;
    background: var(--raised);
  }
  .composer:has(:global(textarea:focus)) {
    border-color: var(--accent-text);
  }
  .composer > :global(.box) {
    font-size: var(--font-md);
  }
  .composer > :global(.box::after),
  .composer :global(textarea) {
    max-height: 30vh;
    padding: 10px 12px 4px;
  }
  .asking .composer > :global(.box::after),
  .asking .composer :global(textarea) {
    max-height: 12vh;
  }
  .shell > :global(.box) {
    font-family: var(--mono);
  }
  .composer :global(:is(.completions, .popover)) {
    position: absolute;
    z-index: 5;
    bottom: calc(100% + 6px);
    left: -1px;
    margin: 0;
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: 10px;
    background: var(--raised);
    box-shadow: 0 8px 24px #00000024;
  }
  .composer > :global(.completions) {
    right: -1px;
  }
  .composer :global(:is([role="listbox"], .rows)) {
    max-height: min(19rem, 100vh - 19rem);
  }
</style>
