<!-- Edits one proposed file. Each change goes straight into the draft, so there is nothing to save. -->
<script lang="ts">
  import type { EditorView } from "@codemirror/view";
  import { untrack } from "svelte";
  import { takeLeavingKey } from "../diff/typing";
  import type { FileDiff } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { pathIn } from "../shared/names";
  import { t } from "../shared/text";
  import type { Draft } from "./drafts.svelte";
  import { pickedText, plainBefore } from "./picks";

  let { file, directory, draft, done }: { file: FileDiff; directory: string | null; draft: Draft; done: () => void } =
    $props();

  let view: EditorView | undefined;
  const proposed = $derived(pickedText(file, draft.dropped));
  const label = $derived(t("review-editing", { path: pathIn(directory, file.path) }));

  function onchange(text: string) {
    const others = Object.entries(draft.edited).filter(([path]) => path !== file.path);
    draft.edited = Object.fromEntries(text === proposed ? others : [...others, [file.path, text]]);
  }

  /** As an edit of its own, so that it can be undone. */
  function reset() {
    view?.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: proposed } });
    view?.focus();
  }

  /** No key typed in the editor reaches the window's shortcuts. */
  function keep(event: KeyboardEvent) {
    event.stopPropagation();
  }

  function leave(event: KeyboardEvent) {
    if (!takeLeavingKey(event)) return;
    done();
  }
</script>

<header class="row">
  <h2 class="grow clip">{label}</h2>
  <Button label={t("review-edit-reset")} look="quiet" disabled={!(file.path in draft.edited)} onpress={reset} />
  <Button label={t("review-edit-done")} keys="Escape" onpress={done} />
</header>
{#await import("./editor") then { openEditor }}
  <div
    class="scroll"
    role="presentation"
    onkeydowncapture={leave}
    onkeydown={keep}
    {@attach (parent) =>
      untrack(() => {
        const [text, line] = [draft.edited[file.path] ?? proposed, file.hunks[0]?.runs[0]?.after[0] ?? 0];
        view = openEditor(parent, { path: file.path, label, before: plainBefore(file), text, line, onchange });
        return () => view?.destroy();
      })}
  ></div>
{/await}

<style>
  header {
    flex: none;
    padding: 4px 8px 4px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  h2 {
    font-weight: 500;
  }
</style>
