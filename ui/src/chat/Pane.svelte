<!-- One tab: its conversation, and below that all that the user can say to it. Another tab gets another pane. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { Listing } from "../changes/listing.svelte";
  import type { Rollbacks } from "../changes/rollbacks.svelte";
  import type { Dropped, Host, Opening, Status } from "../ipc/host";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import { Errands } from "../shared/errands.svelte";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { isDown, machineOf, serverOf } from "../shared/machines";
  import { findSession, projectName } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import Dock from "./dock/Dock.svelte";
  import { Finder } from "./finder.svelte";
  import FindBar from "./FindBar.svelte";
  import Heading from "./Heading.svelte";
  import type { Upkeep } from "./history/upkeep.svelte";
  import { setReader } from "./reader";
  import type { Tab, Tabs } from "./tabs.svelte";
  import Transcript from "./transcript/Transcript.svelte";

  interface Props {
    host: Host;
    status: Status;
    opening: Opening;
    tabs: Tabs;
    tab: Tab;
    revision: number;
    rollbacks: Rollbacks;
    upkeep: Upkeep;
  }

  let { host: givenHost, status, opening, tabs, tab: givenTab, revision, rollbacks, upkeep }: Props = $props();

  const [host, tab] = untrack(() => [givenHost, givenTab] as const);
  const errands = new Errands();
  let dock: Dock;
  let transcript = $state<Transcript>();
  let attempts = $state(0);

  const world = $derived(status.state);
  const connected = $derived(world !== null && !isDown(machineOf(world, tab.place)));
  const thread = $derived(tab.thread);
  const finder = $derived(thread && new Finder(host, thread));
  const listing = $derived(tab.session === null ? undefined : new Listing(host, tab.session));
  const change = (id: string) => listing?.value?.changes.find((change) => change.id === id);

  export const drop = (files: Dropped[]) => dock.drop(files);

  setReader({
    host,
    get directory() {
      return tab.directory;
    },
    get server() {
      return serverOf(world, tab.place);
    },
    get pattern() {
      return finder?.pattern ?? null;
    },
    get found() {
      return finder?.current;
    },
    get revision() {
      return revision;
    },
    change,
    run: (work, name) => void errands.run(work, name),
    quote: (text) => dock.quote(text),
    open: (session) => void tabs.open(session, { directory: tab.directory }),
    fork: ({ id }) => tab.session !== null && upkeep.fork(tab.session, id),
    rollBack(id) {
      const request = { type: "rollback" as const, scope: { type: "changes" as const, ids: [id] } };
      rollbacks.start({ request, directory: tab.directory, changes: [change(id) ?? []].flat() });
    },
    goBack({ id, at }) {
      const { session, directory } = tab;
      if (session === null) return;
      rollbacks.start({
        request: { type: "go_back", session, message: id },
        directory,
        changes: listing?.value?.changes.filter((change) => change.at >= at),
        forked: (fork, prompt) => tabs.open(fork, { directory }).takeBack(prompt),
      });
    },
  });

  useKeyboard().bind(() => ({
    keys: "Mod+I",
    label: t("chat-quote-selection"),
    run: () => dock.quote(getSelection()?.toString() ?? ""),
  }));

  $effect.pre(() => {
    void attempts;
    const followed = thread;
    if (connected) return untrack(() => followed?.follow());
  });

  $effect(() => {
    if (thread?.about) [tab.title, tab.directory] = [thread.about.title, thread.about.directory];
  });

  const hasEdits = $derived(
    thread?.entries?.some(({ message }) => message.parts.some((part) => part.type === "tool" && part.change)),
  );
  $effect(() => {
    void revision;
    if (connected && hasEdits) void listing?.refresh();
  });
</script>

{#snippet retry()}
  <Button label={t("chat-retry")} onpress={() => attempts++} />
{/snippet}

<div class="column" role="tabpanel">
  {#if thread?.about && finder && !thread.deleted}
    <Heading {world} about={thread.about} {upkeep} find={() => finder.begin()} />
    {#if finder.open}
      <FindBar {finder} reveal={(match) => transcript?.reveal(match)} leave={() => dock.focus()} />
    {/if}
  {/if}
  <ProblemNotice problem={errands.problem} />

  {#if !thread}
    {const project = $derived(projectName(world, tab.directory))}
    <div class="column blank">
      <Empty
        icon="chat"
        title={tab.target ? t("chat-begin-in", { project }) : t("chat-no-project")}
        hint={tab.target?.type === "new_worktree" ? t("prompt-new-worktree") : tab.directory}
      >
        <Button label={t("chat-choose-project")} keys="Mod+Shift+O" onpress={() => dock.chooseProject()} />
      </Empty>
    </div>
  {:else if thread.deleted}
    <Empty icon="unseen" title={t("chat-deleted")} />
  {:else if thread.entries}
    {#if thread.problem && connected}
      <Notice tone="failed" message={thread.problem.message} hint={thread.problem.hint} action={retry} />
    {/if}
    <Transcript bind:this={transcript} {thread} session={findSession(world, tab.session)} />
  {:else if world && !connected}
    <div class="column"></div>
  {:else if thread.problem}
    <Empty icon="offline" title={thread.problem.message} hint={thread.problem.hint} children={retry} />
  {:else}
    <Pending />
  {/if}

  <Dock bind:this={dock} {host} {status} {opening} {tab} onsent={() => transcript?.toEnd()} />
</div>

<style>
  .blank {
    overflow: hidden;
    overflow-wrap: anywhere;
  }
</style>
