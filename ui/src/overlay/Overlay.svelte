<!-- The progress overlay: a page of its own, in a small window that never has the focus. -->
<script lang="ts">
  import { tick } from "svelte";
  import type { Host } from "../ipc/host";
  import type { State } from "../ipc/wire";
  import Icon from "../shared/Icon.svelte";
  import { projectName, sessionTitle } from "../shared/names";
  import { Action } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { visible } from "../shared/visible";
  import { describeSteps } from "./steps";

  let { host }: { host: Host } = $props();

  const LINES = 4;
  const closing = new Action();
  let world = $state.raw<State | null>(null);

  const overlay = $derived(world?.overlay);
  const failure = $derived(overlay?.failure);
  const steps = $derived(overlay ? describeSteps(overlay, world?.alerts ?? []) : []);
  const failed = $derived(steps.at(-1)?.icon === "failed");
  /** A failure's reason may take three of the lines. */
  const shown = $derived(steps.slice(failed ? -2 : -LINES));

  $effect(() => {
    host.onStatus(({ state }) => (world = state));
    void tick().then(() => host.ready());
  });

  $effect(() => {
    void failure;
    closing.problem = null;
  });
</script>

<main class={["column", { failure }]}>
  {#if overlay}
    <header class="row">
      <h1 class="clip">{projectName(world, overlay.directory)}</h1>
      <span class="grow clip muted">{sessionTitle(overlay.title)}</span>
      {#if failure}
        <button
          type="button"
          aria-label={t("close")}
          onclick={() => closing.run(() => host.request({ type: "dismiss", alert: failure }))}
        >
          <Icon name="close" />
        </button>
      {/if}
    </header>
    {#if closing.problem}
      <p role="alert">{visible(closing.problem.message)}</p>
    {:else}
      <ul>
        {#each shown as { icon, words }, index (index)}
          {const latest = $derived(index === shown.length - 1)}
          <li class={latest ? icon : "muted"} aria-current={latest}>
            <span class="mark">
              {#if latest}<Icon name={icon} />{/if}
            </span>
            <span class={latest && failed ? "reason" : "clip"}>{words}</span>
          </li>
        {/each}
      </ul>
    {/if}
  {/if}
</main>

<style>
  /* The window has no frame of its own. */
  main {
    border: 1px solid var(--edge);
    cursor: default;
    font-size: var(--font-sm);
    -webkit-user-select: none;
    user-select: none;
  }
  header {
    flex: none;
    height: calc(34 * var(--px));
    padding: 0 5px 0 12px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  .failure header {
    background: var(--bad-bg);
  }
  h1 {
    max-width: 50%;
    font-size: var(--font-md);
  }
  button {
    display: flex;
    padding: 4px;
    border-radius: 6px;
  }
  button:hover {
    background: var(--chosen);
  }
  ul,
  p {
    padding: 8px 12px;
  }
  /* In large text the oldest steps give way, and never the latest. */
  ul {
    display: flex;
    flex-direction: column;
    justify-content: flex-end;
    min-height: 0;
    overflow: hidden;
  }
  li {
    flex: none;
    display: flex;
    gap: 8px;
  }
  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: calc(16 * var(--px));
    height: var(--leading);
  }
  .muted .mark::after {
    content: "";
    width: 4px;
    height: 4px;
    border-radius: 50%;
    background: var(--edge);
  }
  .waiting {
    color: var(--warn);
  }
  .reason {
    display: -webkit-box;
    overflow: hidden;
    color: var(--bad);
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
