<!-- Opens the window's sheet of keys. -->
<script lang="ts">
  import Button from "./Button.svelte";
  import { useKeyboard } from "./keyboard.svelte";
  import { SHEET_KEYS } from "./KeySheet.svelte";
  import { t } from "./text";

  const keyboard = useKeyboard();
</script>

<Button label={t("keys")} look="quiet" shownKeys={SHEET_KEYS} onpress={() => keyboard.run(SHEET_KEYS)} />
