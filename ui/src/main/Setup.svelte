<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Host } from "../ipc/host";
  import type { Check, SetupStatus, State, Switch as Setting } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Icon, { type IconName } from "../shared/Icon.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { visible, visibleLine } from "../shared/visible";
  import Switch from "./Switch.svelte";

  let { host, world, desktop }: { host: Host; world: State; desktop: Check[] } = $props();

  const VERDICT_ICONS = { ok: "done", warning: "warning", error: "failed" } as const;
  const setup = new Remote<SetupStatus>();
  const action = new Action();
  // Installing takes seconds, and a switch flipped meanwhile must not be dropped.
  const switching = new Action();
  let removed = $state.raw<string[] | null>(null);
  const bridge = $derived(world.bridge);

  const reload = () => setup.load(query(host, { type: "setup_status" }, "setup").then((reply) => reply.setup));

  function change(type: "install_bridge" | "remove_bridge") {
    void action.run(async () => {
      const reply = await query(host, { type }, "setup");
      removed = type === "remove_bridge" ? reply.setup.files : null;
    });
  }

  $effect(() => {
    void bridge;
    void reload();
  });
</script>

{#snippet part(title: string, body: Snippet)}
  <section aria-label={title}>
    <h2>{title}</h2>
    <div class="body">{@render body()}</div>
  </section>
{/snippet}

{#snippet finding(icon: IconName, message: string, hint?: string | null)}
  <div class="finding grow">
    <Icon name={icon} />
    <div>
      <p>{visible(message)}</p>
      {#if hint}<p class="muted">{visible(hint)}</p>{/if}
    </div>
  </div>
{/snippet}

{#snippet toggle(setting: Setting, on: boolean, label: string, hint: string)}
  <div>
    <Switch {label} {on} set={(on) => switching.run(() => host.request({ type: "switch", setting, on }))} />
    <p class="muted under">{hint}</p>
  </div>
{/snippet}

{#snippet lines(caption: string, items: string[])}
  {#if items.length > 0}
    <div>
      <p class="muted caption">{caption}</p>
      <pre class="block">{items.map(visibleLine).join("\n")}</pre>
    </div>
  {/if}
{/snippet}

<ProblemNotice problem={action.problem ?? switching.problem ?? (setup.value ? setup.problem : null)} />
{#if setup.value}
  {const found = $derived(setup.value)}
  {#snippet opencode()}
    {#each found.opencode as { path, version }, index (index)}
      <p class="row">
        <Icon name="done" />
        <span class="version">{t("setup-version", { version })}</span>
        <code class="muted">{visibleLine(path)}</code>
      </p>
    {:else}
      <div class="lead">
        {@render finding("warning", t("setup-not-found"))}
        <Button label={t("setup-check-again")} keys="Mod+R" disabled={action.busy} onpress={() => action.run(reload)} />
      </div>
      {@render lines(t("setup-install-with"), found.install_commands)}
    {/each}
  {/snippet}

  {#snippet theBridge()}
    <div class="lead" role="status">
      {#if bridge === "absent"}
        {@render finding("idle", t("setup-absent"), t("setup-absent-hint"))}
        <Button
          label={t("setup-install")}
          look="primary"
          keys="Mod+I"
          disabled={action.busy}
          onpress={() => change("install_bridge")}
        />
      {:else if bridge === "connected"}
        {@render finding("done", t("setup-connected"), t("setup-connected-hint"))}
      {:else}
        {@render finding("working", t("setup-waiting"), t("setup-waiting-hint"))}
      {/if}
    </div>
    {#if bridge === "absent" && removed}{@render lines(t("setup-removed"), removed)}{/if}
    {@render lines(bridge === "absent" ? t("setup-will-write") : t("setup-wrote"), found.files)}
    <!-- Away from where "Install" was, so that a double click cannot undo itself. -->
    {#if bridge !== "absent"}
      <div>
        <Button
          label={t("remove")}
          keys="Mod+Shift+Backspace"
          disabled={action.busy}
          onpress={() => change("remove_bridge")}
        />
      </div>
    {/if}
  {/snippet}

  {#snippet edits()}
    <div>
      <Switch
        label={t("ask-first")}
        on={world.ask_first}
        set={(on) => switching.run(() => host.request({ type: "ask_first", on, directory: null }))}
      />
      <p class="muted under">{t("setup-ask-first", { bridge })}</p>
    </div>
  {/snippet}

  {#snippet alerts()}
    {@render toggle("sound", world.sound, t("setup-sound"), t("setup-sound-hint"))}
    {@render toggle("overlay", world.overlay_on, t("setup-overlay"), t("setup-overlay-hint"))}
  {/snippet}

  {#snippet hotkey()}
    {#if world.hotkey}
      <p><kbd>{visibleLine(world.hotkey)}</kbd> <span class="muted">{t("setup-hotkey-hint")}</span></p>
    {:else}
      <p class="muted">{t("setup-hotkey-off")}</p>
    {/if}
  {/snippet}

  {#snippet checks()}
    {#each desktop as { verdict, message, hint }, index (index)}
      {@render finding(VERDICT_ICONS[verdict], message, hint)}
    {/each}
  {/snippet}

  {#snippet file()}<code>{visibleLine(found.settings_file)}</code>{/snippet}

  <div class="scroll">
    {@render part(t("setup-opencode"), opencode)}
    {@render part(t("setup-bridge"), theBridge)}
    {@render part(t("setup-edits"), edits)}
    {@render part(t("setup-alerts"), alerts)}
    {@render part(t("setup-hotkey"), hotkey)}
    {#if desktop.length > 0}{@render part(t("setup-desktop"), checks)}{/if}
    {@render part(t("setup-settings"), file)}
  </div>
{:else}
  <Pending problem={setup.problem} />
{/if}

<style>
  .scroll {
    padding: 4px max(24px, 50% - 380px);
  }
  section {
    display: grid;
    grid-template-columns: 120px minmax(0, 1fr);
    padding: 14px 0;
  }
  section + section {
    border-top: 1px solid var(--line);
  }
  .body {
    display: grid;
    gap: 8px;
    overflow-wrap: anywhere;
  }
  .lead,
  .finding {
    display: flex;
    align-items: flex-start;
    gap: 8px;
  }
  .lead {
    gap: 24px;
  }
  .finding :global(svg) {
    margin-top: 2px;
  }
  .version {
    flex: none;
  }
  .caption {
    margin-bottom: 4px;
    font-size: 12px;
  }
  .under {
    margin-left: 34px;
  }
  kbd {
    margin-right: 4px;
    padding: 2px 6px;
    border: 1px solid var(--edge);
    border-radius: 5px;
    background: var(--raised);
    font: 500 12px var(--sans);
  }
</style>
