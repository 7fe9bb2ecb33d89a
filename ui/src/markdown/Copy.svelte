<script lang="ts">
  import Button from "../shared/Button.svelte";
  import { t } from "../shared/text";
  import { useSetting } from "./setting";

  let { text, code = false }: { text: string; code?: boolean } = $props();

  const CONFIRMED_MS = 1500;
  const setting = useSetting();
  let copied = $state(false);

  async function copy() {
    await setting.host.copy(text);
    copied = true;
    setTimeout(() => (copied = false), CONFIRMED_MS);
  }
</script>

<Button
  label={copied ? t("copied") : code ? t("chat-copy-code") : t("chat-copy")}
  icon={copied ? "done" : "copy"}
  look="quiet"
  onpress={() => setting.run(copy)}
/>
