<script lang="ts">
  import type { Session } from "../ipc/wire";
  import Ago from "../shared/Ago.svelte";
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import { sessionTitle, stateWord } from "../shared/names";
  import { t } from "../shared/text";
  import { visible } from "../shared/visible";

  interface Props {
    session: Session;
    stop: () => void;
    dismiss: (() => void) | undefined;
    showChanges: () => void;
  }

  let { session, stop, dismiss, showChanges }: Props = $props();

  const title = $derived(sessionTitle(session.title));
  const running = $derived(session.state === "working" || session.state === "waiting");
</script>

<li>
  <div class="line">
    <Icon name={session.state} />
    <span class="state {session.state}">{stateWord(session.state)}</span>
    <span class="clip" {title}>{title}</span>
    <span class="row actions">
      {#if running && session.source !== "log"}
        <Button label={t("stop")} name={t("stop-session", { title })} look="quiet" onpress={stop} />
      {:else if dismiss}
        <Button label={t("dismiss")} name={t("dismiss-session", { title })} look="quiet" onpress={dismiss} />
      {/if}
      {#if session.source === "bridge"}
        <Button label={t("see-changes")} name={t("see-changes-of", { title })} look="quiet" onpress={showChanges} />
      {/if}
    </span>
    <span class="time"><Ago at={session.since} /></span>
  </div>
  {#if session.state === "failed" && session.reason}<p>{visible(session.reason)}</p>{/if}
</li>

<style>
  li {
    padding: 4px 8px;
    border-radius: 6px;
  }
  li:hover {
    background: var(--hover);
  }
  .line {
    display: grid;
    grid-template-columns: 16px 72px minmax(0, 1fr) auto 56px;
    align-items: center;
    gap: 8px;
    height: 24px;
  }
  .state {
    color: var(--muted);
    font-size: 12px;
    white-space: nowrap;
  }
  .waiting {
    color: var(--warn);
    font-weight: 500;
  }
  .failed {
    color: var(--bad);
    font-weight: 500;
  }
  .actions {
    gap: 0;
  }
  .time {
    text-align: right;
  }
  p {
    max-height: 80px;
    margin-left: 104px;
    overflow: auto;
    color: var(--muted);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
</style>
