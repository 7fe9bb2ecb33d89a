<!-- opencode itself: its program, its servers and its providers. -->
<script lang="ts">
  import type { OpencodeServer, Reply } from "../ipc/wire";
  import Program from "../settings/Program.svelte";
  import Button from "../shared/Button.svelte";
  import Finding from "../shared/Finding.svelte";
  import PageHeading from "../shared/PageHeading.svelte";
  import Pending from "../shared/Pending.svelte";
  import { query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import Group from "./Group.svelte";
  import type { Listing } from "./listing.svelte";
  import ServerRow from "./ServerRow.svelte";

  /** `activity` changes when a turn starts or ends. */
  let { listing, activity }: { listing: Listing; activity: string | null } = $props();

  const about = new Remote<Extract<Reply, { type: "about_opencode" }>>();
  const reload = () =>
    about.load(query(listing.host, { type: "about_opencode", directory: listing.directory }, "about_opencode"));

  function restart(server: OpencodeServer | null, interrupt: boolean) {
    return listing.action.run(async () => {
      const request = { type: "restart_opencode", service: server?.role === "service", interrupt } as const;
      await listing.host.request(request).finally(reload);
      void listing.refresh();
    });
  }

  $effect(() => {
    void activity;
    void reload();
  });
</script>

<PageHeading title="opencode" about={t("manage-opencode-about")}>
  <Button label={t("manage-refresh")} look="quiet" keys="Mod+R" onpress={reload} />
</PageHeading>
{#if about.value}
  {const { programs, install_commands, servers, providers, problem } = $derived(about.value)}
  <Group title={t("manage-program")}>
    {#each programs as program (program.path)}
      <li><Program {...program} /></li>
    {:else}
      <li>
        <Finding verdict="warning" message={t("setup-not-found")} hint={t("setup-install-with")} />
        <pre class="block">{install_commands.join("\n")}</pre>
      </li>
    {/each}
  </Group>
  <Group title={t("manage-servers")}>
    {#each servers as server, index (index)}
      <ServerRow {server} busy={listing.action.busy} restart={(interrupt) => restart(server, interrupt)} />
    {:else}
      <li class="row">
        <Finding icon="idle" message={t("manage-none-runs")} />
        {#if programs.length > 0}
          <Button label={t("manage-start")} disabled={listing.action.busy} onpress={() => restart(null, false)} />
        {/if}
      </li>
    {/each}
  </Group>
  <Group title={t("manage-providers")}>
    {#each providers ?? [] as { id, name, enabled, models } (id)}
      <li class="row">
        <Finding icon={enabled && models > 0 ? "done" : "idle"} message={name} />
        <span class="muted figure">{enabled ? t("manage-models", { count: models }) : t("manage-off")}</span>
      </li>
    {:else}
      <li>
        {#if problem}
          <Finding verdict="warning" message={problem.message} hint={problem.hint} />
        {:else}
          <Finding icon="info" message={providers ? t("manage-providers-none") : t("manage-providers-unknown")} />
        {/if}
      </li>
    {/each}
  </Group>
{:else}
  <Pending problem={about.problem} />
{/if}

<style>
  pre {
    margin-top: 8px;
  }
</style>
