<script lang="ts">
  import Button from "../../shared/Button.svelte";
  import { t } from "../../shared/text";
  import { useReader } from "../reader";

  let { text, code = false }: { text: string; code?: boolean } = $props();

  const CONFIRMED_MS = 1500;
  const reader = useReader();
  let copied = $state(false);

  async function copy() {
    await reader.host.copy(text);
    copied = true;
    setTimeout(() => (copied = false), CONFIRMED_MS);
  }
</script>

<Button
  label={copied ? t("review-copied") : code ? t("chat-copy-code") : t("chat-copy")}
  icon={copied ? "done" : "copy"}
  look="quiet"
  onpress={() => reader.run(copy)}
/>
