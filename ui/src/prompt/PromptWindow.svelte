<script lang="ts">
  import { untrack } from "svelte";
  import type { PromptDelivery } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { isDown } from "../shared/machines";
  import Notice from "../shared/Notice.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, query } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import type { WindowProps } from "../shared/window";
  import { aimOf } from "./aim.svelte";
  import Chip from "./composer/Chip.svelte";
  import { vocabularyIn, type Vocabulary } from "./composer/completions";
  import Composer from "./composer/Composer.svelte";
  import { Controls } from "./controls.svelte";
  import { Draft } from "./draft.svelte";
  import DraftNotices from "./DraftNotices.svelte";
  import Forecast from "./Forecast.svelte";
  import Frame from "./Frame.svelte";
  import Picker from "./Picker.svelte";
  import QuoteChips from "./QuoteChips.svelte";
  import { Quotes } from "./quotes.svelte";
  import { contentsOf, excess } from "./request";
  import TargetBar from "./TargetBar.svelte";
  import { modelWord, placeOf } from "./words";

  let { host: given, status, opening, close }: WindowProps = $props();

  const host = untrack(() => given);
  const keyboard = useKeyboard();
  const sending = new Action();
  const draft = new Draft();
  const aim = aimOf(host, draft, () => status.state);
  const controls: Controls = new Controls({
    host,
    draft,
    aim,
    state: () => status.state,
    locked: () => locked,
    listed: () => [
      { keys: "Enter", label: sendWord, disabled: !canSend, run: enter },
      { keys: "Shift+Enter", label: t("prompt-new-line"), run: () => (draft.text += "\n") },
      { keys: "Escape", label: t("prompt-close"), run: close },
    ],
  });
  let composer: Composer;
  let quotes = $state.raw<Quotes>();
  let phrases = $state.raw<Pick<Vocabulary, "history" | "snippets">>({ history: [], snippets: [] });
  /** The keys whose first press this opening has seen. The hotkey's own may still be repeating. */
  let pressed: string[] = [];

  const vocabulary = $derived<Vocabulary>({ ...phrases, ...vocabularyIn(host, aim) });
  const locked = $derived(sending.busy || controls.working.busy);
  const tooMuch = $derived(excess(draft));
  const canSend = $derived(
    aim.target !== null && !draft.isEmpty && tooMuch === null && !locked && !isDown(aim.machine),
  );
  const mustChoose = $derived(aim.isAimless || Boolean(aim.outlook?.choose_from.length));
  const origin = $derived(aim.located?.origin ?? null);
  const sendWord = $derived(aim.isBusy && !aim.ask ? t("prompt-steer") : t("prompt-send"));

  function begin() {
    if (draft.isEmpty) draft.clear();
    if (!draft.tried) sending.problem = null;
    controls.reset();
    aim.open(opening.target);
    quotes?.abandon();
    quotes = new Quotes(host, draft);
    // Without them the box still works, and the outlook reports whatever is wrong.
    query(host, { type: "phrases" }, "phrases").then(
      ({ history, snippets }) => (phrases = { history, snippets }),
      () => {},
    );
  }

  async function deliver(delivery: PromptDelivery, drop_undo: boolean) {
    const target = (draft.target = aim.target);
    const wasReading = quotes?.reading;
    await Promise.all([quotes?.settled, composer.settled()]);
    // What turned up only after Enter is for the user to see first.
    if (!target || draft.isEmpty || tooMuch !== null || (wasReading && quotes?.problem)) return false;
    // A new worktree has files of its own, in which the daemon looks.
    const contents = contentsOf(draft, target.type === "new_worktree" ? null : origin);
    if (delivery.type === "reject" && contents.images.length > 0) throw new Error(t("prompt-reject-no-images"));
    await draft.attempt((id) => host.request({ type: "prompt", id, target, ...contents, delivery, drop_undo }));
    return true;
  }

  async function send(delivery: PromptDelivery, dropUndo = false) {
    if (!canSend || (aim.outlook?.undo_pending && !dropUndo)) return;
    const sentFrom = opening;
    controls.reset();
    await sending.run(async () => {
      if (!(await deliver(delivery, dropUndo))) return;
      draft.clear();
      quotes = undefined;
      // Someone who has left and come back is about to type, and their keys must not fall through.
      if (opening === sentFrom) close();
      else begin();
    });
    if (sending.problem) aim.lookAgain();
  }

  function enter() {
    if (!aim.target) controls.chooseTarget();
    else if (mustChoose) controls.chooseOpencode();
    else void send({ type: "steer" });
  }

  function removeQuote() {
    draft.quote = null;
    composer.focus();
  }

  function ignoreStrayRepeat(event: KeyboardEvent) {
    if (pressed.includes(event.code)) return;
    if (event.repeat) event.preventDefault();
    else pressed.push(event.code);
  }

  keyboard.bind(() => ({
    keys: "Mod+Enter",
    label: aim.isBusy ? t("prompt-queue") : undefined,
    disabled: !canSend,
    run: () => send({ type: "queue" }),
  }));

  $effect.pre(() => {
    if (opening.warming) return;
    pressed = [];
    untrack(() => sending.busy || begin());
  });

  $effect(() => {
    void opening;
    if (!controls.menu) composer.focus();
  });

  function noteOwnSelection({ target }: Event) {
    if (!(target instanceof HTMLTextAreaElement)) return;
    draft.ownSelection = target.value.slice(target.selectionStart, target.selectionEnd) || draft.ownSelection;
  }
