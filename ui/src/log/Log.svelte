<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { LogFilter, State } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import { narrows, NO_FILTER } from "./filter";
  import Filters from "./Filters.svelte";
  import Lines from "./Lines.svelte";
  import { Tail } from "./tail.svelte";

  let { host, world, filter = $bindable() }: { host: Host; world: State; filter: LogFilter } = $props();

  let visibility = $state(document.visibilityState);
  const tail = $derived(new Tail(host, filter));

  $effect(() => (visibility === "hidden" ? undefined : tail.follow()));
</script>

<svelte:document onvisibilitychange={() => (visibility = document.visibilityState)} />

<Filters {world} bind:filter />
{#if !tail.lines}
  <Pending problem={tail.problem} />
{:else}
  <ProblemNotice problem={tail.problem} />
  {#if tail.lines.length > 0}
    <Lines lines={tail.lines} {world} />
  {:else if narrows(filter)}
    <Empty icon="quote" title={t("log-no-match")} hint={t("log-no-match-hint")}>
      <Button label={t("log-clear")} onpress={() => (filter = NO_FILTER)} />
    </Empty>
  {:else}
    <Empty icon="quote" title={t("log-empty")} hint={t("start-opencode")} />
  {/if}
{/if}
