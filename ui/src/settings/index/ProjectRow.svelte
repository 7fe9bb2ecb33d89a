<script lang="ts">
  import type { Host } from "../../ipc/host";
  import type { IndexedProject, IndexRequest } from "../../ipc/wire";
  import Button from "../../shared/Button.svelte";
  import Notice from "../../shared/Notice.svelte";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { Action, query } from "../../shared/requests.svelte";
  import Switch from "../../shared/Switch.svelte";
  import { t } from "../../shared/text";
  import { visibleLine } from "../../shared/visible";
  import Files from "./Files.svelte";
  import type { Indexes } from "./indexes.svelte";
  import Meter from "./Meter.svelte";
  import { megabytes } from "./size";

  let { host, indexes, project, name }: { host: Host; indexes: Indexes; project: IndexedProject; name: string } =
    $props();

  const action = new Action();
  let open = $state(false);
  let outcome = $state("");
  const { directory, progress, on } = $derived(project);
  const exists = $derived(on || project.state !== "unbuilt");
  const work = $derived(
    {
      indexing: t("index-indexing"),
      embedding: t("index-embedding"),
      summarising: t("index-summarising"),
      unbuilt: null,
      ready: null,
      failed: null,
    }[project.state],
  );

  function change(request: IndexRequest, done = "") {
    return action.run(async () => {
      outcome = "";
      await indexes.change(request);
      outcome = done;
    });
  }

  function backUp() {
    return action.run(async () => {
      outcome = "";
      const { path } = await query(host, { type: "index_backup", directory, to: null }, "index_backup");
      outcome = t("index-backed-up", { path });
    });
  }
</script>

<li>
  <div class={["row head", { work }]}>
    <h3 class="clip">{name}</h3>
    <span class="grow clip muted path" title={directory}>{visibleLine(directory)}</span>
    {#if work}
      {const text = $derived(progress?.total ? t("index-progress", { work, ...progress }) : work)}
      <Meter name={t("index-of", { name })} {text} {progress} />
    {:else if project.state === "ready"}
      {#if project.failed > 0}<span class="figure bad">{t("index-failed-files", { count: project.failed })}</span>{/if}
      <span class="muted figure">{t("index-size", { count: project.files, size: megabytes(project.bytes) })}</span>
    {:else if on}
      <span class={["figure", project.state === "failed" ? "bad" : "muted"]}>
        {project.state === "failed" ? t("index-failed") : t("index-unbuilt")}
      </span>
    {/if}
    {#if exists}
      <Button
        label={t("index-details")}
        name={t("index-details-of", { name })}
        look="quiet"
        pressed={open}
        onpress={() => (open = !open)}
      />
    {/if}
    <Switch
      label=""
      name={t("index-of", { name })}
      {on}
      set={(on) => change({ type: "index_switch", directory, on })}
    />
  </div>
  <ProblemNotice problem={action.problem ?? project.problem} />
  {#if open && exists}
    <div class="details">
      {#if !on}<p class="muted">{t("index-command-line-only")}</p>{/if}
      <div class="row actions">
        <Button
          label={t("index-rescan")}
          onpress={() => change({ type: "index_rescan", directory }, t("index-rescan-begun"))}
        />
        <Button
          label={t("index-summaries")}
          onpress={() => change({ type: "index_summaries", directory }, t("index-summaries-begun"))}
        />
        <Button label={t("index-back-up")} onpress={backUp} />
        {#if !on}
          <Button label={t("index-delete")} onpress={() => change({ type: "index_switch", directory, on: false })} />
        {/if}
      </div>
      {#if outcome}<Notice tone="done" message={outcome} />{/if}
      <Files {host} {project} />
    </div>
  {/if}
</li>

<style>
  .head {
    min-height: calc(30 * var(--px));
  }
  h3 {
    flex: none;
    max-width: 35%;
    font-weight: 500;
  }
  .path,
  p {
    font-size: var(--font-sm);
  }
  .bad {
    color: var(--bad);
  }
  .details {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    margin: 2px 0 8px;
    padding: 12px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--panel);
  }
  .actions {
    flex-wrap: wrap;
  }
  li :global(.notice) {
    padding: 0 8px;
    border: 0;
    border-radius: 6px;
    font-size: var(--font-sm);
  }
  @container (max-width: 56rem) {
    .work .path {
      visibility: hidden;
    }
  }
</style>
