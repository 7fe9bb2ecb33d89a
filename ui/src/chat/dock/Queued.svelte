<!-- The prompts that the agent has yet to read. -->
<script lang="ts">
  import type { Conversation, QueuedPrompt, ReturnedPrompt } from "../../ipc/wire";
  import Button from "../../shared/Button.svelte";
  import { query } from "../../shared/requests.svelte";
  import { t } from "../../shared/text";
  import { flat } from "../../shared/visible";
  import { useReader } from "../reader";

  let { about, onback }: { about: Conversation; onback: (prompt: ReturnedPrompt) => void } = $props();

  const reader = useReader();

  async function takeBack({ id }: QueuedPrompt) {
    onback((await query(reader.host, { type: "unqueue", session: about.id, id }, "taken_back")).prompt);
  }
</script>

{#each about.queued as prompt (prompt.id)}
  <p class="row">
    <span class="tag">{prompt.after_turn ? t("chat-queued") : t("chat-steering")}</span>
    <span class="grow clip">{flat(prompt.text.slice(0, 300))}</span>
    <Button label={t("chat-take-back")} look="quiet" onpress={() => reader.run(() => takeBack(prompt), prompt.id)} />
  </p>
{/each}

<style>
  p {
    margin-bottom: 6px;
    padding: 1px 2px 1px 8px;
    border: 1px dashed var(--edge);
    border-radius: 8px;
  }
</style>
