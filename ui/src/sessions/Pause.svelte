<script lang="ts">
  import { arrows } from "../shared/arrows";
  import Button from "../shared/Button.svelte";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { LOCALE, t } from "../shared/text";

  let { until, pause }: { until: number | null; pause: (seconds: number) => void } = $props();

  const SPANS = [
    { label: t("pause-minutes", { count: 15 }), seconds: 15 * 60 },
    { label: t("pause-hours", { count: 1 }), seconds: 60 * 60 },
    { label: t("pause-hours", { count: 8 }), seconds: 8 * 60 * 60 },
  ];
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

  function shutIfOutside({ target }: Event) {
    if (!box.contains(target as Node)) choosing = false;
  }

  function moment(at: number): string {
    const farOff = at - Date.now() > 12 * 3_600_000;
    return new Date(at).toLocaleString(LOCALE, { timeStyle: "short", dateStyle: farOff ? "medium" : undefined });
  }

  useKeyboard().bind(() => ({ keys: choosing ? "Escape" : undefined, run: shut }));
</script>

<svelte:document onpointerdown={shutIfOutside} onfocusin={shutIfOutside} />

<div class="row" bind:this={box}>
  {#if until !== null}<span class="paused" role="status">{t("paused-until", { time: moment(until) })}</span>{/if}
  <Button
    label={until === null ? t("pause") : t("resume")}
    look="quiet"
    keys="Mod+U"
    onpress={() => (until === null ? (choosing = !choosing) : choose(0))}
  />
  {#if choosing}
    <div role="menu" aria-label={t("pause")} {@attach arrows} {@attach (menu) => menu.querySelector("button")?.focus()}>
      {#each SPANS as { label, seconds } (seconds)}
        <button type="button" role="menuitem" onclick={() => choose(seconds)}>{label}</button>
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
    font-size: 12px;
    font-weight: 500;
  }
  [role="menu"] {
    position: absolute;
    top: calc(100% + 4px);
    right: 0;
    z-index: 1;
    display: grid;
    width: 160px;
    padding: 4px;
    border: 1px solid var(--edge);
    border-radius: 8px;
    background: var(--raised);
    box-shadow: 0 8px 24px #00000029;
  }
  button {
    padding: 4px 8px;
    border-radius: 4px;
    outline: none;
  }
  button:hover {
    background: var(--hover);
  }
  button:focus {
    background: var(--chosen);
  }
</style>
