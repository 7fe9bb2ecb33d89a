<!-- What stands between the draft and the agent. -->
<script lang="ts">
  import type { Status } from "../../ipc/host";
  import type { Aim } from "../../prompt/aim.svelte";
  import DraftNotices from "../../prompt/DraftNotices.svelte";
  import Button from "../../shared/Button.svelte";
  import LinkNotice from "../../shared/LinkNotice.svelte";
  import { isDown, machineOf } from "../../shared/machines";
  import Notice from "../../shared/Notice.svelte";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { t } from "../../shared/text";
  import { useReader } from "../reader";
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
  const { host } = useReader();
  const machine = $derived(machineOf(status.state, tab.place));
</script>

{#if undoPending}
  <Notice tone="warning" message={t("prompt-undo-pending")}>
    {#snippet action()}
      <Button label={t("prompt-drop-undo")} look="quiet" ignoreEnter disabled={!canSend} onpress={dropUndo} />
    {/snippet}
  </Notice>
{/if}
{#if aim.outlook?.choose_from.length}<Notice message={t("prompt-two-opencodes")} />{/if}
<DraftNotices {draft} {sending} {tooMuch} />
<LinkNotice {host} {machine} />
{#if !isDown(machine)}
  <ProblemNotice problem={status.state ? (sending.problem ?? (tab.session ? null : aim.problem)) : status.problem} />
{/if}
