<script lang="ts">
  import type { Answer } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { chordLabel } from "../shared/chords";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";

  interface Props {
    always: string[];
    siblings: number;
    canApprove: boolean;
    canReject: boolean;
    answer: (answer: Answer) => void;
  }

  let { always, siblings, canApprove, canReject, answer }: Props = $props();

  const REASON_KEYS = "Mod+E";
  let box: HTMLInputElement;
  let reason = $state("");
  /** In the reason box, Mod+Backspace deletes text, and Mod+Enter would be meant as "send my reason". */
  let editing = $state(false);

  useKeyboard().bind(() => ({ keys: REASON_KEYS, label: t("review-reason"), run: () => box.focus() }));
</script>

<footer class="bottom-bar">
  {#if always.length > 0 || siblings > 0}
    <div class="effects muted">
      {#if siblings > 0}<p class="siblings">{t("review-rejects-others", { count: siblings })}</p>{/if}
      {#if always.length > 0}
        <p>
          {t("review-always-covers")}
          {#each always as pattern, index (index)}<code>{visibleLine(pattern)}</code>{/each}
        </p>
      {/if}
    </div>
  {/if}
  <label class="row field reason" data-keys={chordLabel(REASON_KEYS)}>
    <input
      class="grow"
      bind:this={box}
      bind:value={reason}
      aria-label={t("review-reason")}
      placeholder={t("review-reason")}
      onfocus={() => (editing = true)}
      onkeydown={() => (editing = true)}
      onblur={() => (editing = false)}
    />
  </label>
  <div class={["answers", { three: always.length > 0 }]}>
    <Button
      label={t("reject")}
      keys={editing ? "Alt+Enter" : "Mod+Backspace"}
      disabled={!canReject}
      onpress={() => answer({ type: "reject", message: reason.trim() || null })}
    />
    {#if always.length > 0}
      <Button
        label={t("always")}
        keys={editing ? undefined : "Mod+Shift+Enter"}
        disabled={!canApprove}
        ignoreEnter
        onpress={() => answer({ type: "always" })}
      />
    {/if}
    <Button
      label={t("allow")}
      look="primary"
      keys={editing ? undefined : "Mod+Enter"}
      disabled={!canApprove}
      ignoreEnter
      onpress={() => answer({ type: "allow" })}
    />
  </div>
</footer>

<style>
  footer {
    flex-wrap: wrap;
    justify-content: flex-end;
  }
  .effects {
    width: 100%;
    max-height: 20vh;
    overflow: auto;
    font-size: 12px;
  }
  .siblings {
    color: var(--warn);
  }
  code {
    margin-right: 4px;
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--chosen);
    color: var(--text);
  }
  .reason {
    flex: 1 1 160px;
  }
  /* Fixed widths: the keys on show change with the focus, and that must not move a button from under the pointer. */
  .answers {
    display: grid;
    grid-template-columns: minmax(0, 132px) minmax(0, 132px);
    gap: 8px;
  }
  .three {
    grid-template-columns: minmax(0, 132px) minmax(0, 180px) minmax(0, 132px);
  }
  @media (max-width: 720px) {
    .answers :global(button::after) {
      display: none;
    }
  }
</style>
