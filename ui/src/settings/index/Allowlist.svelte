<script lang="ts">
  import type { IndexedProject } from "../../ipc/wire";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { Action } from "../../shared/requests.svelte";
  import Switch from "../../shared/Switch.svelte";
  import { t } from "../../shared/text";
  import { visibleLine } from "../../shared/visible";
  import type { Indexes } from "./indexes.svelte";

  interface Props {
    indexes: Indexes;
    projects: IndexedProject[];
    nameOf: (directory: string) => string;
  }

  let { indexes, projects, nameOf }: Props = $props();

  const action = new Action();
</script>

<ul aria-label={t("setting-index-allowed")}>
  {#each projects.filter(({ on, allowed }) => on || allowed) as { directory, allowed } (directory)}
    <li class="row">
      <span class="clip name">{nameOf(directory)}</span>
      <span class="grow clip muted" title={directory}>{visibleLine(directory)}</span>
      <Switch
        label=""
        name={t("index-allow", { name: nameOf(directory) })}
        on={allowed}
        set={(on) => action.run(() => indexes.change({ type: "index_allow", directory, on }))}
      />
    </li>
  {:else}
    <li class="muted">{t("index-none-to-allow")}</li>
  {/each}
</ul>
<ProblemNotice problem={action.problem} />

<style>
  .row {
    min-height: calc(30 * var(--px));
  }
  .name {
    max-width: 35%;
    font-weight: 500;
  }
  .muted {
    font-size: var(--font-sm);
  }
</style>
