<!-- Each file that many changes touched, once. -->
<script lang="ts">
  import type { Change } from "../ipc/wire";
  import { bucket } from "../shared/bucket";
  import { pathIn } from "../shared/names";
  import { t } from "../shared/text";
  import VirtualRows from "../shared/VirtualRows.svelte";
  import Marks from "./Marks.svelte";
  import { filesOf, jointState } from "./timeline";

  let { changes, directory }: { changes: Change[]; directory: string } = $props();

  const items = $derived(
    [...bucket(filesOf(changes), ({ path }) => path)]
      .map(([key, history]) => ({ key, history }))
      .sort((a, b) => (a.key < b.key ? -1 : 1)),
  );
</script>

<VirtualRows {items} role="list" aria-label={t("changed-files")}>
  {#snippet row({ key, history })}
    <div class="row" role="listitem">
      <code class="grow clip" title={key}>{pathIn(directory, key)}</code>
      <Marks cause={history.every(({ cause }) => cause === "shell") ? "shell" : "edit"} state={jointState(history)} />
      <span class="muted figure">{t("edit-count", { count: history.length })}</span>
    </div>
  {/snippet}
</VirtualRows>

<style>
  div {
    padding: 0 8px;
  }
</style>
