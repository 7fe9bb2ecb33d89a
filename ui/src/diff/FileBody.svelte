<script lang="ts">
  import type { FileDiff } from "../ipc/wire";
  import Notice from "../shared/Notice.svelte";
  import { t } from "../shared/text";
  import { drawRows } from "./editor";
  import { unseenChanges } from "./notes";
  import { patchRows, readSide, unifiedRows } from "./rows";

  let { file }: { file: FileDiff } = $props();

  const content = $derived(file.content);
  const { rows, notes } = $derived.by(() => {
    if (content.type === "opaque") {
      return { rows: [], notes: [t("diff-opaque", { before: content.before_size, after: content.after_size })] };
    }
    if (content.type === "inexact") return { rows: patchRows(content.patch), notes: [] };
    const [before, after] = [readSide(content.before), readSide(content.after)];
    const rows = unifiedRows(before, after);
    const notes = unseenChanges(before, after);
    if (rows.length === 0) notes.push(t("diff-empty"));
    else if (content.before === content.after && !content.lossy) notes.push(t("diff-same"));
    return { rows, notes };
  });
</script>

{#if content.type === "inexact"}
  <Notice tone="warning" message={t("diff-inexact")} hint={t("diff-inexact-hint")} />
{:else if content.type === "text" && content.lossy}
  <Notice tone="warning" message={t("diff-lossy")} hint={t("diff-lossy-hint")} />
{/if}
{#if notes.length > 0}<Notice message={notes.join(" ")} />{/if}
{#if rows.length > 0}
  <div class="diff-rows" {@attach (node) => drawRows(node, file.path, t("diff-of", { path: file.path }), rows)}></div>
{/if}
