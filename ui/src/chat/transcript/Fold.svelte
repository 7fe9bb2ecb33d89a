<!-- One line that unfolds. What it holds is not made until then. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon, { type IconName } from "../../shared/Icon.svelte";
  import type { Entry } from "../thread.svelte";

  interface Props {
    entry: Entry;
    part: string;
    icon: IconName;
    label: string;
    detail: string;
    /** The detail is a path or a command. */
    code?: boolean;
    /** Until the reader chooses. */
    unfolded?: boolean;
    end?: Snippet;
    children: Snippet;
  }

  let { entry, part, icon, label, detail, code = false, unfolded = false, end, children }: Props = $props();

  const open = $derived(entry.unfolded.get(part) ?? unfolded);
</script>

<div class="row line">
  <button type="button" class="row grow muted" aria-expanded={open} onclick={() => entry.unfolded.set(part, !open)}>
    <Icon name={icon} size={14} />
    <span class="label">{label}</span>
    {#if code}<code class="clip">{detail}</code>{:else}<span class="clip">{detail}</span>{/if}
    <span class="row arrow"><Icon name="chevron" size={12} /></span>
  </button>
  {@render end?.()}
</div>
{#if open}{@render children()}{/if}

<style>
  .line,
  button {
    height: calc(26 * var(--px));
  }
  button {
    border-radius: 4px;
  }
  button:hover,
  code {
    color: var(--text);
  }
  .label {
    flex: none;
    font-weight: 500;
  }
  .arrow {
    margin-left: -4px;
  }
  [aria-expanded="false"] .arrow {
    rotate: -90deg;
  }
</style>
