<!-- What "Always" has allowed, by project. -->
<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { Grant, State } from "../ipc/wire";
  import Ago from "../shared/Ago.svelte";
  import { bucket } from "../shared/bucket";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import { answering } from "../shared/machines";
  import { projectName } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, everywhere, query, Remote } from "../shared/requests.svelte";
  import SteadyList from "../shared/SteadyList.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";

  let { host, world }: { host: Host; world: State } = $props();

  const listing = new Remote<{ grants: Grant[]; unlisted: string[] }>();
  const revoking = new Action();
  let revoked = $state.raw<Grant>();

  const byProject = $derived(bucket(listing.value?.grants ?? [], ({ directory }) => directory));
  const unlisted = $derived(listing.value?.unlisted ?? []);
  /** Grants come with an answer to an ask, and are known while their project is open. */
  const causes = $derived(
    JSON.stringify([world.settled[0], answering(world), world.projects.map((it) => [it.directory, it.source])]),
  );

  const reload = () => listing.load(...everywhere({ type: "grants" }, (request) => query(host, request, "grants")));

  async function revoke(grant: Grant) {
    revoked = undefined;
    await host.request({ type: "revoke", grant: grant.id });
    revoked = grant;
    await reload();
  }

  $effect(() => {
    void causes;
    void reload();
  });
</script>

{#snippet heading(directory: string)}
  <div class="row heading">
    <h2 class="clip">{projectName(world, directory)}</h2>
    <span class="grow clip muted figure">{visibleLine(directory)}</span>
  </div>
{/snippet}

{#if !listing.value}
  <Pending problem={listing.problem} />
{:else if byProject.size + unlisted.length === 0}
  <Empty icon="key" title={t("grants-empty")} hint={t("grants-empty-hint")} />
{:else}
  <p class="top-bar muted">{t("grants-about")}</p>
  <div class="column">
    <SteadyList data={byProject} autofocus>
      {#each byProject as [directory, grants] (directory)}
        <section>
          {@render heading(directory)}
          <ul>
            {#each grants as grant (grant.id)}
              <li class="row" data-row>
                <span class="clip muted permission">{visibleLine(grant.permission)}</span>
                <code class="grow">{visibleLine(grant.pattern)}</code>
                <Ago at={grant.at} />
                <Button
                  label={t("revoke")}
                  name={t("revoke-grant", { pattern: grant.pattern, project: projectName(world, directory) })}
                  look="quiet"
                  onpress={() => revoking.run(() => revoke(grant))}
                />
              </li>
            {/each}
          </ul>
        </section>
      {/each}
      {#each unlisted as directory (directory)}
        <section>
          {@render heading(directory)}
          <p class="muted unlisted">{t("grants-unlisted")}</p>
        </section>
      {/each}
    </SteadyList>
  </div>
{/if}
<ProblemNotice problem={revoking.problem ?? (listing.value ? listing.problem : null)} />
{#if revoked}<Notice tone="done" message={t("grant-revoked", { pattern: revoked.pattern })} />{/if}

<style>
  .top-bar {
    min-height: 0;
    padding-block: 6px;
    background: var(--panel);
    font-size: var(--font-sm);
  }
  section {
    padding: 6px 8px;
    border-bottom: 1px solid var(--line);
  }
  .heading,
  .unlisted {
    padding: 4px 8px;
  }
  .heading span {
    flex: 1;
  }
  li {
    gap: 12px;
    padding: 2px 2px 2px 8px;
    border-radius: 6px;
  }
  li:hover,
  li:focus-within {
    background: var(--hover);
  }
  .permission {
    flex: none;
    width: calc(120 * var(--px));
  }
  .permission,
  .unlisted {
    font-size: var(--font-sm);
  }
</style>
