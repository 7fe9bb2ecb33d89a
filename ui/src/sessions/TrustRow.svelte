<!-- Stands under a session whose edits the user has allowed until its turn ends. -->
<script lang="ts">
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import { t } from "../shared/text";

  let { title, distrust }: { title: string; distrust: () => void } = $props();
</script>

<li class="row muted" data-row>
  <Icon name="key" size={14} />
  <span class="clip">{t("trusted")}</span>
  <Button label={t("distrust")} name={t("distrust-session", { title })} look="quiet" onpress={distrust} />
</li>

<style>
  li {
    gap: 4px;
    padding-left: calc(var(--state-column) + 8px);
    font-size: var(--font-sm);
  }
  li > :global(button.quiet) {
    color: var(--accent-text);
  }
</style>
