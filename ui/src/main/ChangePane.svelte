<script lang="ts">
  import { onMount, type Snippet } from "svelte";
  import type { Change, Detail } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { sessionTitle } from "../shared/names";
  import Pending from "../shared/Pending.svelte";
  import { Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";

  interface Props {
    change: Change;
    project: string;
    busy: boolean;
    load: (id: string) => Promise<Detail>;
    rollBack: () => void;
    children: Snippet;
  }

  let { change, project, busy, load, rollBack, children }: Props = $props();

  const detail = new Remote<Detail>();
  onMount(() => void detail.load(load(change.id)));

  /** Lets the arrow keys scroll the diff, unless they are moving through the list. */
  function focusIfIdle(diff: HTMLElement) {
    if (!document.activeElement?.closest("aside")) diff.focus();
  }
</script>

<div class="column">
  <header class="top-bar">
    <h2 class="clip" title={change.directory}>{project}</h2>
    <span class="grow clip muted">{sessionTitle(change.title)}</span>
    <Button
      label={t("roll-back")}
      keys="Mod+Backspace"
      disabled={busy || change.state === "rolled_back"}
      onpress={rollBack}
    />
  </header>
  {@render children()}
  <!-- Loaded here, so that the other tabs open without the editor. -->
  {#await import("../diff/Files.svelte") then { default: Files }}
    {#if detail.value?.type === "edit"}
      <section class="scroll" aria-label={t("change-detail")} tabindex="-1" {@attach focusIfIdle}>
        <Files files={detail.value.files} directory={change.directory} />
      </section>
    {:else}
      <Pending problem={detail.problem} />
    {/if}
  {/await}
</div>

<style>
  section {
    outline: none;
  }
</style>
