<script lang="ts">
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import { t } from "../shared/text";
  import { visible } from "../shared/visible";

  let { text, remove }: { text: string; remove: () => void } = $props();

  const PREVIEW_LENGTH = 200;
  const preview = $derived(visible(text.trimStart().slice(0, PREVIEW_LENGTH).replace(/\s+/g, " ")));
</script>

<div class="row" role="group" aria-label={t("prompt-selection")}>
  <Icon name="quote" />
  <code class="grow clip">{preview}</code>
  <span class="muted">{t("prompt-selection-size", { count: text.length })}</span>
  <Button label={t("remove")} name={t("prompt-selection-remove")} look="quiet" keys="Mod+D" onpress={remove} />
</div>

<style>
  div {
    flex: none;
    margin: 0 12px 12px;
    padding: 3px 3px 3px 8px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--panel);
  }
  span {
    font-size: 12px;
  }
</style>
