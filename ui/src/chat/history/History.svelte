<!-- Every conversation that opencode has, in all projects. The search keeps the focus, and the arrows move the row. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Host } from "../../ipc/host";
  import type { ChatEntry, State } from "../../ipc/wire";
  import { stepped } from "../../prompt/composer/options";
  import Ago from "../../shared/Ago.svelte";
  import Button from "../../shared/Button.svelte";
  import { isComposing, matches } from "../../shared/chords";
  import Empty from "../../shared/Empty.svelte";
  import Icon from "../../shared/Icon.svelte";
  import ListKeys from "../../shared/ListKeys.svelte";
  import { answering } from "../../shared/machines";
  import { findSession, isRunning, projectName, sessionTitle } from "../../shared/names";
  import Notice from "../../shared/Notice.svelte";
  import Pending from "../../shared/Pending.svelte";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { everywhere, query, Remote } from "../../shared/requests.svelte";
  import { t } from "../../shared/text";
  import VirtualRows from "../../shared/VirtualRows.svelte";
  import { afterTyping } from "../pauses";
  import type { Upkeep } from "./upkeep.svelte";
  import UpkeepButtons from "./UpkeepButtons.svelte";

  interface Props {
    host: Host;
    world: State | null;
    /** The project to which the list can be narrowed. */
    directory: string | null;
    upkeep: Upkeep;
  }

  let { host, world, directory, upkeep }: Props = $props();

  const id = $props.id();
  const listed = new Remote<ChatEntry[]>();
  let text = $state("");
  let narrowed = $state(false);
  // The choice is kept by id, so that a list that is read again never slides under "Delete".
  let chosen = $state<string>();

  const reach = $derived(world && answering(world));
  const missing = $derived(world?.hosts.filter(({ link }) => link !== "connected").map(({ name }) => name) ?? []);
  const within = $derived(narrowed ? directory : null);
  const chats = $derived(listed.value?.map((chat) => ({ ...chat, key: chat.id })) ?? []);
  const active = $derived(chats.find(({ id }) => id === chosen) ?? chats[0]);

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event) || !active) return;
    const row = stepped(event, chats.indexOf(active), chats.length);
    if (row !== null) chosen = chats[row]?.id;
    else if (matches("Enter", event)) upkeep.open(active);
    else return;
    event.preventDefault();
  }

  $effect(() => {
    void [upkeep.edition, reach];
    const list = { type: "list_chats", query: text, directory: within } as const;
    const load = () => listed.load(...everywhere(list, async (request) => (await query(host, request, "chats")).chats));
    if (text !== "") return afterTyping(load);
    untrack(load);
  });
</script>

<div class="top-bar">
  <label class="row field grow">
    <Icon name="search" size={14} />
    <input
      class="grow"
      bind:value={text}
      role="combobox"
      aria-label={t("chat-history-search")}
      aria-expanded={chats.length > 0}
      aria-controls={id}
      aria-activedescendant={active && `${id}-${active.id}`}
      placeholder={t("chat-history-search")}
      spellcheck="false"
      oninput={() => (chosen = undefined)}
      {onkeydown}
      {@attach (input) => input.focus()}
    />
  </label>
  {#if directory !== null}
    <Button
      label={t("chat-history-only", { project: projectName(world, directory) })}
      look="quiet"
      keys="Mod+L"
      pressed={narrowed}
      onpress={() => (narrowed = !narrowed)}
    />
  {/if}
</div>

{#if !listed.value}
  <Pending problem={listed.problem} />
{:else}
  <ProblemNotice problem={listed.problem} />
  {#if missing.length > 0}<Notice
      icon="disconnected"
      message={t("chat-history-lacks", { hosts: missing.join(", ") })}
    />{/if}
  {#if active}
    <div class="column list">
      <VirtualRows {id} items={chats} current={active.key} role="grid" aria-label={t("chat-history")}>
        {#snippet row(chat)}
          {const state = $derived(findSession(world, chat.id)?.state ?? "idle")}
          <!-- svelte-ignore a11y_interactive_supports_focus (the search field stands for the row) -->
          <div
            id="{id}-{chat.id}"
            class="row chat"
            role="row"
            aria-selected={chat === active}
            onpointermove={() => (chosen = chat.id)}
          >
            <button type="button" class="row grow" role="gridcell" tabindex="-1" onclick={() => upkeep.open(chat)}>
              <Icon
                name={isRunning(state) || state === "failed" ? state : chat.favourite ? "starred" : "chat"}
                size={14}
              />
              <span class="clip title">{sessionTitle(chat.title)}</span>
            </button>
            {#if chat === active}<div class="row tools" role="gridcell"><UpkeepButtons {upkeep} {chat} /></div>{/if}
            <span class="clip muted figure project" role="gridcell" title={chat.directory}>
              {projectName(world, chat.directory)}
            </span>
            <span class="when" role="gridcell"><Ago at={chat.used_at} /></span>
          </div>
        {/snippet}
      </VirtualRows>
    </div>
    <ListKeys enter={t("open")} escape={t("back")} />
  {:else if text === ""}
    <Empty icon="chat" title={t("chat-history-empty")} hint={t("chat-history-empty-hint")} />
  {:else}
    <Empty icon="search" title={t("prompt-no-match")} />
  {/if}
{/if}

<style>
  .top-bar {
    padding-inline: 8px;
    background: var(--panel);
  }
  .list {
    padding-top: 4px;
  }
  .chat {
    height: 100%;
    padding-right: 8px;
    border-radius: 6px;
  }
  [aria-selected="true"] {
    background: var(--chosen);
  }
  button {
    height: var(--control);
    padding-left: 10px;
  }
  .title {
    font-weight: 500;
  }
  .project {
    width: min(12rem, 20vw);
  }
  .tools {
    gap: 2px;
  }
  .when {
    min-width: 5rem;
    text-align: right;
  }
</style>
