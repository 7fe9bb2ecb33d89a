<!-- Says that another machine cannot be reached, or lags. It is silent while all is well. -->
<script lang="ts">
  import type { Host } from "../ipc/host";
  import Button from "./Button.svelte";
  import { isDown, type Machine } from "./machines";
  import Notice from "./Notice.svelte";
  import ProblemNotice from "./ProblemNotice.svelte";
  import { Action } from "./requests.svelte";
  import { t } from "./text";

  interface Props {
    host: Host;
    machine?: Machine;
    /** What the user can do meanwhile. */
    advice?: string;
    showDetails?: () => void;
  }

  let { host, machine, advice, showDetails }: Props = $props();

  const retrying = new Action();
</script>

{#if machine && isDown(machine)}
  {const { name, link } = $derived(machine)}
  <Notice
    tone="warning"
    icon="disconnected"
    message={link === "connecting" ? t("machine-connecting-to", { name }) : t("machine-lost", { name })}
    hint={advice ?? (link === "connecting" ? null : t("machine-lost-hint"))}
  >
    {#snippet action()}
      {#if showDetails}
        <Button label={t("machine-why")} name={t("machine-why-of", { name })} look="quiet" onpress={showDetails} />
      {/if}
      <Button
        label={t("machine-retry")}
        name={t("machine-retry-of", { name })}
        look="quiet"
        disabled={link === "connecting"}
        onpress={() => retrying.run(() => host.request({ type: "retry_host", name }))}
      />
    {/snippet}
  </Notice>
  <ProblemNotice problem={retrying.problem} />
{:else if machine?.link === "slow"}
  <Notice icon="stalled" message={t("machine-lags", { name: machine.name })} />
{/if}
