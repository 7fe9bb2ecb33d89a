<!-- Saves on Enter, and when the user leaves it. What is being typed outlasts a change to the file. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { isComposing } from "../shared/chords";

  interface Props {
    name: string;
    value: string;
    look?: "text" | "code" | "prose" | "number" | "password";
    example?: string;
    unit?: string;
    invalid?: boolean;
    /** Tells whether it was saved. */
    save: (text: string) => Promise<boolean>;
  }

  let { name, value, look = "text", example, unit, invalid = false, save }: Props = $props();

  let draft = $state<string | null>(null);
  let sent: string | null = null;
  let refused: string | null = null;

  async function commit() {
    const text = draft;
    if (text === null || text === sent) return;
    sent = text;
    const saved = await save(text);
    [sent, refused] = [null, saved ? null : text];
    if (saved && draft === text) draft = null;
  }

  // A shortcut can take the page away with no blur.
  onDestroy(() => draft === refused || commit());

  function onkeydown(event: KeyboardEvent) {
    // Escape goes on to close the window, which gives no blur.
    const ends = event.key === "Escape" || (event.key === "Enter" && look !== "prose");
    if (ends && !isComposing(event)) void commit();
  }

  const shared = $derived({
    value: draft ?? value,
    placeholder: example,
    "aria-label": name,
    "aria-invalid": invalid,
    spellcheck: false,
    oninput: ({ currentTarget }: { currentTarget: { value: string } }) => (draft = currentTarget.value),
    onblur: commit,
    onkeydown,
  });
</script>

{#if look === "prose"}
  <textarea class="field grow" rows={Math.min(Math.max(shared.value.split("\n").length, 2), 10)} {...shared}></textarea>
{:else}
  <label class={["field row grow", look, { invalid }]}>
    <input
      class="grow"
      type={look === "password" ? "password" : "text"}
      inputmode={look === "number" ? "numeric" : undefined}
      autocomplete="off"
      {...shared}
    />
    {#if unit}<span class="muted figure">{unit}</span>{/if}
  </label>
{/if}

<style>
  textarea {
    height: auto;
    padding-block: 4px;
    resize: vertical;
  }
  .code input {
    font: var(--font-sm) var(--mono);
  }
  .number {
    padding-right: 10px;
    font-variant-numeric: tabular-nums;
  }
  .invalid,
  .invalid:focus-within {
    border-color: var(--bad);
  }
</style>
