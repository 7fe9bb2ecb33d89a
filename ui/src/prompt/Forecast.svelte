<!-- Says what sending will do, and offers the other ways. -->
<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { PromptDelivery, State } from "../ipc/wire";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import LinkNotice from "../shared/LinkNotice.svelte";
  import { isDown } from "../shared/machines";
  import { askWord, projectName } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import { t } from "../shared/text";
  import { visible } from "../shared/visible";
  import type { Aim } from "./aim.svelte";
  import { targetTitle } from "./words";

  interface Props {
    host: Host;
    state: State;
    aim: Aim;
    /** The user has not chosen the target. */
    assumed: boolean;
    locked: boolean;
    canSend: boolean;
    send: (delivery: PromptDelivery, dropUndo?: boolean) => void;
    startNew: () => void;
    leave: () => void;
  }

  let { host, state, aim, assumed, locked, canSend, send, startNew, leave }: Props = $props();

  const { outlook, ask } = $derived(aim);
  const elsewhere = $derived(aim.located?.elsewhere);

  function review(id: string) {
    host.show({ type: "review", ask: id });
    leave();
  }
</script>

{#if elsewhere}
  {const project = $derived(projectName(state, elsewhere.directory))}
  {const title = $derived(targetTitle(state, elsewhere.target, elsewhere.title))}
  <Notice message={t("prompt-elsewhere", { project, title })}>
    {#snippet action()}
      <Button
        label={t("prompt-switch-project", { project })}
        look="quiet"
        keys="Mod+J"
        disabled={locked}
        onpress={() => aim.turnTo(elsewhere.target)}
      />
    {/snippet}
  </Notice>
{/if}

{#if isDown(aim.machine)}
  <LinkNotice {host} machine={aim.machine} advice={t("machine-prompt-waits")} />
{:else if aim.isAimless && state.sessions.some(({ source }) => source === "log")}
  <BridgeNotice
    message={t("prompt-needs-bridge")}
    bridge={state.bridge}
    setUp={() => host.show({ type: "settings" })}
  />
{:else if aim.isAimless}
  <Notice message={t("prompt-none-active")} />
{:else if outlook?.choose_from.length}
  <Notice message={t("prompt-two-opencodes")} />
{:else if outlook?.undo_pending}
  <Notice tone="warning" message={t("prompt-undo-pending")}>
    {#snippet action()}
      <Button
        label={t("prompt-drop-undo")}
        look="quiet"
        keys="Mod+Shift+Enter"
        ignoreEnter
        disabled={!canSend}
        onpress={() => send({ type: "steer" }, true)}
      />
    {/snippet}
  </Notice>
{:else if ask}
  <Notice tone="warning" message={t("prompt-waiting")}>
    <p class="row">
      <strong>{askWord(ask)}</strong><code class="clip">{visible(ask.summary.slice(0, 200))}</code>
    </p>
    {#if ask.reach.rejects.length > 0}<p>{t("prompt-rejects-others", { count: ask.reach.rejects.length })}</p>{/if}
    {#if !ask.unconfirmed}
      <p class="row ways">
        <Button
          label={t("prompt-reject")}
          look="quiet"
          keys="Alt+Enter"
          disabled={!canSend}
          onpress={() => send({ type: "reject", ask: ask.id })}
        />
        <Button label={t("prompt-review")} look="quiet" keys="Mod+O" onpress={() => review(ask.id)} />
      </p>
    {/if}
  </Notice>
{:else if aim.isBusy}
  <Notice message={t("prompt-busy")}>
    {#snippet action()}
      <Button
        label={t("prompt-queue")}
        look="quiet"
        shownKeys="Mod+Enter"
        disabled={!canSend}
        onpress={() => send({ type: "queue" })}
      />
    {/snippet}
  </Notice>
{:else if assumed && outlook?.session && !outlook.on_screen}
  <Notice message={t("prompt-off-screen")}>
    {#snippet action()}
      <Button label={t("prompt-new-session")} look="quiet" shownKeys="Mod+N" disabled={locked} onpress={startNew} />
    {/snippet}
  </Notice>
{/if}

{#if outlook?.starts_opencode && outlook.choose_from.length === 0}
  <Notice message={t("prompt-starts-opencode")} />
{/if}

<style>
  .ways {
    margin: 2px 0 0 -8px;
  }
</style>
