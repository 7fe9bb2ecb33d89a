<!-- The draft's quote, and what could take its place. -->
<script lang="ts">
  import Button from "../shared/Button.svelte";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { t } from "../shared/text";
  import AttachmentChip from "./composer/AttachmentChip.svelte";
  import Chip from "./composer/Chip.svelte";
  import type { Draft } from "./draft.svelte";
  import type { Quotes } from "./quotes.svelte";

  interface Props {
    draft: Draft;
    quotes: Quotes;
    place: string | undefined;
    locked: boolean;
    remove: () => void;
  }

  let { draft, quotes, place, locked, remove }: Props = $props();

  const KEYS = "Mod+S";
  const last = $derived(draft.attachments.length === 0);
  const offer = $derived(quotes.next === "clipboard" ? null : quotes.next);
  const words = $derived(
    offer?.origin === "selection"
      ? { offer: t("prompt-offer-selection"), use: t("prompt-use-selection") }
      : offer?.origin === "draft"
        ? { offer: t("prompt-offer-draft"), use: t("prompt-use-draft") }
        : { offer: t("prompt-offer-clipboard"), use: t("prompt-use-clipboard") },
  );
  const run = () => quotes.switch();

  useKeyboard().bind(() => ({ keys: KEYS, label: words.use, disabled: locked, run }));
</script>

{#if draft.quote}
  <AttachmentChip attachment={draft.quote} {place} {last} {locked} {remove} />
  {#if quotes.next}
    <p><Button label={words.use} look="quiet" shownKeys={KEYS} disabled={locked} onpress={run} /></p>
  {/if}
{:else if offer}
  <Chip label={words.offer} payload={offer} offered previewKeys={last ? "Mod+P" : undefined}>
    <Button label={t("prompt-attach")} look="quiet" shownKeys={KEYS} disabled={locked} onpress={run} />
  </Chip>
{/if}

<style>
  p {
    display: flex;
    justify-content: flex-end;
    margin: -4px 16px 4px;
  }
</style>
