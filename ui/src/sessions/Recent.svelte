<script lang="ts">
  import type { Alert, AlertKind, State } from "../ipc/wire";
  import Ago from "../shared/Ago.svelte";
  import Icon, { type IconName } from "../shared/Icon.svelte";
  import ListButton from "../shared/ListButton.svelte";
  import { askWord, projectName, sessionTitle } from "../shared/names";
  import SteadyList from "../shared/SteadyList.svelte";
  import { t } from "../shared/text";
  import { alertDetail } from "./words";

  let { world, open }: { world: State; open: (alert: Alert) => void } = $props();

  const kinds: Record<AlertKind, { icon: IconName; word: string }> = $derived({
    ask: { icon: "waiting", word: t("state-waiting") },
    reminder: { icon: "bell", word: t("recent-reminder") },
    done: { icon: "done", word: t("state-done") },
    failed: { icon: "failed", word: t("state-failed") },
    stalled: { icon: "stalled", word: t("state-stalled") },
    looping: { icon: "retrying", word: t("recent-looping") },
    overwritten: { icon: "warning", word: t("recent-overwritten") },
  });

  // A reminder shares its ask's id, so the newest of each id stands for it.
  const alerts = $derived(world.recent.filter((alert, n, all) => all.findIndex(({ id }) => id === alert.id) === n));
</script>

<section aria-label={t("recent")}>
  <h2 class="muted">{t("recent")}</h2>
  <SteadyList data={alerts}>
    <ul>
      {#each alerts as alert (alert.id)}
        {const kind = $derived(kinds[alert.kind])}
        {const detail = $derived(alertDetail(alert))}
        <li data-row data-alert={alert.id} data-kind={alert.kind}>
          <ListButton onclick={() => open(alert)}>
            <span class="row state">
              <Icon name={kind.icon} />
              <span class="clip">{alert.kind === "ask" && alert.ask ? askWord(alert.ask) : kind.word}</span>
            </span>
            <strong class="clip">{projectName(world, alert.directory)}</strong>
            {#if alert.session !== null}<span class="clip title">{sessionTitle(alert.title)}</span>{/if}
            <span class="grow clip muted" title={detail}>{detail}</span>
            <Ago at={alert.at} />
          </ListButton>
        </li>
      {/each}
    </ul>
  </SteadyList>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    height: min(calc(104 * var(--px)), 25vh);
    border-top: 1px solid var(--line);
    background: var(--panel);
    font-size: var(--font-sm);
  }
  @container (max-height: 38rem) {
    section {
      height: calc(2 * var(--leading) + 13px);
    }
  }
  h2 {
    padding: 6px 16px 2px;
    font-weight: 500;
  }
  ul {
    padding: 0 8px 4px;
  }
  .state {
    flex: none;
    width: calc(var(--state-column) - 8px);
    color: var(--muted);
  }
  strong,
  .title {
    flex: none;
    max-width: 28%;
  }
  strong {
    font-weight: 500;
  }
</style>
