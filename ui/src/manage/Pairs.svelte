<!-- A server's variables or headers. -->
<script lang="ts">
  import { tick } from "svelte";
  import Button from "../shared/Button.svelte";
  import { t } from "../shared/text";
  import { type Draft, type Pair, PLAIN } from "./draft.svelte";

  let { draft, table }: { draft: Draft; table: "environment" | "headers" } = $props();

  const pairs = $derived(draft[table]);
  const { title, add, example } = $derived(
    table === "headers"
      ? { title: t("manage-headers"), add: t("manage-headers-add"), example: "Authorization" }
      : { title: t("manage-variables"), add: t("manage-variables-add"), example: "API_KEY" },
  );
  let group = $state<HTMLElement>();

  async function change(next: Pair[], focused: string) {
    draft[table] = next;
    await tick();
    [...(group?.querySelectorAll<HTMLElement>(focused) ?? [])].at(-1)?.focus();
  }
</script>

<div class="group" role="group" aria-label={title} bind:this={group}>
  <h3>{title}</h3>
  {#each pairs as pair (pair)}
    <div class="row">
      <input class="field name" aria-label={t("manage-name")} placeholder={example} {...PLAIN} bind:value={pair.name} />
      <input
        class="field grow"
        aria-label={t("manage-value-of", { name: pair.name })}
        {...PLAIN}
        bind:value={pair.value}
      />
      <Button
        label={t("settings-remove", { name: pair.name })}
        icon="close"
        look="quiet"
        onpress={() =>
          change(
            pairs.filter((other) => other !== pair),
            "button",
          )}
      />
    </div>
  {/each}
  <div><Button label={add} onpress={() => change([...pairs, { name: "", value: "" }], ".name")} /></div>
</div>

<style>
  .group {
    display: grid;
    gap: 4px;
  }
  h3 {
    font-weight: 500;
  }
  input {
    font: var(--font-sm) var(--mono);
  }
  .name {
    width: 34%;
  }
</style>
