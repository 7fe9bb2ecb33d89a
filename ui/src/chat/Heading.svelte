<script lang="ts">
  import type { Conversation, State } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { projectName, sessionTitle } from "../shared/names";
  import { t } from "../shared/text";
  import type { Upkeep } from "./history/upkeep.svelte";
  import UpkeepButtons from "./history/UpkeepButtons.svelte";
  import { useReader } from "./reader";

  interface Props {
    world: State | null;
    about: Conversation;
    upkeep: Upkeep;
    find: () => void;
  }

  let { world, about, upkeep, find }: Props = $props();

  const reader = useReader();
  const showChanges = () => reader.host.show({ type: "changes", session: about.parent ?? about.id, turn: null });
</script>

<div class="row heading">
  <strong class="clip project" title={about.directory}>{projectName(world, about.directory)}</strong>
  <h1 class="clip muted">{sessionTitle(about.title)}</h1>
  {#if about.parent !== null}
    {const parent = $derived(about.parent)}
    <span class="tag">{t("chat-subagent")}</span>
    <Button label={t("chat-open-parent")} look="quiet" onpress={() => reader.open(parent)} />
  {/if}
  <div class="row grow tools">
    <Button label={t("chat-find")} icon="search" look="quiet" keys="Mod+F" onpress={find} />
    <Button label={t("see-changes")} icon="file" look="quiet" keys="Mod+Shift+D" onpress={showChanges} />
    <UpkeepButtons {upkeep} chat={about} />
  </div>
</div>

<style>
  .heading {
    flex: none;
    padding: 4px 8px 4px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  .project {
    flex: none;
    max-width: 30%;
  }
  h1 {
    font-weight: normal;
  }
  .tools {
    justify-content: flex-end;
    gap: 2px;
    min-width: max-content;
  }
</style>
