<!-- Says what the bridge would add, and the step that gets it. -->
<script lang="ts">
  import type { BridgeState } from "../ipc/wire";
  import Button from "./Button.svelte";
  import Notice from "./Notice.svelte";
  import { t } from "./text";

  let { message, bridge, setUp }: { message: string; bridge: BridgeState; setUp: () => void } = $props();
</script>

<Notice {message} hint={bridge === "absent" ? null : t("bridge-restart")}>
  {#snippet action()}
    {#if bridge === "absent"}<Button label={t("open-setup")} onpress={setUp} />{/if}
  {/snippet}
</Notice>
