<!-- One ask, from its arrival on screen to its answer. Another ask gets another pane. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import type { Host, Opening } from "../ipc/host";
  import type { Answer, Ask, Detail, Request, State } from "../ipc/wire";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import { Errands } from "../shared/errands.svelte";
  import LinkNotice from "../shared/LinkNotice.svelte";
  import { bridgeAt, isDown, machineOf, serverOf } from "../shared/machines";
  import { findSession } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import AnswerBar from "./AnswerBar.svelte";
  import AskDetail from "./AskDetail.svelte";
  import AskHeader from "./AskHeader.svelte";
  import { valuesOf } from "./choices";
  import type { Drafts } from "./drafts.svelte";
  import Effects from "./Effects.svelte";
  import { Guard, raising } from "./guard.svelte";
  import { Insights } from "./insights.svelte";
  import Proposal from "./Proposal.svelte";
  import QuestionBar from "./QuestionBar.svelte";
  import QuestionField from "./QuestionField.svelte";
  import Trial from "./Trial.svelte";
  import { Upcoming } from "./upcoming.svelte";

  interface Props {
    host: Host;
    ask: Ask;
    world: State | null;
    opening: Opening;
    drafts: Drafts;
    busy: boolean;
    answer: (answer: Answer) => void;
    dismiss: (alert: string) => void;
    notices: Snippet;
    /** Takes the place of the answers once the ask is settled. */
    moveOn?: Snippet;
    /** It stands in a conversation, so it has no header and leaves the focus where it is. */
    embedded?: boolean;
    /** Each new value says that the pane may have been pushed under the pointer. */
    moves?: number;
  }

  let {
    host,
    ask,
    world,
    opening,
    drafts,
    busy: answering,
    answer,
    dismiss,
    notices,
    moveOn,
    embedded = false,
    moves,
  }: Props = $props();

  const draft = untrack(() => drafts.open(ask));
  const { id } = draft.ask;
  const detail = new Remote<Detail>();
  const upcoming = new Upcoming();
  const insights = new Insights();
  const errand = new Errands();
  const run = (request: Request) => errand.run(() => host.request(request), request.type);

  const raised = raising(() => opening);
  /** With these comes another button, which moves an approval to where Reject was. */
  const hasEditsToCome = $derived(ask.kind === "edit" && ask.reach.to_come.some(({ kind }) => kind === "edit"));
  const layout = $derived([raised(), hasEditsToCome, moves]);
  // Rejecting does not wait for the detail, however long that takes.
  const inView = new Guard(() => true, raised);
  const read = new Guard(
    () => detail.value !== undefined,
    () => layout,
  );

  const machine = $derived(machineOf(world, id));
  const online = $derived(world !== null && !isDown(machine));
  const busy = $derived(answering || !online);
  const files = $derived(detail.value?.type === "edit" ? detail.value.files : []);
  const questions = $derived(detail.value?.type === "question" ? detail.value.questions : []);
  const alert = $derived(world?.alerts.find((alert) => alert.ask?.id === id));
  const editsToCome = $derived(
    JSON.stringify(ask.kind === "edit" ? ask.reach.to_come.filter(({ kind }) => kind === "edit") : []),
  );
  const barred = $derived.by(() => {
    if (moveOn) return t("review-settled");
    if (files.length === 0) return undefined;
    if (ask.reach.divisible) return ask.reach.rejects.length > 0 ? t("review-whole-others") : undefined;
    if (files.some(({ content }) => content.type === "inexact")) return t("review-whole-inexact");
    return findSession(world, ask.session)?.source === "bridge" ? t("review-whole") : t("review-whole-bridge");
  });

  // A load that failed is tried again on reconnecting, and when the window is raised again.
  $effect(() => {
    void opening;
    if (!online || untrack(() => ask.unconfirmed || detail.value)) return;
    void detail.load(query(host, { type: "detail", id }, "detail").then(({ detail }) => detail));
  });

  $effect(() => {
    if (!online) return;
    const reply = editsToCome === "[]" ? undefined : query(host, { type: "upcoming", ask: id }, "upcoming");
    void upcoming.remote.load(Promise.resolve(reply).then((reply) => reply?.edits ?? []));
  });

  $effect(() => {
    if (online && files.length > 0) void insights.load(host, id);
  });

  $effect(() => draft.store());
</script>

