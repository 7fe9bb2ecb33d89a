<script lang="ts">
  import type { Request } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import Switch from "../shared/Switch.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import type { Checkout } from "./groups";

  interface Props {
    checkout: Checkout;
    name: string;
    /** It stands under its repository's heading. */
    nested: boolean;
    send: (request: Request) => void;
  }

  let { checkout, name, nested, send }: Props = $props();

  const { project, directory } = $derived(checkout);
</script>

<header class={["row", { nested }]} data-row>
  <svelte:element this={nested ? "h3" : "h2"} class="clip name">{name}</svelte:element>
  {#if project?.branch}
    <span class="row branch">
      <Icon name="branch" size={14} /><span class="clip">{visibleLine(project.branch)}</span>
    </span>
  {/if}
  <span class="grow clip" title={directory}>{visibleLine(directory ?? "")}</span>
  {#if project?.state === "disconnected"}
    <span class="tag">{t("state-disconnected")}</span>
  {:else if project}
    {#if project.muted}<span class="tag">{t("muted")}</span>{/if}
    <Switch
      label={t("index-switch")}
      name={t("index-of", { name })}
      on={project.indexed}
      set={(on) => send({ type: "index_switch", directory: project.directory, on })}
    />
    <Switch
      label={t("ask-first")}
      name={t("ask-first-in", { project: name })}
      on={project.ask_first}
      disabled={project.source !== "bridge" && !project.ask_first}
      set={(on) => send({ type: "ask_first", on, directory })}
    />
    <Button
      label={project.muted ? t("unmute") : t("mute")}
      name={project.muted ? t("unmute-project", { project: name }) : t("mute-project", { project: name })}
      look="quiet"
      onpress={() => send({ type: "mute", on: !project.muted, directory: project.directory })}
    />
  {/if}
</header>

<style>
  header {
    height: calc(36 * var(--px));
    padding: 8px 10px 4px 16px;
    color: var(--muted);
    font-size: var(--font-sm);
  }
  header > :global(.quiet) {
    justify-content: flex-end;
    min-width: calc(62 * var(--px));
  }
  header > :global([role="switch"] + [role="switch"]) {
    margin-left: 8px;
  }
  .name {
    color: var(--text);
    font-size: var(--font-md);
  }
  .nested {
    height: calc(30 * var(--px));
    padding-block: 4px 2px;
  }
  .nested .name {
    font-size: var(--font-sm);
    font-weight: 500;
  }
  .branch {
    gap: 2px;
    min-width: 0;
    max-width: 30%;
    padding: 0 6px 0 3px;
    border-radius: 4px;
    background: var(--chosen);
    color: var(--text);
    font-size: var(--font-xs);
    line-height: calc(18 * var(--px));
  }
</style>
