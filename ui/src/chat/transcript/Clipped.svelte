<!-- Draws a part of a text that may be huge: its start, or the place of what is being looked for. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Button from "../../shared/Button.svelte";
  import { t } from "../../shared/text";
  import { useReader } from "../reader";

  let { text, most, children }: { text: string; most: number; children: Snippet<[string]> } = $props();

  const [STEP, LEAD] = [50_000, 200];
  const reader = useReader();
  let added = $state(0);
  const match = $derived(reader.pattern ? text.search(reader.pattern) : -1);
  let from = $derived(match > most - LEAD && text.length > most ? Math.max(0, match - LEAD) : 0);
  const rest = $derived(text.length - from - most - added);
</script>

{#if from > 0}<Button label={t("chat-show-start")} look="quiet" onpress={() => (from = 0)} />{/if}
{@render children(text.slice(from, from + most + added))}
{#if rest > 0}<Button label={t("chat-show-more", { count: rest })} look="quiet" onpress={() => (added += STEP)} />{/if}
