<script lang="ts">
  import Button from "../../shared/Button.svelte";
  import { t } from "../../shared/text";
  import type { Chat, Upkeep } from "./upkeep.svelte";

  let { upkeep, chat }: { upkeep: Upkeep; chat: Chat } = $props();
</script>

<Button
  label={t("chat-favourite")}
  icon={chat.favourite ? "starred" : "star"}
  look="quiet"
  keys="Mod+B"
  pressed={chat.favourite}
  onpress={() => upkeep.favourite(chat)}
/>
<Button
  label={t("chat-rename")}
  icon="pencil"
  look="quiet"
  keys="F2"
  onpress={() => upkeep.ask({ what: "rename", chat })}
/>
<Button
  label={t("chat-fork")}
  icon="branch"
  look="quiet"
  keys="Mod+Shift+F"
  onpress={() => upkeep.fork(chat.id, null)}
/>
<Button label={t("chat-export")} icon="download" look="quiet" keys="Mod+S" onpress={() => upkeep.export(chat)} />
<Button
  label={t("chat-delete")}
  icon="trash"
  look="quiet"
  keys="Mod+Shift+X"
  onpress={() => upkeep.ask({ what: "delete", chat })}
/>
