<!-- What stands between the draft and the agent. -->
<script lang="ts">
  import type { Status } from "../../ipc/host";
  import type { Aim } from "../../prompt/aim.svelte";
  import Button from "../../shared/Button.svelte";
  import Notice from "../../shared/Notice.svelte";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { t } from "../../shared/text";
  import type { Tab } from "../tabs.svelte";

  interface Props {
    status: Status;
    tab: Tab;
    aim: Aim;
    tooMuch: string | null;
    undoPending: boolean;
    canSend: boolean;
    dropUndo: () => void;
  }

  let { status, tab, aim, tooMuch, undoPending, canSend, dropUndo }: Props = $props();

  const { draft, sending } = $derived(tab);
</script>

{#if undoPending}
  <Notice tone="warning" message={t("prompt-undo-pending")}>
    {#snippet action()}
      <Button label={t("prompt-drop-undo")} look="quiet" ignoreEnter disabled={!canSend} onpress={dropUndo} />
    {/snippet}
  </Notice>
{/if}
{#if aim.outlook?.choose_from.length}<Notice message={t("prompt-two-opencodes")} />{/if}
{#if tooMuch}<Notice tone="warning" message={tooMuch} />{/if}
{#if draft.trouble}
  <Notice tone="warning" message={draft.trouble === "unsaved" ? t("prompt-unsaved") : t("prompt-unrestored")} />
{/if}
{#if draft.isRetry && !sending.busy && !sending.problem}<Notice message={t("prompt-retry")} />{/if}
<ProblemNotice problem={status.state ? (sending.problem ?? (tab.session ? null : aim.problem)) : status.problem} />