{#snippet tools()}
  <!-- The diff tool runs here, and another machine's files stay there. -->
  {#if !machine}
    <Button
      label={t("review-tool")}
      look="quiet"
      keys="Mod+O"
      disabled={moveOn !== undefined}
      onpress={() => run({ type: "open_tool", id })}
    />
  {/if}
{/snippet}

{#if !embedded}<AskHeader {host} {ask} {world} waiting={!moveOn} {run} />{/if}
<div class="notices">
  {#if ask.subagent !== null}<p class="clip muted subagent">{t("ask-from", { title: ask.subagent })}</p>{/if}
  {#if !embedded}<LinkNotice {host} {machine} />{/if}
  <ProblemNotice problem={errand.problem} />
  {#if !moveOn}
    <ProblemNotice problem={upcoming.remote.problem} />
    {#if ask.trial_until !== null}
      <Trial until={ask.trial_until} busy={errand.busy} end={() => run({ type: "try", ask: id, on: false })} />
    {/if}
    {#if ask.kind === "edit" && ask.session !== null && world?.trusted.includes(ask.session)}
      {const session = $derived(ask.session)}
      <Notice message={t("review-trusted")}>
        {#snippet action()}
          <Button label={t("review-distrust")} onpress={() => run({ type: "distrust", session })} />
        {/snippet}
      </Notice>
    {/if}
  {/if}
  {@render notices()}
</div>

<div class="column body">
  {#if ask.unconfirmed}
    <BridgeNotice
      message={t("bridge-adds-log")}
      bridge={bridgeAt(world, ask.directory)}
      setUp={() => host.show({ type: "settings" })}
    />
    <AskDetail detail={{ type: "unconfirmed", summary: ask.summary }} directory={ask.directory} focus={!embedded} />
  {:else if detail.value?.type === "edit"}
    <Proposal
      {files}
      directory={ask.directory}
      {draft}
      {upcoming}
      insights={insights.files}
      {barred}
      {tools}
      focus={!embedded}
      loadPatch={async () => (await query(host, { type: "patch", id }, "text")).text}
    />
  {:else if detail.value}
    <AskDetail detail={detail.value} directory={ask.directory} focus={!embedded}>
      {#snippet field(question, index)}
        {#if question.plan}
          <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
          <div class="plan" role="group" aria-label={t("chat-plan")} tabindex="0">
            {#await import("../markdown/Prose.svelte") then { default: Prose }}<Prose
                {host}
                text={question.plan}
                server={serverOf(world, id)}
              />{/await}
          </div>
        {/if}
        <QuestionField
          question={question.plan ? { ...question, text: t("chat-plan-question") } : question}
          choice={draft.choices[index]}
          disabled={moveOn !== undefined}
          change={(choice) => (draft.choices[index] = choice)}
        />
      {/snippet}
    </AskDetail>
  {:else if isDown(machine)}
    <Empty icon="disconnected" title={ask.summary} hint={t("machine-detail-later")} />
  {:else}
    <Pending problem={detail.problem} />
  {/if}
</div>

{#if moveOn}
  <footer class="bottom-bar"><span class="grow"></span>{@render moveOn()}</footer>
{:else if ask.unconfirmed}
  <footer class="bottom-bar">
    <p class="grow">{t("review-in-opencode")}</p>
    {#if alert}
      <Button label={t("dismiss")} keys="Mod+D" disabled={busy || !inView.open} onpress={() => dismiss(alert.id)} />
    {/if}
  </footer>
{:else if ask.kind === "question"}
  <QuestionBar
    answers={questions.map((question, index) => valuesOf(question, draft.choices[index]))}
    armed={!busy && inView.open}
    {answer}
  />
{:else}
  <AnswerBar
    {ask}
    {files}
    {draft}
    {upcoming}
    {barred}
    {hasEditsToCome}
    canApprove={!busy && read.open}
    canReject={!busy && inView.open}
    {answer}
    tryIt={() => run({ type: "try", ask: id, on: true })}
  >
    {#snippet effects()}
      <Effects
        {ask}
        asks={world?.asks ?? []}
        {draft}
        {upcoming}
        {barred}
        showGrants={() => host.show({ type: "grants" })}
      />
    {/snippet}
  </AnswerBar>
{/if}

<style>
  /* These two give way, so that the answers stay in view at any size. */
  .notices {
    flex: 0 1 auto;
    min-height: 0;
    overflow: auto;
  }
  .body {
    overflow: hidden;
  }
  .plan {
    max-height: 50vh;
    padding: 8px 12px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  .subagent {
    padding: 4px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
    font-size: var(--font-sm);
  }
</style>
