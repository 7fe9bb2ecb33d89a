<!-- What is amiss with a draft. -->
<script lang="ts">
  import Notice from "../shared/Notice.svelte";
  import type { Action } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import type { Draft } from "./draft.svelte";

  let { draft, sending, tooMuch }: { draft: Draft; sending: Action; tooMuch: string | null } = $props();
</script>

{#if tooMuch}<Notice tone="warning" message={tooMuch} />{/if}
{#if draft.trouble}
  <Notice tone="warning" message={draft.trouble === "unsaved" ? t("prompt-unsaved") : t("prompt-unrestored")} />
{/if}
{#if draft.isRetry && !sending.busy && !sending.problem}<Notice message={t("prompt-retry")} />{/if}
