<script lang="ts">
  import Button from "../shared/Button.svelte";
  import { isComposing } from "../shared/chords";
  import { t } from "../shared/text";

  interface Props {
    /** What is added to. */
    label: string;
    example?: string;
    /** Tells whether it was added. */
    add: (name: string) => Promise<boolean>;
  }

  let { label, example, add }: Props = $props();

  let typed = $state("");

  async function submit() {
    if (typed.trim() && (await add(typed.trim()))) typed = "";
  }
</script>

<div class="row">
  <label class="field row grow">
    <input
      class="grow"
      aria-label={t("settings-new-in", { label })}
      placeholder={example}
      spellcheck="false"
      bind:value={typed}
      onkeydown={(event) => event.key === "Enter" && !isComposing(event) && submit()}
    />
  </label>
  <Button label={t("settings-add")} name={t("settings-add-to", { label })} disabled={!typed.trim()} onpress={submit} />
</div>

<style>
  input {
    font: var(--font-sm) var(--mono);
  }
</style>
