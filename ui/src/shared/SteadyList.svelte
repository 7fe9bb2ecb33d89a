<!-- A list of `data-row` elements that changes without moving the row under the pointer or dropping the focus. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";

  interface Props {
    /** What the rows are drawn from. */
    data: unknown;
    onpoint?: (pointing: boolean) => void;
    autofocus?: boolean;
    children: Snippet;
  }

  let { data, onpoint, autofocus = false, children }: Props = $props();

  let list: HTMLElement | undefined;
  let content: HTMLElement;
  let pointed: Element | null = null;
  let before: { top?: number; focused?: HTMLElement; row?: Element | null } = {};

  const rowOf = (node: EventTarget | null) => (node instanceof Element ? node.closest("[data-row]") : null);
  const buttonsOf = (row?: Element | null) => [...(row?.querySelectorAll<HTMLElement>("button:not(:disabled)") ?? [])];

  /** Scrolls by `distance`, and makes room where the list is too short for that. */
  function shift(list: HTMLElement, distance: number) {
    const top = list.scrollTop - (parseFloat(content.style.paddingTop) || 0) + distance;
    content.style.paddingTop = `${Math.max(0, -top)}px`;
    content.style.minHeight = `${Math.max(0, top) + list.clientHeight}px`;
    list.scrollTop = Math.max(0, top);
  }

  function point(row: Element | null) {
    pointed = row;
    onpoint?.(row !== null);
    if (!row) content.style.paddingTop = content.style.minHeight = "";
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.altKey || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const step = event.key === "ArrowUp" || event.key === "ArrowLeft" ? -1 : 1;
    const row = rowOf(event.target);
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      const buttons = buttonsOf(row);
      buttons[buttons.findIndex((button) => button === event.target) + step]?.focus();
    } else {
      const rows = [...content.querySelectorAll("[data-row]")].filter((row) => buttonsOf(row).length > 0);
      const next = rows[rows.findIndex((other) => other === row) + step];
      buttonsOf(next).at(-1)?.focus();
    }
  }

  $effect.pre(() => {
    void data;
    const focused = list?.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
    before = { top: pointed?.getBoundingClientRect().top, focused, row: rowOf(focused ?? null) };
  });

  $effect(() => {
    void data;
    const { top, focused, row } = before;
    const moved = pointed?.isConnected && top !== undefined ? pointed.getBoundingClientRect().top - top : 0;
    if (list && moved !== 0) shift(list, moved);
    // Moving an element in the document takes its focus away.
    if (focused && document.activeElement !== focused) {
      [focused, buttonsOf(row).at(-1), list].find((node) => node?.isConnected)?.focus({ preventScroll: true });
    }
  });

  function adopt(node: HTMLElement) {
    list = node;
    if (untrack(() => autofocus) && !node.contains(document.activeElement)) node.focus();
  }
</script>

<div class="scroll" role="presentation" tabindex="-1" {onkeydown} {@attach adopt}>
  <div
    role="presentation"
    bind:this={content}
    onpointerover={({ target }) => point(rowOf(target) ?? pointed)}
    onpointerleave={() => point(null)}
  >
    {@render children()}
  </div>
</div>

<style>
  .scroll {
    flex: auto;
    overflow: hidden scroll;
    outline: none;
    overflow-anchor: none;
  }
</style>
