<script lang="ts">
  import type { Attached } from "../../ipc/wire";
  import { IMAGE_TYPES } from "../../prompt/composer/attachments";
  import Button from "../../shared/Button.svelte";
  import Icon from "../../shared/Icon.svelte";
  import { t } from "../../shared/text";
  import { visibleLine } from "../../shared/visible";

  let { attachment, load }: { attachment: Attached; load: () => void } = $props();

  let large = $state(false);
  const name = $derived(visibleLine(attachment.name) || t("chat-image"));
  const embedded = $derived(IMAGE_TYPES.some((type) => attachment.image?.startsWith(`data:${type};base64,`)));
</script>

{#if embedded}
  <button type="button" title={name} aria-pressed={large} onclick={() => (large = !large)}>
    <img src={attachment.image} alt={name} />
  </button>
{:else}
  <div class="row">
    <Icon name="file" size={14} /><code class="clip">{name}</code>
    {#if IMAGE_TYPES.includes(attachment.mime)}<Button label={t("prompt-preview")} look="quiet" onpress={load} />{/if}
  </div>
{/if}

<style>
  img,
  div {
    max-width: 100%;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--bg);
  }
  img {
    display: block;
  }
  [aria-pressed="false"] img {
    max-height: 7rem;
  }
  div {
    gap: 4px;
    padding: 1px 8px 1px 6px;
  }
</style>
