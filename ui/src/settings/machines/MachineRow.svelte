<script lang="ts">
  import type { Host } from "../../ipc/host";
  import Button from "../../shared/Button.svelte";
  import Finding from "../../shared/Finding.svelte";
  import Icon from "../../shared/Icon.svelte";
  import type { Machine } from "../../shared/machines";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { Action } from "../../shared/requests.svelte";
  import { t } from "../../shared/text";
  import { visible } from "../../shared/visible";
  import Entry from "../Entry.svelte";

  let { host, machine, projects }: { host: Host; machine: Machine; projects: number } = $props();

  const ICONS = { connecting: "working", connected: "done", slow: "stalled", disconnected: "disconnected" } as const;
  const action = new Action();
  let copied = $state<string>();

  const { name, link, problem, fix } = $derived(machine);
  const words = $derived({
    connecting: t("machine-connecting"),
    connected: t("machine-connected", { count: projects }),
    slow: t("machine-slow"),
    disconnected: t("state-disconnected"),
  });

  const send = (type: "retry_host" | "remove_host") => action.run(() => host.request({ type, name }));
  const copy = (command: string) => action.run(() => host.copy(command).then(() => (copied = command)));
</script>

<Entry {name} remove={() => send("remove_host")}>
  {#snippet beside()}
    {#if link === "disconnected"}
      <Button
        label={t("machine-retry")}
        name={t("machine-retry-of", { name })}
        look="quiet"
        onpress={() => send("retry_host")}
      />
    {/if}
    <span class="row muted figure link" role="status"><Icon name={ICONS[link]} size={14} />{words[link]}</span>
  {/snippet}
  {#snippet below()}
    <div class="grow trouble">
      {#if problem}<Finding verdict="warning" message={problem.message} hint={problem.hint} />{/if}
      {#if fix}
        <div class="row block">
          <code class="grow">{visible(fix)}</code>
          <Button
            label={copied === fix ? t("copied") : t("copy")}
            name={t("machine-copy-fix", { name })}
            look="quiet"
            onpress={() => copy(fix)}
          />
        </div>
      {/if}
      <ProblemNotice problem={action.problem} />
    </div>
  {/snippet}
</Entry>

<style>
  .link {
    gap: 4px;
  }
  .trouble {
    display: grid;
    gap: 6px;
    font-size: var(--font-sm);
  }
  .trouble:has(*) {
    margin-bottom: 8px;
  }
  .block {
    padding: 4px 4px 4px 12px;
  }
</style>
