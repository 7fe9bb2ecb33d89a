<script lang="ts">
  import { takeLeavingKey } from "../diff/typing";
  import type { LineComment } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { t } from "../shared/text";
  import TextBox from "./TextBox.svelte";

  interface Props {
    comment: LineComment;
    /** It has just been asked for, and takes the focus. */
    wanted: boolean;
    focused: () => void;
    write: (text: string) => void;
    leave: () => void;
    remove: () => void;
  }

  let { comment, wanted, focused, write, leave, remove }: Props = $props();

  let box = $state<HTMLTextAreaElement>();
  const where = $derived({ line: String(comment.line), side: comment.removed ? "before" : "after" });

  $effect(() => {
    if (!wanted || !box) return;
    box.focus();
    focused();
  });

  function onkeydown(event: KeyboardEvent) {
    if (!takeLeavingKey(event)) return;
    leave();
    if (!comment.text.trim()) remove();
  }
</script>

<div class="around">
  <div class="row field">
    <TextBox label={t("diff-comment-on", where)} bind:box bind:value={() => comment.text, write} {onkeydown} />
    <Button label={t("review-comment-remove", where)} look="quiet" icon="close" onpress={remove} />
  </div>
</div>

<style>
  .around {
    padding: 6px var(--scrollbar) 6px 16px;
    border-block: 1px solid var(--line);
    background: var(--panel);
  }
  .field {
    max-width: 52rem;
    height: auto;
    padding: 2px 2px 2px 10px;
  }
</style>
