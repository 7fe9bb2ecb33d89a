<script lang="ts">
  import type { Extension, ExtensionRef, Named } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import { Action, query } from "../shared/requests.svelte";
  import Switch from "../shared/Switch.svelte";
  import { t } from "../shared/text";
  import { flat, visibleLine } from "../shared/visible";
  import type { Listing } from "./listing.svelte";
  import { statusOf } from "./words";

  interface Props {
    entry: Extension;
    listing: Listing;
    open: (target: ExtensionRef) => Promise<void>;
    /** The row that has the focus is about to go. */
    keepFocus: () => void;
  }

  let { entry, listing, open, keepFocus }: Props = $props();

  const { kind, name, file, revision } = $derived(entry);
  const target = $derived({ kind, name, file, revision, directory: listing.directory });
  const status = $derived(statusOf(entry));
  const asking = new Action();
  let tools = $state.raw<Named[] | null>(null);

  function toggleTools() {
    if (tools) tools = null;
    else
      void asking.run(async () => ({ tools } = await query(listing.host, { type: "mcp_tools", target }, "mcp_tools")));
  }

  function remove() {
    keepFocus();
    void listing.change({ type: "remove_extension", target });
  }
</script>

<li>
  <div class="row">
    <div class="grow">
      <div class="row">
        <strong class="clip" title={file && visibleLine(file)}>
          {kind === "command" ? "/" : ""}{visibleLine(name)}
        </strong>
        {#if status}<span class="row figure muted status"><Icon name={status.icon} size={14} />{status.word}</span>{/if}
      </div>
      {#if entry.summary}
        <p class={["muted clip", { code: kind === "mcp" }]} title={flat(entry.summary)}>{flat(entry.summary)}</p>
      {/if}
    </div>
    {#if file}
      {#if kind === "mcp" && entry.summary}
        <Button
          label={t("manage-tools")}
          name={t("manage-tools-of", { name })}
          title={t("manage-tools-hint")}
          look="quiet"
          pressed={tools !== null}
          onpress={toggleTools}
        />
      {/if}
      <Button
        label={t("manage-edit", { name })}
        icon="pencil"
        look="quiet"
        onpress={() => listing.action.run(() => open(target))}
      />
      <Button label={t("settings-remove", { name })} icon="trash" look="quiet" onpress={remove} />
      {#if kind === "mcp"}
        <Switch
          label=""
          name={t("manage-use", { name })}
          on={entry.enabled}
          set={(on) => listing.change({ type: "switch_mcp", target, on })}
        />
      {/if}
    {/if}
  </div>
  {#if entry.reason}<p class="failure">{flat(entry.reason)}</p>{/if}
  {#if entry.status === "needs_sign_in"}<p class="muted">{t("manage-sign-in-hint", { name })}</p>{/if}
  {#if asking.busy}
    <p class="muted" role="status">{t("manage-tools-asking")}</p>
  {:else if asking.problem}
    <p class="failure" role="alert">{flat(asking.problem.message)} {flat(asking.problem.hint)}</p>
  {:else if tools}
    <ul class="block" aria-label={t("manage-tools-of", { name })}>
      {#each tools as tool, index (index)}
        <li><code>{visibleLine(tool.name)}</code> <span class="muted">{flat(tool.description)}</span></li>
      {:else}
        <li class="muted">{t("manage-tools-none")}</li>
      {/each}
    </ul>
  {/if}
</li>

<style>
  strong {
    font-weight: 500;
  }
  p,
  ul {
    font-size: var(--font-sm);
  }
  ul {
    margin-top: 8px;
    white-space: normal;
  }
  code {
    margin-right: 4px;
  }
  .status {
    gap: 4px;
  }
  .code {
    font-family: var(--mono);
  }
  .failure {
    color: var(--bad);
  }
</style>
