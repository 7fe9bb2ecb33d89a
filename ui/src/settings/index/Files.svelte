<!-- What one index holds, and what it leaves out and why. -->
<script lang="ts">
  import type { Host } from "../../ipc/host";
  import type { IndexedProject, IndexReply } from "../../ipc/wire";
  import Icon from "../../shared/Icon.svelte";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { query, Remote } from "../../shared/requests.svelte";
  import { t } from "../../shared/text";
  import { visibleLine } from "../../shared/visible";

  let { host, project }: { host: Host; project: IndexedProject } = $props();

  const LIMIT = 100;
  const files = new Remote<Extract<IndexReply, { type: "index_files" }>>();
  let filter = $state("");
  const directory = $derived(project.directory);
  const edition = $derived([project.state, project.files, project.failed].join());

  $effect(() => {
    void edition;
    void files.load(query(host, { type: "index_files", directory, filter, limit: LIMIT }, "index_files"));
  });
</script>

{#snippet rest(count: number)}
  {#if count > 0}<li class="muted">{t("index-more-files", { count })}</li>{/if}
{/snippet}

<label class="field row">
  <input
    class="grow"
    aria-label={t("index-filter")}
    placeholder={t("index-filter")}
    spellcheck="false"
    bind:value={filter}
  />
</label>
<ProblemNotice problem={files.problem} />
{#if files.value}
  {const { indexed, indexed_total, left_out, left_out_total } = $derived(files.value)}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard scrolls it) -->
  <div class="lists" role="group" aria-label={t("index-files")} tabindex="0">
    {#if left_out_total > 0}
      <h4>{t("index-left-out", { count: left_out_total })}</h4>
      <ul>
        {#each left_out as { path, failed, reason } (path)}
          <li class={["row", { failed }]}>
            <code class="grow">{visibleLine(path)}</code>
            {#if failed}<span class="row" role="img" aria-label={t("check-error")}>
                <Icon name="failed" size={14} />
              </span>{/if}
            <span class="reason">{visibleLine(reason)}</span>
          </li>
        {/each}
        {@render rest(left_out_total - left_out.length)}
      </ul>
    {/if}
    <h4>{t("index-indexed", { count: indexed_total })}</h4>
    <ul>
      {#each indexed as path (path)}<li><code>{visibleLine(path)}</code></li>{/each}
      {@render rest(indexed_total - indexed.length)}
    </ul>
  </div>
{/if}

<style>
  .lists {
    max-height: calc(220 * var(--px));
    overflow: auto;
    font-size: var(--font-sm);
  }
  h4 {
    margin: 0;
    font-weight: 600;
  }
  ul + h4 {
    margin-top: 8px;
  }
  li {
    gap: 4px;
    padding-right: 4px;
  }
  .reason {
    max-width: 55%;
    color: var(--muted);
  }
  .failed .reason {
    color: var(--bad);
  }
</style>
