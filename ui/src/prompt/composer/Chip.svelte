<!-- One line for something that goes with a message. It unfolds into a preview. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Button from "../../shared/Button.svelte";
  import Icon from "../../shared/Icon.svelte";
  import { useKeyboard } from "../../shared/keyboard.svelte";
  import { t } from "../../shared/text";
  import { visible } from "../../shared/visible";
  import { PDF, type Payload } from "./attachments";

  interface Props {
    label: string;
    payload: Payload;
    /** Shown in place of the text's first words. */
    place?: string;
    /** It is only offered, and would not be sent. */
    offered?: boolean;
    previewKeys?: string;
    children?: Snippet;
  }

  let { label, payload, place, offered = false, previewKeys, children }: Props = $props();

  const [FIRST_WORDS, PREVIEWED] = [200, 5000];
  let unfolded = $state(false);
  const toggle = () => (unfolded = !unfolded);
  const name = $derived(t("prompt-preview-of", { label }));
  const canPreview = $derived(payload.type === "text" || payload.image.mime !== PDF);
  const url = $derived(
    payload.type === "image" && canPreview ? `data:${payload.image.mime};base64,${payload.image.base64}` : "",
  );

  useKeyboard().bind(() => ({ keys: canPreview ? previewKeys : undefined, label: name, run: toggle }));
</script>

<div class={["chip", { offered }]} role="group" aria-label={label}>
  <div class="row">
    {#if url}<img class="thumb" src={url} alt="" />{:else}<Icon name={place ? "file" : "quote"} />{/if}
    <strong>{label}</strong>
    {#if payload.type === "text"}
      <code class="grow clip" title={place}>
        {place ?? visible(payload.text.trimStart().slice(0, FIRST_WORDS).replace(/\s+/g, " "))}
      </code>
      {#if payload.text.length > FIRST_WORDS}
        <span class="muted figure">{t("prompt-characters", { count: payload.text.length })}</span>
      {/if}
    {:else}
      <code class="grow clip" title={place}>{visible(place ?? "")}</code>
    {/if}
    {#if canPreview}<Button
        label={t("prompt-preview")}
        {name}
        look="quiet"
        shownKeys={previewKeys}
        pressed={unfolded}
        onpress={toggle}
      />{/if}
    {@render children?.()}
  </div>
  {#if unfolded}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="preview" tabindex="0">
      {#if payload.type === "text"}
        <pre>{visible(payload.text.slice(0, PREVIEWED).replaceAll("\r\n", "\n"))}</pre>
        {#if payload.text.length > PREVIEWED}
          <p class="muted">{t("prompt-preview-rest", { count: payload.text.length - PREVIEWED })}</p>
        {/if}
      {:else}
        <img src={url} alt={label} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .chip {
    margin: 0 12px 8px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--panel);
  }
  .offered {
    border: 1px dashed var(--edge);
    background: none;
    color: var(--muted);
  }
  .row {
    gap: 6px;
    padding: 3px 3px 3px 8px;
  }
  strong {
    font-size: var(--font-sm);
    white-space: nowrap;
  }
  .thumb {
    width: 16px;
    height: 16px;
    border-radius: 3px;
    object-fit: cover;
  }
  .preview {
    max-height: 15rem;
    padding: 8px 12px;
    overflow: auto;
    border-top: 1px solid var(--line);
  }
  pre {
    white-space: pre-wrap;
    tab-size: 4;
  }
  .preview img {
    display: block;
    max-width: 100%;
    max-height: 13rem;
  }
</style>
