<!-- Enter saves nothing, so it can end a composition or start a line. -->
<script lang="ts">
  import type { ExtensionRef } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Finding from "../shared/Finding.svelte";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { folderName } from "../shared/names";
  import PageHeading from "../shared/PageHeading.svelte";
  import { Action } from "../shared/requests.svelte";
  import Select from "../shared/Select.svelte";
  import { t } from "../shared/text";
  import { type Draft, PLAIN } from "./draft.svelte";
  import type { Listing } from "./listing.svelte";
  import Pairs from "./Pairs.svelte";
  import { kindWords } from "./words";

  interface Props {
    draft: Draft;
    listing: Listing;
    open: (target: ExtensionRef) => Promise<void>;
    close: () => void;
  }

  let { draft, listing, open, close }: Props = $props();

  const saving = new Action();
  const { kind, target, directory } = $derived(draft);
  const isMarkdown = $derived(target?.file?.endsWith(".md") ?? true);
  const textHint = $derived(
    !isMarkdown ? t("manage-prompt-hint") : kind === "command" ? t("manage-command-hint") : t("manage-text-hint"),
  );

  // Escape would close the window, and take what was typed with it.
  useKeyboard().bind(() => ({ keys: "Escape", disabled: draft.isTouched, run: close }));

  const save = () => saving.run(() => listing.edit(draft.request()).then(close));
</script>

<PageHeading title={target ? t("manage-edit", { name: target.name }) : kindWords(kind).add} about={target?.file} />
<div class="column form" {@attach (form) => form.querySelector<HTMLElement>("input, textarea")?.focus()}>
  <div class="row line">
    {#if !target}
      <label class="grow">
        {t("manage-name")}
        <input class="field" {...PLAIN} bind:value={() => draft.name, (name) => draft.rename(name)} />
      </label>
      {#if directory}
        <div class="choice">
          {t("manage-scope")}
          <Select
            label={t("manage-scope")}
            options={{ global: t("manage-all-projects"), project: t("manage-only", { name: folderName(directory) }) }}
            value={draft.forProject ? "project" : "global"}
            set={(scope) => (draft.forProject = scope === "project")}
          />
        </div>
      {/if}
    {/if}
    {#if kind === "mcp"}
      <div class="choice">
        {t("manage-type")}
        <Select
          label={t("manage-type")}
          options={{ local: t("manage-local"), remote: t("manage-remote") }}
          value={draft.isRemote ? "remote" : "local"}
          set={(type) => (draft.isRemote = type === "remote")}
        />
      </div>
    {/if}
  </div>
  {#if kind !== "mcp"}
    <textarea class="field code" aria-label={t("manage-text")} {...PLAIN} bind:value={draft.text}></textarea>
    <p class="muted">{textHint}</p>
  {:else}
    {#if draft.isRemote}
      <label>
        {t("manage-url")}
        <input class="field code" placeholder="https://example.com/mcp" {...PLAIN} bind:value={draft.url} />
      </label>
    {:else}
      <label>
        {t("manage-command")}
        <input class="field code" placeholder="npx -y my-mcp-server" {...PLAIN} bind:value={draft.command} />
      </label>
    {/if}
    <Pairs {draft} table={draft.isRemote ? "headers" : "environment"} />
    <p class="muted">{t("manage-secrets-hint")}</p>
  {/if}
  {#if saving.problem}
    <div class="row" role="alert">
      <Finding verdict="error" message={saving.problem.message} hint={saving.problem.hint} />
      {#if target && saving.problem.code === "file_changed"}
        <Button label={t("manage-load-again")} onpress={() => saving.run(() => open(target))} />
      {/if}
    </div>
  {/if}
  <div class="row">
    <Button label={t("manage-save")} look="primary" keys="Mod+S" disabled={saving.busy} onpress={save} />
    <Button label={t("manage-cancel")} onpress={close} />
  </div>
</div>

<style>
  .form {
    flex: 1 0 auto;
    gap: 12px;
  }
  .line:not(:has(*)) {
    display: none;
  }
  label,
  .choice {
    display: grid;
    gap: 4px;
    font-weight: 500;
  }
  .choice {
    width: min(168 * var(--px), 22vw);
  }
  input,
  .choice :global(select) {
    width: 100%;
    font-weight: 400;
  }
  .code {
    font: var(--font-sm) / var(--leading) var(--mono);
  }
  textarea {
    flex: 1 0 calc(160 * var(--px));
    padding-block: 6px;
    resize: none;
  }
  p {
    margin-top: -4px;
    font-size: var(--font-sm);
  }
</style>
