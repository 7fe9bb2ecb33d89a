<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Setting } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Select from "../shared/Select.svelte";
  import Switch from "../shared/Switch.svelte";
  import { t } from "../shared/text";
  import { visible } from "../shared/visible";
  import Entries from "./Entries.svelte";
  import Hotkey from "./Hotkey.svelte";
  import type { Field } from "./pages";
  import Servers from "./Servers.svelte";
  import TextBox from "./TextBox.svelte";
  import type { Values } from "./values.svelte";

  let { field, values, children }: { field: Field; values: Values; children?: Snippet } = $props();

  const { label, hint, control } = $derived(field);
  const key = $derived(field.key.split("."));
  const [entry] = $derived(values.under(key));
  const text = $derived(String(entry?.value ?? ""));
  const refusal = $derived(values.refusals.get(field.key));
  const isWide = $derived(["code", "prose", "list", "table", "servers", "own"].includes(control.type));
  // A reset cannot be undone, so it is not offered for what the user has written.
  const canReset = $derived(
    (["number", "hotkey"].includes(control.type) || (control.type === "code" && entry?.default !== "")) &&
      entry?.value !== entry?.default,
  );
  const save = (value: Setting | null) => values.store(key, value);
</script>

<div class={["setting", { wide: isWide }]}>
  <div class="row head">
    <div class="grow">
      <h2>{label}</h2>
      {#if hint}<p class="muted">{hint}</p>{/if}
    </div>
    {#if canReset}
      <Button
        label={t("settings-reset")}
        name={t("settings-reset-of", { label })}
        look="quiet"
        onpress={() => save(null)}
      />
    {/if}
  </div>
  <div class="row control {control.type}">
    {#if control.type === "flag"}
      <Switch label="" name={label} on={entry?.value === true} set={save} />
    {:else if control.type === "choice"}
      <Select {label} value={text} options={control.options} set={save} />
    {:else if control.type === "number"}
      <TextBox name={label} value={text} look="number" unit={control.unit} invalid={!!refusal} {save} />
    {:else if control.type === "hotkey"}
      <Hotkey {label} value={text} {save} />
    {:else if control.type === "servers"}
      <Servers {values} />
    {:else if control.type === "list" || control.type === "table"}
      <Entries {label} {key} {values} example={control.example} holds={"holds" in control ? control.holds : null} />
    {:else if control.type === "text" || control.type === "code" || control.type === "prose"}
      <TextBox name={label} value={text} look={control.type} example={control.example} invalid={!!refusal} {save} />
    {/if}
  </div>
  {#if children}<div class="below">{@render children()}</div>{/if}
  {#if refusal}<p class="refusal" role="alert">{visible(refusal.message)} {visible(refusal.hint ?? "")}</p>{/if}
</div>

<style>
  .setting {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 8px;
    padding: 10px 0;
    border-bottom: 1px solid var(--line);
  }
  .setting:last-child {
    border-bottom: 0;
  }
  .own,
  .below:empty {
    display: none;
  }
  .below {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .wide > *,
  .below,
  .refusal {
    grid-column: 1 / -1;
  }
  h2 {
    font-weight: 500;
  }
  p {
    font-size: var(--font-sm);
  }
  .refusal {
    color: var(--bad);
  }
  .control {
    min-height: var(--control);
  }
  .text,
  .choice {
    width: min(200 * var(--px), 30vw);
  }
  .number {
    width: calc(128 * var(--px));
  }
  .choice {
    display: grid;
  }
</style>
