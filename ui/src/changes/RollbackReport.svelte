<!-- Where a window's rollbacks stand: done, halted by conflicts, or failed. -->
<script lang="ts">
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import Conflicts from "./Conflicts.svelte";
  import OutcomeBar from "./OutcomeBar.svelte";
  import type { Rollbacks } from "./rollbacks.svelte";

  let { rollbacks }: { rollbacks: Rollbacks } = $props();
</script>

{#if rollbacks.outcome}
  {const outcome = $derived(rollbacks.outcome)}
  <OutcomeBar {outcome} undo={() => rollbacks.undo(outcome)} dismiss={() => rollbacks.dismiss()} />
{/if}
{#if rollbacks.halted}
  <Conflicts halted={rollbacks.halted} {rollbacks} />
{:else}
  <ProblemNotice problem={rollbacks.problem} />
{/if}
