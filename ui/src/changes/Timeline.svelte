<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import type { State } from "../ipc/wire";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { t } from "../shared/text";
  import VirtualRows from "../shared/VirtualRows.svelte";
  import { flatten, type Entry } from "./timeline";
  import TimelineRow from "./TimelineRow.svelte";

  interface Props {
    sessions: Entry[];
    world: State;
    chosen: string | undefined;
    choose: (key: string) => void;
    /** Moves the focus on to what the chosen entry shows. */
    enter: () => void;
  }

  let { sessions, world, chosen, choose, enter }: Props = $props();

  const PAGE = 15;
  const folded = new SvelteSet<string>();
  let tree: HTMLElement | undefined;

  const rows = $derived(flatten(sessions, folded));
  const index = $derived(rows.findIndex(({ key }) => key === chosen));

  function moveTo(index: number) {
    const row = rows[Math.max(0, Math.min(index, rows.length - 1))];
    if (row) choose(row.key);
  }

  function foldOrRise({ key, children, parent }: Entry) {
    if (children.length > 0 && !folded.has(key)) folded.add(key);
    else if (parent) choose(parent);
  }

  function unfoldOrDescend({ key, children: [child] }: Entry) {
    if (!folded.delete(key) && child) choose(child.key);
  }

  function onkeydown(event: KeyboardEvent) {
    const row = rows[index];
    const act = {
      ArrowDown: () => moveTo(index + 1),
      ArrowUp: () => moveTo(index - 1),
      PageDown: () => moveTo(index + PAGE),
      PageUp: () => moveTo(index - PAGE),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      ArrowLeft: () => row && foldOrRise(row),
      ArrowRight: () => row && unfoldOrDescend(row),
      Enter: enter,
    }[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  }

  const keyboard = useKeyboard();
  keyboard.bind(() => ({ keys: "Alt+ArrowDown", label: t("next"), run: () => moveTo(index + 1) }));
  keyboard.bind(() => ({ keys: "Alt+ArrowUp", label: t("previous"), run: () => moveTo(index - 1) }));

  // What had the focus may go with the pane of the entry that was chosen before.
  $effect(() => {
    void chosen;
    if (document.activeElement === document.body) tree?.focus();
  });
</script>

<VirtualRows
  items={rows}
  current={chosen}
  role="tree"
  aria-label={t("timeline")}
  aria-activedescendant={index < 0 ? undefined : chosen}
  style="outline: none"
  {onkeydown}
  {@attach (node) => (tree = node).focus()}
>
  {#snippet row(entry)}
    {const key = $derived(entry.key)}
    <TimelineRow
      {entry}
      {world}
      chosen={key === chosen}
      folded={folded.has(key)}
      choose={() => choose(key)}
      toggle={() => folded.delete(key) || folded.add(key)}
    />
  {/snippet}
</VirtualRows>
