<!-- A restart that would stop a turn, or that reaches other programs, is confirmed first. -->
<script lang="ts">
  import type { OpencodeServer } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Finding from "../shared/Finding.svelte";
  import { baseName } from "../shared/names";
  import { t } from "../shared/text";

  let { server, busy, restart }: { server: OpencodeServer; busy: boolean; restart: (interrupt: boolean) => void } =
    $props();

  const { role, turns, version, process, directories } = $derived(server);
  const title = $derived(
    { own: t("manage-own"), service: t("manage-service"), terminal: t("manage-terminal"), other: t("manage-other") }[
      role
    ],
  );
  const facts = $derived([
    version,
    process && t("manage-process", { id: String(process) }),
    ...directories.map(baseName),
  ]);
  /** The turns that the user was told of. One that starts later is not stopped on their word. */
  let warned = $state.raw<{ turns: number | null } | null>(null);
  let row = $state<HTMLElement>();

  function begin() {
    if (role === "own" && turns === 0) restart(false);
    else warned = { turns };
  }

  function end(isConfirmed: boolean) {
    const stopsTurns = warned?.turns !== 0;
    warned = null;
    row?.querySelector("button")?.focus();
    if (isConfirmed) restart(stopsTurns);
  }

  function warning(count: number | null): string {
    const stopped = count === null ? t("manage-may-stop") : count > 0 ? t("manage-would-stop", { count }) : "";
    return `${role === "service" ? t("manage-is-shared") : ""} ${stopped}`.trim();
  }
</script>

<li>
  <div class="row" bind:this={row}>
    <Finding
      icon={turns === null ? "offline" : turns > 0 ? "working" : "done"}
      message={title}
      hint={facts.filter(Boolean).join(" · ")}
    />
    <span class="muted figure">{turns === null ? t("manage-no-answer") : t("manage-turns", { count: turns })}</span>
    {#if role === "own" || role === "service"}
      <Button
        label={t("manage-restart")}
        name={t("manage-restart-of", { name: title })}
        disabled={busy}
        onpress={begin}
      />
    {/if}
  </div>
  {#if warned}
    <div class="row block" role="alert">
      <Finding verdict="warning" message={warning(warned.turns)} />
      <Button label={t("manage-restart-anyway")} ignoreEnter onpress={() => end(true)} />
      <Button label={t("manage-cancel")} onpress={() => end(false)} />
    </div>
  {/if}
</li>

<style>
  .block {
    margin-top: 8px;
    white-space: normal;
  }
</style>
