<script lang="ts">
  import type { Host } from "../../ipc/host";
  import type { IndexModelRole, State } from "../../ipc/wire";
  import { projectName } from "../../shared/names";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { Action } from "../../shared/requests.svelte";
  import { t } from "../../shared/text";
  import Adder from "../Adder.svelte";
  import FieldRow from "../FieldRow.svelte";
  import type { Field } from "../pages";
  import type { Values } from "../values.svelte";
  import Allowlist from "./Allowlist.svelte";
  import { Indexes } from "./indexes.svelte";
  import ModelState from "./ModelState.svelte";
  import ProjectRow from "./ProjectRow.svelte";

  let { host, world, fields, values }: { host: Host; world: State; fields: Field[]; values: Values } = $props();

  /** The field under which each model says how it is. */
  const MODELS: Record<string, IndexModelRole> = {
    "index.embeddings": "embedding",
    "index.rerank": "reranking",
    "index.summary_model": "summaries",
  };
  // svelte-ignore state_referenced_locally (a page has one host)
  const indexes = new Indexes(host);
  const adding = new Action();
  const projects = $derived(indexes.status.value ? indexes.projects(world.projects) : []);
  const edition = $derived(world.settings_edition);
  const nameOf = (directory: string) => projectName(world, directory);

  async function add(directory: string) {
    await adding.run(() => indexes.change({ type: "index_switch", directory, on: true }));
    return !adding.problem;
  }

  $effect(() => {
    void edition;
    return indexes.follow();
  });
</script>

{#snippet projectList()}
  <ProblemNotice problem={indexes.status.problem} />
  <ul aria-label={t("setting-index-projects")}>
    {#each projects as project (project.directory)}
      <ProjectRow {host} {indexes} {project} name={nameOf(project.directory)} />
    {/each}
  </ul>
  <Adder label={t("setting-index-projects")} example="/path/to/project" {add} />
  <ProblemNotice problem={adding.problem} />
{/snippet}

{#each fields as field (field.key)}
  {const model = $derived(indexes.status.value?.models.find(({ role }) => role === MODELS[field.key]))}
  <FieldRow {field} {values}>
    {#if field.key === "index.projects"}
      {@render projectList()}
    {:else if field.key === "index.allowed" && indexes.status.value}
      <Allowlist {indexes} {projects} {nameOf} />
    {:else if model}
      <ModelState {model} />
    {/if}
  </FieldRow>
{/each}
