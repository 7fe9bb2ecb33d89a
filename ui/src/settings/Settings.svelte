<script lang="ts">
  import type { Host, Status } from "../ipc/host";
  import { arrows } from "../shared/arrows";
  import Button from "../shared/Button.svelte";
  import ListButton from "../shared/ListButton.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import Doctor from "./Doctor.svelte";
  import FieldRow from "./FieldRow.svelte";
  import CodeIndex from "./index/CodeIndex.svelte";
  import { pages } from "./pages";
  import Setup from "./Setup.svelte";
  import { Values } from "./values.svelte";

  let { host, status }: { host: Host; status: Status } = $props();

  // svelte-ignore state_referenced_locally (a page has one host)
  const values = new Values(host);
  const opening = new Action();
  let chosen = $state("setup");
  const all = $derived(pages());
  const page = $derived(all.find(({ id }) => id === chosen));
  const askFirst = $derived(all.flatMap(({ fields }) => fields).find(({ key }) => key === "ask_first.all"));
  const edition = $derived(status.state?.settings_edition);

  function choose(id: string) {
    chosen = id;
    values.refusals.clear();
  }

  $effect(() => {
    void edition;
    void values.reload();
  });
</script>

<ProblemNotice problem={opening.problem} />
<div class="split">
  <div class="sidebar">
    <nav class="scroll" aria-label={t("settings-pages")} {@attach arrows}>
      {#each all as { id, title } (id)}
        <ListButton aria-current={id === chosen} onclick={() => choose(id)}>{title}</ListButton>
      {/each}
    </nav>
    <Button
      label={t("settings-open-file")}
      look="quiet"
      keys="Mod+O"
      onpress={() => opening.run(() => host.openFile("settings"))}
    />
  </div>
  {#key chosen}
    <section class="scroll" aria-label={page?.title}>
      {#if !status.state}
        <Pending problem={status.problem} />
      {:else if chosen === "setup"}
        <Setup {host} world={status.state} desktop={status.desktop}>
          {#if askFirst && values.loaded.value}<FieldRow field={askFirst} {values} />{/if}
        </Setup>
      {:else if chosen === "doctor"}
        <Doctor {host} {status} />
      {:else if page?.id === "index" && values.loaded.value}
        <CodeIndex {host} world={status.state} fields={page.fields} {values} />
      {:else if values.loaded.value}
        {#each page?.fields as field (field.key)}<FieldRow {field} {values} />{/each}
      {:else}
        <Pending problem={values.loaded.problem} />
      {/if}
    </section>
  {/key}
</div>

<style>
  .sidebar {
    width: min(176 * var(--px), 30vw);
    padding: 8px;
  }
  nav {
    display: grid;
    align-content: start;
    gap: 2px;
    line-height: calc(24 * var(--px));
  }
  section {
    min-width: 0;
    padding: 8px max(24px, 50% - 440 * var(--px)) 24px;
    overflow-wrap: anywhere;
  }
</style>
