<script lang="ts">
  import Button from "./Button.svelte";
  import { isComposing } from "./chords";
  import { t } from "./text";

  interface Props {
    label: string;
    text: string;
    /** Which match this is, of how many. */
    place: string;
    found: boolean;
    /** The names of the steps that Enter and Shift+Enter take. */
    onward: string;
    back: string;
    step: (by: 1 | -1) => void;
    close: () => void;
    /** Each new value brings the focus back. */
    calls: number;
  }

  let { label, text = $bindable(), place, found, onward, back, step, close, calls }: Props = $props();

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.stopPropagation();
    event.preventDefault();
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
    else close();
  }

  function takeFocus(box: HTMLInputElement) {
    void calls;
    box.focus();
    box.select();
  }
</script>

<div class="row" role="search">
  <label class="row field grow">
    <input
      class="grow"
      bind:value={text}
      aria-label={label}
      placeholder={label}
      spellcheck="false"
      {onkeydown}
      {@attach takeFocus}
    />
    <span class="muted figure" role="status">{place}</span>
  </label>
  <Button label={back} look="quiet" shownKeys="Shift+Enter" disabled={!found} onpress={() => step(-1)} />
  <Button label={onward} look="quiet" shownKeys="Enter" disabled={!found} onpress={() => step(1)} />
  <Button label={t("diff-find-close")} look="quiet" icon="close" onpress={close} />
</div>

<style>
  div {
    flex: none;
    gap: 2px;
    padding: 4px 8px 4px 16px;
    border-bottom: 1px solid var(--line);
  }
  .field {
    margin-right: 6px;
  }
  @container (max-width: 56rem) {
    div :global(button::after) {
      display: none;
    }
  }
</style>
