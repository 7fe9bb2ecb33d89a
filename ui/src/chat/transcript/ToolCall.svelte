<script lang="ts">
  import { canRollBack } from "../../changes/timeline";
  import type { ToolUse } from "../../ipc/wire";
  import Button from "../../shared/Button.svelte";
  import { pathIn } from "../../shared/names";
  import { t } from "../../shared/text";
  import { visible } from "../../shared/visible";
  import { marked } from "../../markdown/Marked.svelte";
  import { useReader } from "../reader";
  import type { Entry, Thread } from "../thread.svelte";
  import Clipped from "./Clipped.svelte";
  import EditDiff from "./EditDiff.svelte";
  import Fold from "./Fold.svelte";
  import Subagent from "./Subagent.svelte";
  import { printed, TOOL_ICONS, toolWord, verdictWord } from "./words";

  let { thread, entry, call, live }: { thread: Thread; entry: Entry; call: ToolUse; live: boolean } = $props();

  const MOST_SHOWN = 20_000;
  const reader = useReader();

  const kind = $derived(call.activity.kind);
  const target = $derived(pathIn(reader.directory, call.activity.target));
  const unfinished = $derived(call.status === "pending" || call.status === "running");
  const failed = $derived(call.status === "failed");
  /** How it ended, where that is neither success nor failure. */
  const verdict = $derived(verdictWord(call.status));
  /** Its output tells why it did not go as asked. */
  const isExplained = $derived(failed || verdict !== undefined);
  const hasDiff = $derived(call.change !== null || call.patch !== null);
  const change = $derived(call.change === null ? undefined : reader.change(call.change));
  /** A short command is all there in the heading. */
  const input = $derived(call.input === call.activity.target && call.input.length < 60 ? "" : call.input);
  const output = $derived(printed(call.output));
</script>

{#snippet verbatim(text: string, label: string)}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="verbatim" role="group" aria-label={label} tabindex="0">
    <div>
      <Clipped {text} most={MOST_SHOWN}>
        {#snippet children(shown)}<pre>{@render marked(visible(shown), reader.pattern)}</pre>{/snippet}
      </Clipped>
    </div>
  </div>
{/snippet}

{#snippet end()}
  {#if verdict}
    <span class="figure muted">{verdict}</span>
  {:else if call.exit_code !== null}
    <span class={["figure", call.exit_code === 0 ? "muted" : "bad"]}>
      {t("chat-exit-code", { code: String(call.exit_code) })}
    </span>
  {:else if failed}
    <span class="figure bad">{t("state-failed")}</span>
  {:else if unfinished && !live}
    <span class="figure muted">{t("chat-unfinished")}</span>
  {/if}
  {#if call.subagent !== null}
    {const session = $derived(call.subagent)}
    <Button
      label={t("open")}
      name={t("open-session", { title: call.activity.target })}
      look="quiet"
      onpress={() => reader.open(session)}
    />
  {/if}
  {#if change?.state === "rolled_back"}
    <span class="tag">{t("change-rolled-back")}</span>
  {:else if call.change !== null && (!change || canRollBack(change))}
    {const id = $derived(call.change)}
    <Button
      label={t("chat-roll-back")}
      name={t("chat-roll-back-named", { path: target })}
      look="quiet"
      onpress={() => reader.rollBack(id)}
    />
  {/if}
{/snippet}

<Fold
  {entry}
  part={call.id}
  icon={unfinished && live ? "working" : TOOL_ICONS[kind]}
  label={toolWord(kind)}
  detail={target}
  code={kind !== "subagent"}
  unfolded={hasDiff || (isExplained && output !== "") || kind === "command"}
  {end}
>
  {#if call.subagent !== null}
    {#key call.subagent}<Subagent session={call.subagent} live={live && unfinished} />{/key}
  {/if}
  <div class={["body", kind]}>
    {#if hasDiff}
      <EditDiff change={call.change} patch={call.patch} />
    {:else if input !== "" && call.subagent === null && (kind === "command" || !isExplained || entry.unfolded.has(call.id))}
      {@render verbatim(input, t("chat-input"))}
    {/if}
    {#if output !== "" && (isExplained || (!hasDiff && call.subagent === null) || reader.pattern?.test(output))}
      {@render verbatim(output, call.status === "rejected" ? t("chat-reason") : t("chat-output"))}
    {/if}
    {#if call.cut && call.change === null && call.subagent === null}
      <p>
        <Button label={t("chat-show-all")} look="quiet" onpress={() => reader.run(() => thread.readWhole(entry))} />
      </p>
    {/if}
  </div>
</Fold>

<style>
  .body:has(:global(*)) {
    margin: 2px 0 6px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 6px;
  }
  .verbatim {
    max-height: calc(10 * var(--leading) + 12px);
    padding: 6px 12px;
    overflow: auto;
    background: var(--panel);
  }
  /* A command's output starts at its end, and stays there as it grows. */
  .command .verbatim {
    display: flex;
    flex-direction: column-reverse;
  }
  .verbatim + .verbatim,
  p {
    border-top: 1px solid var(--line);
  }
  pre {
    white-space: pre-wrap;
    tab-size: 4;
  }
  .bad {
    color: var(--bad);
  }
</style>
