<script lang="ts" module>
  import { formatDate, t } from "../shared/text";

  const CLOCK = { timeStyle: "medium", hourCycle: "h23" } as const;
  /** More than fits on a line of any screen. */
  const PREVIEW_LENGTH = 500;
</script>

<script lang="ts">
  import Icon from "../shared/Icon.svelte";
  import { visible, visibleLine } from "../shared/visible";
  import { TAG_COLOURS } from "./tags";
  import type { Line } from "./tail.svelte";

  let { line, project, onopen }: { line: Line; project: string; onopen: () => void } = $props();

  let open = $state(false);

  function toggle() {
    open = !open;
    if (open) onopen();
  }
</script>

<li class={line.level} data-tag={line.tag}>
  <button type="button" aria-expanded={open} tabindex="-1" onclick={toggle}>
    <time class="muted">{line.at === null ? "" : formatDate(line.at, CLOCK)}</time>
    <span class="clip muted" title={line.directory}>{project}</span>
    <strong style:color={TAG_COLOURS[line.tag]}>{line.tag}</strong>
    <span class="row">
      {#if line.level !== "info"}<Icon name={line.level === "error" ? "failed" : "warning"} size={14} />{/if}
      <span class="clip text">{visibleLine(line.text.slice(0, PREVIEW_LENGTH))}</span>
    </span>
  </button>
  {#if open}
    <div class="block">
      <p class="muted">{line.raw ? t("log-raw") : t("log-live")}</p>
      <pre>{visible(line.raw || line.text)}</pre>
    </div>
  {/if}
</li>

<style>
  button {
    display: grid;
    grid-template-columns: 8ch 13ch 5ch minmax(0, 1fr);
    gap: 12px;
    width: 100%;
    padding: 0 16px;
    font: var(--font-sm) / calc(22 * var(--px)) var(--mono);
    font-variant-ligatures: none;
  }
  button:hover,
  button[aria-expanded="true"] {
    background: var(--hover);
  }
  strong {
    font-size: var(--font-xs);
  }
  .row {
    gap: 6px;
  }
  .text {
    white-space: pre;
  }
  .warning {
    background: var(--warn-bg);
  }
  .error {
    background: var(--bad-bg);
  }
  li:has(.block) {
    padding-bottom: 8px;
  }
  .block {
    margin: 4px 16px 0;
    white-space: normal;
  }
  p {
    font-size: var(--font-xs);
  }
  pre {
    white-space: pre-wrap;
  }
</style>
