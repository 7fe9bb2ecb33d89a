<script lang="ts">
  import type { Host, Status } from "../ipc/host";
  import Button from "../shared/Button.svelte";
  import PageHeading from "../shared/PageHeading.svelte";
  import Pages from "../shared/Pages.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import Doctor from "./Doctor.svelte";
  import FieldRow from "./FieldRow.svelte";
  import CodeIndex from "./index/CodeIndex.svelte";
  import Machines from "./machines/Machines.svelte";
  import { pages } from "./pages";
  import Setup from "./Setup.svelte";
  import { Values } from "./values.svelte";

  let { host, status, chosen = $bindable() }: { host: Host; status: Status; chosen: string } = $props();

  // svelte-ignore state_referenced_locally (a page has one host)
  const values = new Values(host);
  const opening = new Action();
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

<Pages label={t("settings-pages")} pages={all} {chosen} {choose}>
  {#snippet belowList()}
    <Button
      label={t("settings-open-file")}
      look="quiet"
      keys="Mod+O"
      onpress={() => opening.run(() => host.openFile("settings"))}
    />
  {/snippet}
  {#if page && page.id !== "doctor"}<PageHeading title={page.title} />{/if}
  {#if !status.state}
    <Pending problem={status.problem} />
  {:else if chosen === "setup"}
    <Setup {host} world={status.state} desktop={status.desktop}>
      {#if askFirst && values.loaded.value}<FieldRow field={askFirst} {values} />{/if}
    </Setup>
  {:else if page?.id === "doctor"}
    <Doctor {host} {status} title={page.title} />
  {:else if page?.id === "index" && values.loaded.value}
    <CodeIndex {host} world={status.state} fields={page.fields} {values} />
  {:else if page?.id === "machines"}
    {#each page.fields as field (field.key)}<Machines {host} world={status.state} {field} {values} />{/each}
  {:else if values.loaded.value}
    {#each page?.fields as field (field.key)}<FieldRow {field} {values} />{/each}
  {:else}
    <Pending problem={values.loaded.problem} />
  {/if}
  {#snippet footer()}<ProblemNotice problem={opening.problem} />{/snippet}
</Pages>
