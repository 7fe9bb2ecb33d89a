<script lang="ts" module>
  import { createSubscriber } from "svelte/reactivity";
  import { LOCALE, t } from "./text";

  const onClockTick = createSubscriber((update) => {
    const timer = setInterval(update, 30_000);
    return () => clearInterval(timer);
  });
  const exact = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

  function ago(at: number): string {
    onClockTick();
    const minutes = Math.floor((Date.now() - at) / 60_000);
    if (minutes < 1) return t("ago-now");
    if (minutes < 60) return t("ago-minutes", { count: minutes });
    if (minutes < 24 * 60) return t("ago-hours", { count: Math.floor(minutes / 60) });
    return t("ago-days", { count: Math.floor(minutes / (24 * 60)) });
  }
</script>

<script lang="ts">
  let { at }: { at: number } = $props();
</script>

<time class="muted" title={exact.format(at)}>{ago(at)}</time>

<style>
  time {
    flex: none;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
