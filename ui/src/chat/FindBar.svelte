<script lang="ts">
  import { untrack } from "svelte";
  import type { ChatMatch } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { isComposing } from "../shared/chords";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import type { Finder } from "./finder.svelte";
  import { afterTyping } from "./pauses";
  import { useReader } from "./reader";

  let { finder, reveal, leave }: { finder: Finder; reveal: (match: ChatMatch) => void; leave: () => void } = $props();

  const reader = useReader();
  const place = $derived({ at: finder.at + 1, count: finder.matches.length });

  function close() {
    leave();
    finder.open = false;
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.stopPropagation();
    event.preventDefault();
    if (event.key === "Enter") finder.step(event.shiftKey ? -1 : 1);
    else close();
  }

  async function goTo(match: ChatMatch) {
    const entry = await finder.thread.reach(match.message, () => finder.current === match);
    if (!entry || finder.current !== match) return;
    entry.unfolded.set(match.part, true);
    reveal(match);
    const part = entry.message.parts.find(({ id }) => id === match.part);
    if (part?.type === "tool" && part.cut) reader.run(() => finder.thread.readWhole(entry).then(() => reveal(match)));
  }

  function takeFocus(box: HTMLInputElement) {
    void finder.calls;
    box.focus();
    box.select();
  }

  $effect(() => {
    void finder.text;
    return afterTyping(() => finder.search());
  });

  $effect(() => {
    const match = finder.current;
    if (match) untrack(() => goTo(match));
  });
</script>

<div class="row bar" role="search">
  <label class="row field grow">
    <input
      class="grow"
      bind:value={finder.text}
      aria-label={t("chat-find")}
      placeholder={t("chat-find")}
      spellcheck="false"
      {onkeydown}
      {@attach takeFocus}
    />
    <span class="muted figure" role="status">
      {#if finder.pattern}{finder.result.value?.more ? t("chat-match-many", place) : t("diff-match", place)}{/if}
    </span>
  </label>
  <Button
    label={t("chat-find-earlier")}
    look="quiet"
    shownKeys="Enter"
    disabled={!place.count}
    onpress={() => finder.step(1)}
  />
  <Button
    label={t("chat-find-later")}
    look="quiet"
    shownKeys="Shift+Enter"
    disabled={!place.count}
    onpress={() => finder.step(-1)}
  />
  <Button label={t("diff-find-close")} look="quiet" icon="close" onpress={close} />
</div>
<ProblemNotice problem={finder.result.problem} />

<style>
  .bar {
    flex: none;
    gap: 2px;
    padding: 4px 8px 4px 16px;
    border-bottom: 1px solid var(--line);
  }
  .field {
    margin-right: 6px;
  }
</style>
