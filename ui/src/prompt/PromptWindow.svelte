<script lang="ts">
  import { tick } from "svelte";
  import { MAX_PROMPT, type Target } from "../ipc/wire";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import { isComposing } from "../shared/chords";
  import KeyHint from "../shared/KeyHint.svelte";
  import { isRunning } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import type { WindowProps } from "../shared/window";
  import DestinationLine from "./DestinationLine.svelte";
  import { loadDraft, saveDraft } from "./draft";
  import Picker from "./Picker.svelte";
  import SelectionChip from "./SelectionChip.svelte";
  import { describe, destinations, type Destination } from "./targets";

  let { host, status, opening, close }: WindowProps = $props();

  const sending = new Action();
  let box: HTMLTextAreaElement;
  let text = $state(loadDraft());
  // Both follow the next opening, and until then only the user changes them.
  let target = $derived(opening.target);
  let selection = $derived(opening.selection);
  /** A snapshot, so that no entry moves while the user picks. */
  let choices = $state.raw<Destination[] | null>(null);

  const bytes = (text: string) => new TextEncoder().encode(text).length;
  const quote = $derived(selection.type === "text" ? selection.text : null);
  const quoteBytes = $derived(bytes(quote ?? ""));
  const tooLong = $derived(quoteBytes + bytes(text) > MAX_PROMPT);
  const destination = $derived(target && describe(status.state, target));
  const available = $derived(destinations(status.state));
  const gone = $derived(destination?.session?.source === "gone");
  const canSend = $derived(target !== null && !gone && text.trim() !== "" && !tooLong && !sending.busy);

  async function backToBox() {
    choices = null;
    await tick();
    box.focus();
  }

  function pick(picked: Target) {
    target = picked;
    void backToBox();
  }

  function removeSelection() {
    selection = { type: "empty" };
    box.focus();
  }

  function send() {
    if (!canSend || !target) return;
    const request = { target, text, quote: quote === null ? null : { text: quote, origin: null } };
    void sending.run(async () => {
      await host.request({ type: "prompt", ...request });
      text = "";
      selection = { type: "empty" };
      close();
    });
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    if (!event.repeat) send();
  }

  $effect(() => saveDraft(text));

  $effect(() => {
    void opening;
    sending.problem = null;
    box.focus();
    void backToBox();
  });
</script>

<main class="column">
  <header data-tauri-drag-region class="top-bar" aria-label={t("prompt-target")}>
    {#if destination}
      <DestinationLine {destination} />
    {:else}
      <span class="grow muted">{status.state || status.problem ? t("prompt-no-target") : t("loading")}</span>
    {/if}
    {#if available.length > 0}
      <Button
        label={target ? t("prompt-change") : t("prompt-choose")}
        look="quiet"
        keys="Mod+T"
        disabled={sending.busy}
        onpress={() => (choices ? backToBox() : (choices = available))}
      />
    {/if}
  </header>

  {#if choices}
    <Picker {choices} current={destination?.key} {pick} cancel={backToBox} />
  {:else if sending.problem || !status.state}
    <ProblemNotice problem={sending.problem ?? status.problem} />
  {:else if gone}
    <Notice tone="warning" message={t("prompt-gone")} />
  {:else if tooLong}
    <Notice tone="warning" message={t("prompt-too-long", { limit: MAX_PROMPT / 2 ** 20 })} />
  {:else if !target && available.length > 0}
    <Notice message={t("prompt-none-active")} />
  {:else if !target && (status.state.bridge === "absent" || status.state.sessions.some(({ source }) => source === "log"))}
    <BridgeNotice
      message={t("prompt-needs-bridge")}
      bridge={status.state.bridge}
      setUp={() => host.show({ type: "settings" })}
    />
  {:else if !target}
    <Notice message={t("prompt-not-running")} hint={t("start-opencode")} />
  {:else if destination?.session?.state === "waiting"}
    <Notice tone="warning" message={t("prompt-waiting")} />
  {:else if destination?.session && isRunning(destination.session.state)}
    <Notice message={t("prompt-busy")} />
  {/if}

  <div class="column" hidden={choices !== null}>
    <textarea
      bind:this={box}
      bind:value={text}
      readonly={sending.busy}
      aria-label={t("prompt-box")}
      placeholder={quote === null ? t("prompt-placeholder") : t("prompt-placeholder-selection")}
      spellcheck="false"
      {onkeydown}></textarea>
    {#if quote !== null}
      <SelectionChip text={quote} remove={removeSelection} />
    {:else if selection.type === "unavailable"}
      <Notice message={selection.problem.message} hint={selection.problem.hint} />
    {/if}
  </div>

  <footer class="bottom-bar">
    <KeyHint label={choices ? t("back") : t("close")} keys="Escape" />
    {#if choices}
      <KeyHint label={t("prompt-choose")} keys="Enter" />
    {:else}
      <KeyHint label={t("prompt-new-line")} keys="Shift+Enter" />
      <span class="grow"></span>
      <Button
        label={sending.busy ? t("prompt-sending") : t("prompt-send")}
        look="primary"
        shownKeys="Enter"
        disabled={!canSend}
        onpress={send}
      />
    {/if}
  </footer>
</main>

<style>
  /* The window has no frame of its own. */
  main {
    border: 1px solid var(--edge);
  }
  header,
  footer {
    padding-right: 12px;
  }
  /* Only a press on the header itself drags the window. */
  header > :global(:not(button)) {
    pointer-events: none;
  }
  textarea {
    flex: 1;
    min-height: 0;
    padding: 12px 16px;
    outline: none;
    font-size: 15px;
    line-height: 22px;
    resize: none;
  }
</style>
