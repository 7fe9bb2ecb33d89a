<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";
  import { visible } from "./visible";

  interface Props {
    tone?: "info" | "done" | "warning" | "failed";
    message: string;
    hint?: string | null;
    children?: Snippet;
    action?: Snippet;
  }

  let { tone = "info", message, hint, children, action }: Props = $props();
</script>

<div class="notice {tone}" role={tone === "warning" || tone === "failed" ? "alert" : "status"}>
  <span class="icon"><Icon name={tone} /></span>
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
    padding-top: 6px;
  }
  .words {
    max-height: 30vh;
    padding: 4px 0;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .warning {
    background: var(--warn-bg);
  }
  .failed {
    background: var(--bad-bg);
  }
</style>