</script>

<svelte:window onkeydowncapture={ignoreStrayRepeat} onbeforeinputcapture={noteOwnSelection} />

<Frame fit={(height) => host.fit(height)}>
  <TargetBar state={status.state} {aim} {locked} change={controls.chooseTarget} />
  {#key controls.menu}
    {#if controls.menu}<Picker menu={controls.menu} choose={controls.choose} cancel={controls.back} />{/if}
  {/key}

  <div hidden={controls.menu !== null}>
    <Composer
      bind:this={composer}
      message={draft}
      {vocabulary}
      placeholder={draft.quote ? t("prompt-placeholder-quote") : t("prompt-placeholder")}
      locked={sending.busy}
      clipboard={() => host.clipboard()}
      send={enter}
    >
      {#if quotes}
        <QuoteChips
          {draft}
          {quotes}
          place={origin ? placeOf(origin, aim.directory) : undefined}
          {locked}
          remove={removeQuote}
        />
      {/if}
    </Composer>
    {#if aim.outlook?.instructions}
      <Chip
        label={t("prompt-instructions")}
        payload={{ type: "text", text: aim.outlook.instructions }}
        previewKeys="Mod+I"
      />
    {/if}

    {#if quotes?.problem}<Notice tone="warning" message={quotes.problem.message} hint={quotes.problem.hint} />{/if}
    {#if quotes?.refusal}<Notice message={quotes.refusal} />{/if}
    {#if status.state}
      <Forecast
        {host}
        state={status.state}
        {aim}
        assumed={draft.target === null}
        {locked}
        {canSend}
        {send}
        startNew={controls.startNew}
        leave={close}
      />
    {/if}
    <DraftNotices {draft} {sending} {tooMuch} />
    {#if controls.outcome}<Notice tone="done" message={controls.outcome} />{/if}
    <ProblemNotice
      problem={controls.working.problem ?? sending.problem ?? (status.state ? aim.problem : status.problem)}
    />

    <footer class="bottom-bar">
      <Button
        label={visibleLine(controls.agent ?? t("prompt-agent"))}
        title={t("prompt-change-agent")}
        look="picker"
        shownKeys="Mod+G"
        disabled={locked || !aim.directory}
        onpress={controls.chooseAgent}
      />
      <Button
        label={visibleLine(controls.model ? modelWord(controls.model) : t("prompt-model"))}
        title={t("prompt-change-model")}
        look="picker"
        shownKeys="Mod+L"
        disabled={locked || !aim.directory}
        onpress={controls.chooseModel}
      />
      <span class="grow"></span>
      <Button label={t("prompt-actions")} look="quiet" shownKeys="Mod+K" onpress={controls.chooseAction} />
      <span aria-live="polite">
        <Button
          label={sending.busy ? t("prompt-sending") : mustChoose ? t("prompt-choose") : sendWord}
          look="primary"
          shownKeys="Enter"
          disabled={!mustChoose && (!canSend || aim.outlook?.undo_pending)}
          onpress={enter}
        />
      </span>
    </footer>
  </div>
</Frame>

<style>
  footer {
    padding-left: 12px;
  }
  span {
    display: flex;
  }
</style>
