<!-- An opencode that was found. -->
<script lang="ts">
  import type { Installation } from "../ipc/wire";
  import Finding from "../shared/Finding.svelte";
  import { t } from "../shared/text";

  let { path, version, untested }: Installation = $props();
</script>

{#if untested}
  <Finding verdict="warning" message={untested.message} hint={untested.hint} />
{:else}
  <Finding verdict="ok" message={t("setup-version", { version })} hint={path} />
{/if}
