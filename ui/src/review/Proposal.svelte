<!-- The files of an edit, to pick from, comment on and edit, and after them the edits that are still to come. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Files from "../diff/Files.svelte";
  import { isAt, type Spot } from "../diff/rows";
  import type { FileDiff, FileInsight, Hunk } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { pathIn } from "../shared/names";
  import { t } from "../shared/text";
  import Comment from "./Comment.svelte";
  import type { Draft } from "./drafts.svelte";
  import Editor from "./Editor.svelte";
  import Pick from "./Pick.svelte";
  import { canEdit, hunksOf, partnersOf, toggled, withOwnVersion } from "./picks";
  import type { Upcoming } from "./upcoming.svelte";

  interface Props {
    files: FileDiff[];
    directory: string | null;
    draft: Draft;
    upcoming: Upcoming;
    insights: FileInsight[];
    /** Why it cannot be picked from or edited. */
    barred?: string;
    loadPatch: () => Promise<string>;
    tools: Snippet;
    focus: boolean;
  }

  let { files, directory, draft, upcoming, insights, barred, loadPatch, tools, focus }: Props = $props();

  let diff = $state<Files>();
  let editing = $state.raw<FileDiff>();
  let lastEdited = $state<string>();
  let wanted = $state.raw<Spot & { path: string }>();

  const shown = $derived(
    files.map((file) => {
      const text = draft.edited[file.path];
      return text === undefined ? file : withOwnVersion(file, text);
    }),
  );
  const proposed = $derived(new Set(files));
  const dropped = $derived(new Set(draft.dropped));
  const hasParts = $derived(files.flatMap(({ hunks }) => hunks).length > 1);

  function toggle(hunks: number[]) {
    if ((!barred && hasParts) || hunks.some((number) => dropped.has(number)))
      draft.dropped = toggled(draft.dropped, hunks);
  }

  function toggleFile(file: FileDiff) {
    if (proposed.has(file)) toggle(hunksOf(file, files));
  }

  function toggleHunk({ number }: Hunk, file: FileDiff) {
    if (partnersOf(file, files).length > 0) toggleFile(file);
    else if (proposed.has(file)) toggle([number]);
  }

  function edit(file: FileDiff) {
    const original = files[shown.indexOf(file)];
    if (!original || !canEdit(original, files) || (barred && original === file)) return;
    [editing, lastEdited] = [original, file.path];
  }

  /** The old lines of a moved file are those of its source. */
  function pathAt({ kind, path, moved_from }: FileDiff, { removed }: Spot): string {
    return removed && kind === "created" ? (moved_from ?? path) : path;
  }

  const commentsOn = (file: FileDiff) => draft.comments.filter((comment) => comment.path === pathAt(file, comment));
  const commentAt = (file: FileDiff, spot: Spot) => commentsOn(file).find((comment) => isAt(comment, spot));

  function addComment(file: FileDiff, spot: Spot) {
    wanted = { ...spot, path: pathAt(file, spot) };
    if (!commentAt(file, spot)) draft.comments.push({ ...wanted, text: "" });
  }
</script>

{#snippet fileActions(file: FileDiff)}
  {const path = $derived(pathIn(directory, file.path))}
  {const original = $derived(files[shown.indexOf(file)])}
  {#if !original}
    {#if upcoming.hasSeen(file)}<span class="tag">{t("review-seen")}</span>{/if}
  {:else}
    {#if original !== file}<span class="tag own">{t("review-own-version")}</span>{/if}
    {#if canEdit(original, files)}
      <Button
        label={t("review-edit")}
        name={t("review-edit-file", { path })}
        look="quiet"
        shownKeys="E"
        title={barred}
        disabled={barred !== undefined && original === file}
        onpress={() => edit(file)}
      />
    {/if}
    {#if original === file && hasParts}
      <Pick name={t("review-include-file", { path })} hunks={hunksOf(file, files)} {dropped} {barred} {toggle} />
    {/if}
  {/if}
{/snippet}

{#snippet hunkActions({ number }: Hunk, file: FileDiff)}
  {#if proposed.has(file) && file.hunks.length > 1 && !file.moved_from}
    <Pick name={t("review-include-hunk", { number })} hunks={[number]} {dropped} {barred} {toggle} />
  {/if}
{/snippet}

{#snippet view(file: FileDiff, spot: Spot)}
  {const comment = $derived(commentAt(file, spot))}
  {#if comment}
    <Comment
      {comment}
      wanted={wanted?.path === comment.path && isAt(wanted, comment)}
      focused={() => (wanted = undefined)}
      write={(text) => (comment.text = text)}
      leave={() => diff?.takeFocus()}
      remove={() => {
        draft.comments = draft.comments.filter((other) => other !== comment);
        diff?.takeFocus();
      }}
    />
  {/if}
{/snippet}

{#if editing}
  <div class="column"><Editor file={editing} {directory} {draft} done={() => (editing = undefined)} /></div>
{:else}
  <Files
    bind:this={diff}
    files={[...shown, ...upcoming.files]}
    {directory}
    {tools}
    {loadPatch}
    {fileActions}
    {hunkActions}
    focus={focus || lastEdited !== undefined}
    start={lastEdited}
    insightOf={(file) => insights.find(({ path }) => path === file.path && proposed.has(file))}
    heading={(file) => upcoming.heading(file)}
    dimmed={({ number }, file) => proposed.has(file) && dropped.has(number)}
    comments={{ on: (file) => (proposed.has(file) ? commentsOn(file) : undefined), add: addComment, view }}
    hunkKey={{ keys: "X", label: t("review-toggle-hunk"), run: toggleHunk, eager: true }}
    fileKeys={[
      { keys: "Shift+X", label: t("review-toggle-file"), run: toggleFile },
      { keys: "E", label: t("review-edit-key"), run: edit },
    ]}
    onseen={upcoming.files.length > 0 ? (file) => upcoming.see(file) : undefined}
  />
{/if}

<style>
  .own {
    background: var(--picked);
    color: var(--accent-text);
  }
</style>
