<script lang="ts">
  import type { Host, Status } from "../ipc/host";
  import type { Check } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Finding from "../shared/Finding.svelte";
  import PageHeading from "../shared/PageHeading.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";

  let { host, status, title }: { host: Host; status: Status; title: string } = $props();

  const URGENCY = ["error", "warning", "ok"];
  const checks = new Remote<Check[]>();
  const action = new Action();
  const sorted = $derived(
    [...(checks.value ?? [])].sort((a, b) => URGENCY.indexOf(a.verdict) - URGENCY.indexOf(b.verdict)),
  );
  const count = $derived(sorted.filter(({ verdict }) => verdict !== "ok").length);
  const inputs = $derived(
    JSON.stringify([status.desktop, status.state?.hosts, status.state?.bridge, status.state?.settings_edition]),
  );
  const reload = () => checks.load(query(host, { type: "doctor" }, "checks").then((reply) => reply.checks));

  $effect(() => {
    void inputs;
    void reload();
  });
</script>

{#if checks.value}
  <PageHeading {title} about={t("check-summary", { count })}>
    <Button label={t("check-open-log")} onpress={() => action.run(() => host.openFile("debug_log"))} />
    <Button label={t("setup-check-again")} keys="Mod+R" disabled={action.busy} onpress={() => action.run(reload)} />
  </PageHeading>
  <ProblemNotice problem={action.problem ?? checks.problem} />
  <ul>
    {#each sorted as { verdict, message, hint }, index (index)}<li><Finding {verdict} {message} {hint} /></li>{/each}
  </ul>
{:else}
  <Pending problem={checks.problem} />
{/if}

<style>
  li {
    padding: 8px 0;
    border-top: 1px solid var(--line);
  }
</style>
