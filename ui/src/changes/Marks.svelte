<!-- The tags of a change or a file: where it came from, and how much of it is rolled back. -->
<script lang="ts">
  import type { Cause, ChangeState } from "../ipc/wire";
  import { t } from "../shared/text";

  let { cause = "edit", state = "applied" }: { cause?: Cause; state?: ChangeState } = $props();
</script>

{#if state === "rolled_back"}
  <span class="tag">{t("change-rolled-back")}</span>
{:else}
  {#if cause === "shell"}
    <span class="tag warn" title={t("change-shell-hint")}>{t("change-shell")}</span>
  {:else if cause === "overwrote_save"}
    <span class="tag warn">{t("change-overwrote")}</span>
  {:else if cause === "reviewed"}
    <span class="tag" title={t("change-reviewed-hint")}>{t("change-reviewed")}</span>
  {/if}
  {#if state === "partly_rolled_back"}<span class="tag">{t("change-partly-rolled-back")}</span>{/if}
{/if}

<style>
  .warn {
    background: var(--warn-bg);
    color: var(--warn);
  }
</style>
