<script lang="ts">
  import Icon from "../shared/Icon.svelte";
  import { stateWord } from "../shared/names";
  import type { Destination } from "./targets";

  let { destination }: { destination: Destination } = $props();
</script>

<Icon name={destination.session?.state ?? "bell"} />
{#if destination.project}<strong class="clip">{destination.project}</strong>{/if}
<span class="grow clip">{destination.title}</span>
{#if destination.session}<span class="muted state">{stateWord(destination.session.state)}</span>{/if}

<style>
  strong {
    max-width: 40%;
  }
  .state {
    font-size: 12px;
  }
</style>
