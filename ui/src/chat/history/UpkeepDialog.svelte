<!-- Asks for a new title, or whether to delete, which cannot be undone. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Button from "../../shared/Button.svelte";
  import { isComposing } from "../../shared/chords";
  import { sessionTitle } from "../../shared/names";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { t } from "../../shared/text";
  import type { Asking, Upkeep } from "./upkeep.svelte";

  let { upkeep, asking }: { upkeep: Upkeep; asking: Asking } = $props();

  const id = $props.id();
  const { what, chat } = untrack(() => asking);
  let title = $state(chat.title);

  function rename() {
    if (title.trim() !== "") upkeep.rename(chat, title.trim());
  }

  // No key gets past the dialog to the window under it.
  function onkeydown(event: KeyboardEvent) {
    event.stopPropagation();
    if (event.key !== "Enter" || isComposing(event) || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    rename();
  }

  function present(dialog: HTMLDialogElement) {
    const before = document.activeElement;
    dialog.showModal();
    dialog.querySelector<HTMLElement>("input, button")?.focus();
    queueMicrotask(() => dialog.querySelector("input")?.select());
    return () => queueMicrotask(() => before instanceof HTMLElement && before.focus());
  }
</script>

<dialog aria-labelledby={id} {onkeydown} onclose={() => upkeep.ask(null)} {@attach present}>
  {#if what === "rename"}
    <h2 {id}>{t("chat-rename")}</h2>
    <label class="row field"><input class="grow" aria-label={t("chat-title")} bind:value={title} /></label>
  {:else}
    <h2 {id}>{t("chat-delete-question", { title: sessionTitle(chat.title) })}</h2>
    <p class="muted">{t("chat-delete-hint")}</p>
  {/if}
  <ProblemNotice problem={upkeep.problem} />
  <div class="row ways">
    <Button label={t("conflict-cancel")} shownKeys="Escape" onpress={() => upkeep.ask(null)} />
    {#if what === "rename"}
      <Button label={t("chat-rename")} look="primary" shownKeys="Enter" disabled={!title.trim()} onpress={rename} />
    {:else}
      <Button label={t("chat-delete-for-good")} look="primary" onpress={() => upkeep.delete(chat)} />
    {/if}
  </div>
</dialog>

<style>
  dialog {
    width: 30rem;
    padding: 16px;
    overflow-wrap: anywhere;
  }
  h2 {
    margin-bottom: 8px;
  }
  .ways {
    justify-content: flex-end;
    margin-top: 16px;
  }
</style>
