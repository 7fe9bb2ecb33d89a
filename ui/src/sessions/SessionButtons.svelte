<!-- What can be done with a session. Each button has its column, which stays empty where it does not apply. -->
<script lang="ts">
  import type { Alert, Request } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { labelOf } from "../shared/machines";
  import { isReachable, isRunning, sessionTitle } from "../shared/names";
  import { t } from "../shared/text";
  import type { Row } from "./groups";

  interface Props {
    row: Row;
    alert: Alert | undefined;
    send: (request: Request) => void;
    showChanges: () => void;
    showAnswer: () => void;
    showChat: () => void;
  }

  let { row, alert, send, showChanges, showAnswer, showChat }: Props = $props();

  const { id, state, source } = $derived(row.session);
  const title = $derived(sessionTitle(row.session.title));
  const running = $derived(isRunning(state));
  const machine = $derived(labelOf(id));
</script>

<span class="actions" inert={state === "disconnected"}>
  <span>
    {#if running && isReachable(source)}
      <Button
        label={t("stop")}
        name={t("stop-session", { title })}
        look="quiet"
        onpress={() => send({ type: "abort", session: id })}
      />
    {:else if alert}
      <Button
        label={t("dismiss")}
        name={t("dismiss-session", { title })}
        icon="close"
        look="quiet"
        onpress={() => send({ type: "dismiss", alert: alert.id })}
      />
    {/if}
  </span>
  <span>
    {#if row.depth === 0 && !running && isReachable(source)}
      <Button
        label={t("see-answer")}
        name={t("see-answer-of", { title })}
        icon="quote"
        look="quiet"
        onpress={showAnswer}
      />
    {/if}
  </span>
  <span>
    {#if row.depth === 0 && (source === "bridge" || source === "gone")}
      <Button
        label={t("see-changes")}
        name={t("see-changes-of", { title })}
        icon="file"
        look="quiet"
        onpress={showChanges}
      />
    {/if}
  </span>
  <span>
    <Button
      label={t("chat-open-in")}
      name={t("chat-open-in-named", { title })}
      icon="chat"
      look="quiet"
      onpress={showChat}
    />
  </span>
  <Button
    label={t("open")}
    name={t("open-session", { title })}
    look="quiet"
    title={machine ? t("machine-opens-chat", { name: machine }) : undefined}
    onpress={() => (machine ? showChat() : send({ type: "go_to", session: id }))}
  />
</span>

<style>
  .actions {
    display: grid;
    flex: none;
    grid-template-columns: minmax(calc(50 * var(--px)), auto) repeat(3, calc(24 * var(--px))) auto;
  }
  .actions > span {
    display: flex;
    justify-content: flex-end;
  }
  [inert] {
    opacity: 0.35;
  }
</style>
