<!-- The whole of an agent's latest answer. -->
<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { State, View } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import Icon from "../shared/Icon.svelte";
  import { serverOf } from "../shared/machines";
  import { findSession, isRunning, projectName, sessionTitle } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";

  let { host, world, id, go }: { host: Host; world: State; id: string; go: (view: View) => void } = $props();

  const answer = new Remote<string>();
  const copying = new Action();
  let copied = $state<string>();

  const session = $derived(findSession(world, id));
  const running = $derived(session !== undefined && isRunning(session.state));
  const text = $derived(answer.value ?? "");

  $effect(() => {
    void running;
    void answer.load(query(host, { type: "last_message", session: id }, "text").then(({ text }) => text));
  });

  async function copy(text: string) {
    copied = undefined;
    await host.copy(text);
    copied = text;
  }
</script>

<div class="top-bar">
  {#if session}<Icon name={session.state} />{/if}
  <h2 class="clip">{session ? projectName(world, session.directory) : t("answer")}</h2>
  <span class="grow clip muted">{session ? sessionTitle(session.title) : ""}</span>
  <span class="muted figure" role="status">{copied === text ? t("copied") : ""}</span>
  <Button label={t("see-changes")} look="quiet" onpress={() => go({ type: "changes", session: id, turn: null })} />
  <Button label={t("copy")} keys="Mod+Shift+C" disabled={!text} onpress={() => copying.run(() => copy(text))} />
  <Button
    label={t("answer-reply")}
    look="primary"
    keys="Mod+R"
    onpress={() => host.show({ type: "prompt" }, { type: "session", id })}
  />
</div>
<ProblemNotice problem={copying.problem} />
{#if running}<Notice message={t("answer-running")} />{/if}
{#if answer.value === undefined}
  <Pending problem={answer.problem} />
{:else if text.trim() === ""}
  <Empty icon="quote" title={t("answer-empty")} />
{:else}
  <ProblemNotice problem={answer.problem} />
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (so that keys can scroll it) -->
  <article class="scroll" aria-label={t("answer")} tabindex="0" {@attach (node) => node.focus()}>
    {#await import("../markdown/Prose.svelte") then { default: Prose }}<Prose
        {host}
        {text}
        server={serverOf(world, id)}
      />{/await}
  </article>
{/if}

<style>
  article {
    padding: 20px max(24px, 50% - 340 * var(--px)) 32px;
    outline: none;
  }
</style>
