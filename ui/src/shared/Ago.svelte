<script lang="ts" module>
  import { ago } from "./clock";
  import { LOCALE } from "./text";

  const exact = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });
</script>

<script lang="ts">
  let { at }: { at: number } = $props();
</script>

<time class="muted figure" title={exact.format(at)}>{ago(at)}</time>
