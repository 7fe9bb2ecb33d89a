<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { Ask, Request, State } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { timeWaited } from "../shared/clock";
  import { labelOf } from "../shared/machines";
  import { askWord, findSession, projectName, sessionTitle } from "../shared/names";
  import { t } from "../shared/text";

  interface Props {
    host: Host;
    ask: Ask;
    world: State | null;
    waiting: boolean;
    run: (request: Request) => void;
  }

  let { host, ask, world, waiting, run }: Props = $props();

  const { directory, session } = $derived(ask);
  const machine = $derived(labelOf(session));
</script>

<header class="top-bar">
  <h1 class="clip" title={directory}>{projectName(world, directory)}</h1>
  <span class="grow clip muted">{session ? sessionTitle(findSession(world, session)?.title) : ""}</span>
  <span class="tag">{askWord(ask)}</span>
  {#if waiting}<span class="muted figure">{timeWaited(ask)}</span>{/if}
  {#if session !== null}
    <Button
      label={t("go-to-session")}
      title={machine ? t("machine-opens-chat", { name: machine }) : undefined}
      look="quiet"
      keys="Mod+G"
      onpress={() => (machine ? host.show({ type: "chat", session }) : run({ type: "go_to", session }))}
    />
  {/if}
</header>

<style>
  header {
    padding-right: 8px;
  }
  @container (max-width: 56rem) {
    .tag,
    header :global(button::after) {
      display: none;
    }
  }
</style>
