<script lang="ts">
  import { arrows } from "../shared/arrows";
  import Button from "../shared/Button.svelte";
  import { moment } from "../shared/clock";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import ListButton from "../shared/ListButton.svelte";
  import { outside } from "../shared/outside";
  import { formatDate, t } from "../shared/text";

  let { until, pause }: { until: number | null; pause: (seconds: number) => void } = $props();

  const TIME = { timeStyle: "short" } as const;
  const spans = $derived([
    { label: t("pause-minutes", { count: 15 }), seconds: 15 * 60 },
    { label: t("pause-hours", { count: 1 }), seconds: 60 * 60 },
    { label: t("pause-hours", { count: 8 }), seconds: 8 * 60 * 60 },
  ]);
  let box: HTMLElement;
  let choosing = $state(false);

  function shut() {
    choosing = false;
    box.querySelector("button")?.focus();
  }

  function choose(seconds: number) {
    shut();
    pause(seconds);
  }

  const leave = () => (choosing = false);
  const timeOf = (at: number) => (at - Date.now() > 12 * 3_600_000 ? moment(at) : formatDate(at, TIME));

  useKeyboard().bind(() => ({ keys: choosing ? "Escape" : undefined, run: shut }));
</script>

<div class="row" bind:this={box} {@attach outside("pointerdown", leave)} {@attach outside("focusin", leave)}>
  {#if until !== null}<span class="paused" role="status">{t("paused-until", { time: timeOf(until) })}</span>{/if}
  <Button
    label={until === null ? t("pause") : t("resume")}
    look="quiet"
    keys="Mod+U"
    onpress={() => (until === null ? (choosing = !choosing) : choose(0))}
  />
  {#if choosing}
    <div role="menu" aria-label={t("pause")} {@attach arrows} {@attach (menu) => menu.querySelector("button")?.focus()}>
      {#each spans as { label, seconds } (seconds)}
        <ListButton role="menuitem" onclick={() => choose(seconds)}>{label}</ListButton>
      {/each}
    </div>
  {/if}
</div>

<style>
  .row {
    position: relative;
    flex: none;
    gap: 0;
  }
  .paused {
    margin-left: 8px;
    padding: 0 8px;
    border-radius: 4px;
    background: var(--warn-bg);
    color: var(--warn);
    font-size: var(--font-sm);
    font-weight: 500;
  }
  [role="menu"] {
    position: absolute;
    top: calc(100% + 4px);
    right: 0;
    z-index: 1;
    display: grid;
    width: calc(160 * var(--px));
    padding: 4px;
    border: 1px solid var(--edge);
    border-radius: 8px;
    background: var(--raised);
    box-shadow: 0 8px 24px #00000029;
  }
</style>
