<script lang="ts">
  import Button from "../shared/Button.svelte";
  import Notice from "../shared/Notice.svelte";
  import { t } from "../shared/text";

  let { until, busy, end }: { until: number; busy: boolean; end: () => void } = $props();

  let now = $state(Date.now());
  const seconds = $derived(Math.max(0, Math.ceil((until - now) / 1000)));

  $effect(() => {
    const timer = setInterval(() => (now = Date.now()), 1000);
    return () => clearInterval(timer);
  });
</script>

<Notice message={t("review-trial")} hint={t("review-trial-hint")}>
  {#snippet action()}
    <span class="row">
      <strong class="figure" role="timer" aria-live="off" aria-label={t("review-trial-left", { seconds })}>
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
      </strong>
      <Button label={t("review-trial-end")} disabled={busy} onpress={end} />
    </span>
  {/snippet}
</Notice>
