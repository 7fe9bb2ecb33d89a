<!-- The first-run view: opencode, the bridge, and what this desktop can do. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Host } from "../ipc/host";
  import type { Check, Problem, SetupStatus, State } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Finding from "../shared/Finding.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import Program from "./Program.svelte";

  let { host, world, desktop, children }: { host: Host; world: State; desktop: Check[]; children: Snippet } = $props();

  const setup = new Remote<SetupStatus>();
  const action = new Action();
  let removed = $state.raw<string[] | null>(null);
  let leftOut = $state.raw<Problem[]>([]);
  const bridge = $derived(world.bridge);
  const edition = $derived(world.settings_edition);

  const reload = () => setup.load(query(host, { type: "setup_status" }, "setup").then((reply) => reply.setup));

  function change(type: "install_bridge" | "remove_bridge") {
    void action.run(async () => {
      const reply = await query(host, { type }, "setup");
      removed = type === "remove_bridge" ? reply.setup.files : null;
      leftOut = reply.setup.left_out;
    });
  }

  $effect(() => {
    void [bridge, edition];
    void reload();
  });
</script>

{#snippet lines(caption: string, items: string[])}
  {#if items.length > 0}
    <div>
      <p class="muted caption">{caption}</p>
      <pre class="block">{items.map(visibleLine).join("\n")}</pre>
    </div>
  {/if}
{/snippet}

<ProblemNotice problem={action.problem ?? (setup.value ? setup.problem : null)} />
{#if setup.value}
  {const found = $derived(setup.value)}
  <div class="part">
    <h2>opencode</h2>
    {#each found.opencode as program, index (index)}
      <Program {...program} />
    {:else}
      <div class="lead">
        <Finding verdict="warning" message={t("setup-not-found")} />
        <Button label={t("setup-check-again")} keys="Mod+R" disabled={action.busy} onpress={() => action.run(reload)} />
      </div>
      {@render lines(t("setup-install-with"), found.install_commands)}
    {/each}
  </div>

  <div class="part">
    <h2>{t("setup-bridge")}</h2>
    <div class="lead" role="status">
      {#if bridge === "absent"}
        <Finding icon="idle" message={t("setup-absent")} hint={t("setup-absent-hint")} />
        <Button
          label={t("setup-install")}
          look="primary"
          keys="Mod+I"
          disabled={action.busy}
          onpress={() => change("install_bridge")}
        />
      {:else if bridge === "connected"}
        <Finding icon="done" message={t("setup-connected")} hint={t("setup-connected-hint")} />
      {:else}
        <Finding icon="working" message={t("setup-waiting")} hint={t("setup-waiting-hint")} />
      {/if}
    </div>
    {#each leftOut as { message, hint }, index (index)}<Finding verdict="warning" {message} {hint} />{/each}
    {#if bridge === "absent" && removed}{@render lines(t("setup-removed"), removed)}{/if}
    {@render lines(bridge === "absent" ? t("setup-will-write") : t("setup-wrote"), found.files)}
    <!-- Away from where "Install" was, so that a double click cannot undo itself. -->
    {#if bridge !== "absent"}
      <div>
        <Button label={t("setup-remove")} disabled={action.busy} onpress={() => change("remove_bridge")} />
      </div>
    {/if}
  </div>

  {#if bridge !== "absent"}<div class="part">{@render children()}</div>{/if}

  {#if desktop.length > 0}
    <div class="part">
      <h2>{t("setup-desktop")}</h2>
      {#each desktop as { verdict, message, hint }, index (index)}<Finding {verdict} {message} {hint} />{/each}
    </div>
  {/if}
{:else}
  <Pending problem={setup.problem} />
{/if}

<style>
  .part {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 14px 0;
  }
  .part + .part {
    border-top: 1px solid var(--line);
  }
  .lead {
    display: flex;
    align-items: flex-start;
    gap: 24px;
  }
  .caption {
    margin-bottom: 4px;
    font-size: var(--font-sm);
  }
</style>
