<!-- What the user typed for an ask that was settled without it. -->
<script lang="ts">
  import Button from "../shared/Button.svelte";
  import { pathIn } from "../shared/names";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import type { Draft } from "./drafts.svelte";

  let { draft, copy, discard }: { draft: Draft; copy: (text: string) => Promise<void>; discard: () => void } = $props();

  const copying = new Action();
  let copied = $state<string>();

  const texts = $derived.by(() => {
    const { message, comments } = draft.feedback;
    const name = (path: string) => pathIn(draft.ask.directory, path);
    const notes = [
      message,
      ...draft.words,
      ...comments.map(({ path, line, text }) => `${name(path)}:${line}: ${text}`),
    ];
    const typed = notes.filter(Boolean).join("\n");
    return [
      ...(typed ? [{ label: t("review-unsent-notes"), text: typed }] : []),
      ...Object.entries(draft.edited).map(([path, text]) => ({
        label: t("review-unsent-file", { path: name(path) }),
        text,
      })),
    ];
  });

  async function copyText(label: string, text: string) {
    await copy(text);
    copied = label;
  }
</script>

<section class="scroll" aria-label={t("review-unsent")}>
  <div class="row">
    <h2 class="grow">{t("review-unsent-heading")}</h2>
    <Button label={t("review-discard")} look="quiet" onpress={discard} />
  </div>
  <ProblemNotice problem={copying.problem} />
  {#each texts as { label, text } (label)}
    <div class="row">
      <span class="grow clip muted">{label}</span>
      <Button
        label={copied === label ? t("copied") : t("copy")}
        name={t("review-copy-of", { label })}
        look="quiet"
        onpress={() => copying.run(() => copyText(label, text))}
      />
    </div>
    <textarea class="block" readonly aria-label={label} rows={Math.min(5, text.split("\n").length)} value={text}
    ></textarea>
  {/each}
</section>

<style>
  section {
    flex: 0 1 auto;
    max-height: 45vh;
    padding: 8px 16px 12px;
    border-bottom: 1px solid var(--line);
  }
  textarea {
    display: block;
    width: 100%;
    margin-bottom: 4px;
    font: var(--font-sm) / var(--leading) var(--mono);
    resize: none;
  }
</style>
