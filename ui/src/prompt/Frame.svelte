<!-- Has the window as high as its content, which scrolls where the screen allows less. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { fit, children }: { fit: (height: number) => void; children: Snippet } = $props();

  function measure(main: HTMLElement) {
    const observer = new ResizeObserver(() => fit(Math.ceil(main.getBoundingClientRect().height)));
    observer.observe(main);
    return () => observer.disconnect();
  }

  /** A click leaves the cursor where it is, so that typing can go on. Text can still be marked. */
  function keepFocus(event: MouseEvent) {
    if (!(event.target as Element).closest("input, textarea, pre, [role=alert]")) event.preventDefault();
  }
</script>

<svelte:document onmousedown={keepFocus} />

<div class="scroll"><main {@attach measure}>{@render children()}</main></div>

<style>
  /* The window has no frame of its own. */
  main {
    border: 1px solid var(--edge);
  }
  main :global(:is(header, footer)) {
    position: sticky;
    z-index: 1;
    padding-right: 12px;
  }
  main :global(header) {
    top: 0;
    background: var(--bg);
  }
  main :global(footer) {
    bottom: 0;
    flex-wrap: wrap;
  }
  main :global(.notice.notice) {
    padding-right: 12px;
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }
  /* A share of the window's height would chase that height. */
  main :global(.notice .words) {
    max-height: 11rem;
  }
</style>
