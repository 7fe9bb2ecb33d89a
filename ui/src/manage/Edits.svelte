<script lang="ts">
  import type { ConfigEdit } from "../ipc/wire";
  import Ago from "../shared/Ago.svelte";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import PageHeading from "../shared/PageHeading.svelte";
  import Pending from "../shared/Pending.svelte";
  import { query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import Group from "./Group.svelte";
  import type { Listing } from "./listing.svelte";
  import { editWords } from "./words";

  let { listing }: { listing: Listing } = $props();

  const edits = new Remote<ConfigEdit[]>();

  $effect(() => {
    void listing.latest;
    void edits.load(query(listing.host, { type: "config_edits" }, "config_edits").then((reply) => reply.edits));
  });
</script>

<PageHeading title={t("manage-edits")} about={t("manage-edits-about")} />
{#if !edits.value}
  <Pending problem={edits.problem} />
{:else if edits.value.length === 0}
  <Empty icon="undo" title={t("manage-edits-none")} />
{:else}
  <Group title={t("manage-edits-newest")}>
    {#each edits.value as edit (edit.id)}
      <li class="row">
        <div class="grow">
          <p>{editWords(edit)}</p>
          <p class="muted clip"><code>{visibleLine(edit.file)}</code></p>
        </div>
        <Ago at={edit.at} />
        <Button
          label={t("manage-undo")}
          name={t("manage-undo-of", { edit: editWords(edit) })}
          onpress={() => listing.change({ type: "undo_config_edit", id: edit.id })}
        />
      </li>
    {/each}
  </Group>
{/if}
