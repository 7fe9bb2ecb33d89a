<script lang="ts">
  import Button from "../../shared/Button.svelte";
  import { useKeyboard } from "../../shared/keyboard.svelte";
  import { t } from "../../shared/text";
  import type { Attachment } from "./attachments";
  import Chip from "./Chip.svelte";

  interface Props {
    attachment: Attachment;
    place?: string;
    /** The keys act on the last chip. */
    last: boolean;
    locked: boolean;
    remove: () => void;
  }

  const fileName = () => (attachment.type === "text" ? attachment.name : attachment.image.name);

  let { attachment, place = fileName(), last, locked, remove }: Props = $props();

  const label = $derived(
    fileName()
      ? t("prompt-file")
      : {
          selection: t("prompt-selection"),
          clipboard: t("prompt-clipboard"),
          draft: t("prompt-from-draft"),
          paste: attachment.type === "text" ? t("prompt-pasted-text") : t("prompt-pasted-image"),
        }[attachment.origin],
  );
  const name = $derived(t("prompt-remove-of", { label }));
  const keys = $derived(last ? "Mod+D" : undefined);

  useKeyboard().bind(() => ({ keys, label: name, disabled: locked, run: remove }));
</script>

<Chip {label} payload={attachment} {place} previewKeys={last ? "Mod+P" : undefined}>
  <Button label={t("remove")} {name} look="quiet" shownKeys={keys} disabled={locked} onpress={remove} />
</Chip>
