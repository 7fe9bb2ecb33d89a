<!-- One ask, from its arrival on screen to its answer. Another ask gets another pane. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import type { Opening } from "../ipc/host";
  import type { Answer, Ask, Detail, State } from "../ipc/wire";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import { timeWaited } from "../shared/clock";
  import { askWord, findSession, projectName, sessionTitle } from "../shared/names";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import AnswerBar from "./AnswerBar.svelte";
  import AskDetail from "./AskDetail.svelte";
  import { valuesOf, type Draft } from "./choices";
  import QuestionBar from "./QuestionBar.svelte";
  import QuestionField from "./QuestionField.svelte";
  import { siblingsOf } from "./siblings";

  interface Props {
    ask: Ask;
    world: State | null;
    opening: Opening;
    busy: boolean;
    load: (id: string) => Promise<Detail>;
    answer: (answer: Answer) => void;
    dismiss: (alert: string) => void;
    goTo: (session: string) => Promise<unknown>;
    setUp: () => void;
    notices: Snippet;
    /** Takes the place of the answers once the ask is settled. */
    moveOn?: Snippet;
  }

  let { ask, world, opening, busy, load, answer, dismiss, goTo, setUp, notices, moveOn }: Props = $props();

  /** A key or a click that comes sooner was meant for whatever was on screen before. */
  const GUARD_MS = 400;

  const detail = new Remote<Detail>();
  const going = new Action();
  const drafts = $state<Record<number, Draft>>({});
  let drawn = $state(false);
  let armedFor = $state.raw<Opening>();

  const online = $derived(world !== null);
  const shown = $derived(drawn || ask.unconfirmed || detail.problem !== null);
  const armed = $derived(armedFor === opening && !busy);
  const questions = $derived(detail.value?.type === "question" ? detail.value.questions : []);
  const alert = $derived(world?.alerts.find((alert) => alert.ask?.id === ask.id));

  // A load that failed is tried again on reconnecting, and when the window is raised again.
  $effect(() => {
    void opening;
    if (online) untrack(() => ask.unconfirmed || detail.value || void detail.load(load(ask.id)));
  });

  // The wait starts over when the window is raised again, and when a detail arrives after a failure.
  $effect(() => {
    void drawn;
    const current = opening;
    armedFor = undefined;
    if (!shown) return;
    const timer = setTimeout(() => (armedFor = current), GUARD_MS);
    return () => clearTimeout(timer);
  });
</script>

<header class="top-bar">
  <h1 class="clip" title={ask.directory}>{projectName(world, ask.directory)}</h1>
  <span class="grow clip muted">{ask.session ? sessionTitle(findSession(world, ask.session)?.title) : ""}</span>
  <span class="tag">{askWord(ask)}</span>
  {#if !moveOn}<span class="muted figure">{timeWaited(ask)}</span>{/if}
  {#if ask.session !== null}
    {const session = $derived(ask.session)}
    <Button label={t("go-to-session")} look="quiet" keys="Mod+G" onpress={() => going.run(() => goTo(session))} />
  {/if}
</header>
{#if ask.subagent !== null}<p class="clip muted subagent">{t("ask-from", { title: ask.subagent })}</p>{/if}
{@render notices()}
<ProblemNotice problem={going.problem} />

{#if ask.unconfirmed}
  <BridgeNotice message={t("bridge-adds-log")} bridge={world?.bridge ?? "absent"} {setUp} />
  <AskDetail detail={{ type: "unconfirmed", summary: ask.summary }} directory={ask.directory} />
{:else if detail.value}
  <AskDetail detail={detail.value} directory={ask.directory} ondrawn={() => (drawn = true)}>
    {#snippet field(question, index)}
      <QuestionField
        {question}
        draft={drafts[index]}
        disabled={moveOn !== undefined}
        change={(draft) => (drafts[index] = draft)}
      />
    {/snippet}
  </AskDetail>
{:else}
  <Pending problem={detail.problem} />
{/if}

{#if moveOn}
  <footer class="bottom-bar"><span class="grow"></span>{@render moveOn()}</footer>
{:else if ask.unconfirmed}
  <footer class="bottom-bar">
    <p class="grow">{t("review-in-opencode")}</p>
    {#if alert}
      <Button label={t("dismiss")} keys="Mod+D" disabled={!armed} onpress={() => dismiss(alert.id)} />
    {/if}
  </footer>
{:else if ask.kind === "question"}
  <QuestionBar answers={questions.map((question, index) => valuesOf(question, drafts[index]))} {armed} {answer} />
{:else}
  <AnswerBar
    always={ask.always}
    siblings={siblingsOf(ask, world?.asks ?? []).length}
    canApprove={armed && drawn}
    canReject={armed}
    {answer}
  />
{/if}

<style>
  header {
    padding-right: 8px;
  }
  .subagent {
    flex: none;
    padding: 4px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
    font-size: 12px;
  }
  @media (max-width: 720px) {
    .tag,
    header :global(button::after) {
      display: none;
    }
  }
</style>
