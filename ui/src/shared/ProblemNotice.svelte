<script lang="ts">
  import type { Problem } from "../ipc/wire";
  import Notice from "./Notice.svelte";

  let { problem }: { problem: Problem | null } = $props();

  /** A refusal changed nothing, so it is a warning and not an error. */
  const REFUSALS = ["settled", "file_changed", "refused"];
</script>

{#if problem}
  <Notice tone={REFUSALS.includes(problem.code) ? "warning" : "failed"} message={problem.message} hint={problem.hint} />
{/if}
