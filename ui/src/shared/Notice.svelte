<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon, { type IconName } from "./Icon.svelte";
  import { visible } from "./visible";

  interface Props {
    tone?: "info" | "done" | "warning" | "failed";
    /** By default, that of the tone. */
    icon?: IconName;
    message: string;
    hint?: string | null;
    children?: Snippet;
    action?: Snippet;
  }

  let { tone = "info", icon = tone, message, hint, children, action }: Props = $props();
</script>

<div class="notice {tone}" role={tone === "warning" || tone === "failed" ? "alert" : "status"}>
  <span class="icon"><Icon name={icon} /></span>
  <div class="grow words">
    <p>
      {visible(message)}
      {#if hint}<span class="muted">{visible(hint)}</span>{/if}
    </p>
    {@render children?.()}
  </div>
  {@render action?.()}
</div>

<style>
  .notice {
    display: flex;
    flex: none;
    align-items: flex-start;
    gap: 8px;
    padding: 4px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  .icon {
    display: flex;
    align-items: center;
    height: calc(var(--leading) + 8px);
  }
  .words {
    max-height: 30vh;
    padding: 4px 0;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .notice > :global(.quiet) {
    margin-top: calc((var(--leading) + 8px - 24 * var(--px)) / 2);
  }
  .warning {
    background: var(--warn-bg);
  }
  .failed {
    background: var(--bad-bg);
  }
</style>
