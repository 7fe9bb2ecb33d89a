<!-- Where a rollback meets later work. Nothing is chosen for the user, and nothing is written until all is chosen. -->
<script lang="ts">
  import type { Side } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import ChoiceList from "../shared/ChoiceList.svelte";
  import Icon from "../shared/Icon.svelte";
  import { provideKeyboard } from "../shared/keyboard.svelte";
  import KeySheet from "../shared/KeySheet.svelte";
  import { baseName, pathIn } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import ConflictPlace from "./ConflictPlace.svelte";
  import type { Halted, Rollbacks } from "./rollbacks.svelte";

  let { halted, rollbacks }: { halted: Halted; rollbacks: Rollbacks } = $props();

  let body: HTMLElement;
  let index = $state(0);
  let sides = $state<Record<string, Side>>({});

  const { job, conflicts, resolutions } = $derived(halted);
  const isUndo = $derived(job.undoes ?? false);
  const files = $derived(
    conflicts.map(({ path, seal, regions }, file) => {
      const parts = regions.length > 0 ? regions : [undefined];
      return { path, seal, places: parts.map((region, part) => ({ id: `${file}-${part}`, path, region })) };
    }),
  );
  const places = $derived(files.flatMap(({ places }) => places));
  const place = $derived(places[index]);
  const open = $derived(places.filter(({ id }) => !sides[id]).length);
  const changedAgain = $derived(
    conflicts.some(({ path, seal }) => resolutions.some((old) => old.path === path && old.seal !== seal)),
  );

  $effect.pre(() => {
    void halted;
    [index, sides] = [0, {}];
  });

  const where = (line: number | undefined) => (line ? t("conflict-line", { line }) : t("conflict-whole-file"));

  function show(next: number) {
    index = next;
    body.scrollTop = 0;
  }

  function chooseAndGoOn(side: Side) {
    if (place) sides[place.id] = side;
    const ahead = places.findIndex(({ id }, other) => other > index && !sides[id]);
    const next = ahead < 0 ? places.findIndex(({ id }) => !sides[id]) : ahead;
    if (next >= 0) show(next);
    body.focus();
  }

  function chooseAll(side: Side) {
    for (const { id } of places) sides[id] = side;
  }

  function settle() {
    const chosen = files.map(({ places, ...file }) => ({
      ...file,
      sides: places.flatMap(({ id }) => sides[id] ?? []),
    }));
    // The button is disabled if more conflicts come, and the focus would go with it.
    body.focus();
    rollbacks.settle(halted, chosen);
  }

  // The window's own keys rest while this is open.
  const keyboard = provideKeyboard();
  keyboard.bind(() => ({ keys: "1", label: t("conflict-keep"), run: () => chooseAndGoOn("keep") }));
  keyboard.bind(() => ({
    keys: "2",
    label: isUndo ? t("conflict-reapply") : t("conflict-restore"),
    run: () => chooseAndGoOn("restore"),
  }));

  function onkeydown(event: KeyboardEvent) {
    event.stopPropagation();
    keyboard.down(event);
  }

  function present(dialog: HTMLDialogElement) {
    const before = document.activeElement;
    dialog.showModal();
    body.focus();
    return () => queueMicrotask(() => before instanceof HTMLElement && before.focus());
  }
</script>

<dialog
  class="column"
  aria-labelledby="conflict-title"
  {onkeydown}
  onclose={() => rollbacks.giveUp()}
  {@attach present}
>
  <div class="top-bar">
    <Icon name="warning" />
    <div class="grow">
      <h2 id="conflict-title">{t("conflict-title")}</h2>
      <p class="muted">{t("conflict-hint")}</p>
    </div>
  </div>
  {#if changedAgain}<Notice tone="warning" message={t("conflict-changed-again")} />{/if}
  <ProblemNotice problem={rollbacks.problem} />
  <div class="split">
    {#if places.length > 1}
      <div class="sidebar">
        <ChoiceList
          label={t("conflict-places")}
          items={places}
          chosen={place?.id ?? null}
          choose={(id) => show(places.findIndex((place) => place.id === id))}
        >
          {#snippet entry({ id, path, region })}
            <code class="clip">{visibleLine(baseName(path))}</code>
            <span class="row figure">
              <span class="grow muted">{where(region?.line)}</span>
              {#if sides[id]}<span class="tag">{sides[id] === "keep" ? t("side-keep") : t("side-restore")}</span>{/if}
            </span>
          {/snippet}
        </ChoiceList>
        <div class="row all">
          <Button label={t("conflict-keep-all")} look="quiet" onpress={() => chooseAll("keep")} />
          <Button label={t("conflict-restore-all")} look="quiet" onpress={() => chooseAll("restore")} />
        </div>
      </div>
    {/if}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (so that keys can scroll it) -->
    <div class="scroll" role="group" aria-labelledby="conflict-place" tabindex="0" bind:this={body}>
      {#if place}
        {const id = $derived(place.id)}
        <h3 id="conflict-place" aria-live="polite">
          <code>{pathIn(job.directory, place.path)}</code>
          <span class="muted figure">{where(place.region?.line)}</span>
        </h3>
        <ConflictPlace region={place.region} {isUndo} side={sides[id]} choose={(side) => (sides[id] = side)} />
      {/if}
    </div>
  </div>
  <div class="bottom-bar">
    <p class="grow muted" role="status">{t("conflict-open", { count: open })}</p>
    <Button label={t("conflict-cancel")} keys="Escape" onpress={() => rollbacks.giveUp()} />
    <Button
      label={isUndo ? t("conflict-undo") : t("conflict-roll-back")}
      look="primary"
      keys="Mod+Enter"
      disabled={open > 0}
      onpress={settle}
    />
  </div>
  <KeySheet />
</dialog>

<style>
  dialog {
    width: min(calc(920 * var(--px)), 100vw - 48px);
    max-width: none;
    height: min(calc(600 * var(--px)), 100vh - 48px);
    max-height: none;
    padding: 0;
    overflow: hidden;
    background: var(--bg);
  }
  .top-bar {
    gap: 12px;
  }
  p {
    font-size: var(--font-sm);
  }
  .sidebar {
    width: min(calc(200 * var(--px)), 30vw);
  }
  .all {
    flex-wrap: wrap;
    gap: 0;
    padding: 4px 8px;
    border-top: 1px solid var(--line);
  }
  .scroll {
    padding: 12px 16px 16px;
    outline: none;
  }
  h3 {
    margin-bottom: 8px;
    font-weight: 400;
  }
  h3 code {
    margin-right: 4px;
    font-weight: 600;
  }
</style>
