<script lang="ts">
  import type { Alert } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Notice from "../shared/Notice.svelte";
  import { t } from "../shared/text";

  interface Props {
    alert: Alert;
    project: string;
    restore: (change: string) => void;
    showChanges: () => void;
    dismiss: () => void;
  }

  let { alert, project, restore, showChanges, dismiss }: Props = $props();

  const { change, reason } = $derived(alert);
</script>

<Notice tone="warning" message={t("overwritten-alert", { files: reason ?? "", project })}>
  {#snippet action()}
    <div class="row">
      <Button label={t("see-changes")} look="quiet" onpress={showChanges} />
      {#if change !== null}<Button label={t("restore-mine")} onpress={() => restore(change)} />{/if}
      <Button label={t("dismiss")} icon="close" look="quiet" onpress={dismiss} />
    </div>
  {/snippet}
</Notice>
