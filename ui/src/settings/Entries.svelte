<!-- The items of a list, or the entries of a table with what each holds. -->
<script lang="ts">
  import Switch from "../shared/Switch.svelte";
  import { t } from "../shared/text";
  import Adder from "./Adder.svelte";
  import Entry from "./Entry.svelte";
  import TextBox from "./TextBox.svelte";
  import type { Values } from "./values.svelte";

  interface Props {
    label: string;
    key: string[];
    values: Values;
    example?: string;
    holds: "prose" | "flag" | null;
  }

  let { label, key, values, example, holds }: Props = $props();

  const entries = $derived(values.under(key));
  const items = $derived(Array.isArray(entries[0]?.value) ? [...new Set(entries[0].value)] : []);
  // An entry that has a default cannot leave the table. It is removed by emptying it.
  const shown = $derived(entries.filter((entry) => entry.value !== "" || entry.default === null));

  async function add(name: string) {
    if (!holds) return values.store(key, [...items, name]);
    if (shown.some((entry) => entry.key.at(-1) === name)) return true;
    const hadDefault = entries.some((entry) => entry.key.at(-1) === name);
    return values.store([...key, name], hadDefault ? null : holds === "flag" || "");
  }
</script>

<div class="grow">
  <ul aria-label={label}>
    {#each items as name (name)}
      {const others = $derived(items.filter((item) => item !== name))}
      <Entry {name} remove={() => values.store(key, others)} />
    {/each}
    {#each holds ? shown : [] as entry (entry.key.at(-1))}
      {const name = $derived(entry.key.at(-1) ?? "")}
      {const remove = () => values.store(entry.key, entry.default === null ? null : "")}
      {#if holds === "flag"}
        <Entry {name} {remove}>
          {#snippet beside()}
            <Switch
              label=""
              name={t("settings-entry-of", { label, name })}
              on={entry.value === true}
              set={(on) => values.store(entry.key, on)}
            />
          {/snippet}
        </Entry>
      {:else}
        <Entry {name} {remove}>
          {#snippet below()}
            <TextBox
              name={t("settings-entry-of", { label, name })}
              value={String(entry.value)}
              look="prose"
              save={(text) => values.store(entry.key, text)}
            />
          {/snippet}
        </Entry>
      {/if}
    {/each}
  </ul>
  <Adder {label} {example} {add} />
</div>
