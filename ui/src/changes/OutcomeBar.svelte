<!-- What the last rollback did to each file, with the way to undo it. -->
<script lang="ts">
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import { pathIn } from "../shared/names";
  import { t } from "../shared/text";
  import VirtualRows from "../shared/VirtualRows.svelte";
  import type { Outcome, Verdict } from "./outcome";
  import Unrecorded from "./Unrecorded.svelte";

  interface Props {
    outcome: Outcome;
    undo: () => void;
    dismiss: () => void;
  }

  let { outcome, undo, dismiss }: Props = $props();

  const { job, written, files, gaps } = $derived(outcome);
  const message = $derived.by(() => {
    if (written === 0) return t("outcome-nothing");
    if (job.undoes) return t("outcome-undone", { count: written });
    return job.restoresSave ? t("outcome-save-restored") : t("outcome-rolled-back", { count: written });
  });
  const verdicts: Record<Verdict, string> = $derived({
    restored: t("outcome-restored"),
    removed: t("outcome-removed"),
    reapplied: t("outcome-reapplied"),
    settled: t("outcome-settled"),
    kept: t("outcome-kept"),
    left: t("outcome-left"),
  });
</script>

<section aria-label={t("outcome")}>
  <div class="row head">
    <Icon name={written > 0 ? "done" : "info"} />
    <p class="grow" role="status">{message}</p>
    {#if outcome.rollback !== null}
      <Button
        label={job.undoes ? t("roll-back-again") : t("undo-rollback")}
        keys={job.undoes ? undefined : "Mod+Z"}
        outsideFields
        onpress={undo}
      />
    {/if}
    <Button label={t("dismiss")} icon="close" look="quiet" onpress={dismiss} />
  </div>
  {#if files.length > 0}
    <div class="column files">
      <VirtualRows items={files} role="list" aria-label={t("outcome-files")}>
        {#snippet row({ path, verdict })}
          <div class="row file" role="listitem">
            <code class="clip" title={path}>{pathIn(job.directory, path)}</code>
            <span class={["figure", verdict === "left" ? "left" : "muted"]}>{verdicts[verdict]}</span>
          </div>
        {/snippet}
      </VirtualRows>
    </div>
  {/if}
  <Unrecorded {gaps} directory={job.directory} />
</section>

<style>
  section {
    flex: none;
    border-top: 1px solid var(--line);
    background: var(--panel);
  }
  .head {
    padding: 8px 8px 0 16px;
    min-height: calc(var(--control) + 8px);
    font-weight: 500;
  }
  .head:last-child {
    padding-bottom: 8px;
  }
  .files {
    --control: var(--leading);
    max-height: min(calc(4.5 * var(--leading) + 8px), 20vh);
    margin: -4px 0 4px;
  }
  .files :global(.scroll) {
    flex: auto;
  }
  .file {
    padding-left: calc(16px + 16 * var(--px));
  }
  .left {
    color: var(--warn);
  }
  section > :global(.notice) {
    border: 0;
    font-size: var(--font-sm);
  }
</style>
