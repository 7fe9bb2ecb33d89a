<script lang="ts">
  import type { Answer } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { t } from "../shared/text";

  interface Props {
    /** What is chosen so far, for each question. */
    answers: string[][];
    armed: boolean;
    answer: (answer: Answer) => void;
  }

  let { answers, armed, answer }: Props = $props();

  const total = $derived(answers.length);
  const done = $derived(answers.filter((values) => values.length > 0).length);
</script>

<footer class="bottom-bar">
  <p class="grow muted figure">{total > 1 ? t("question-progress", { done, total }) : ""}</p>
  <!-- Not the key of "Reject", which deletes a word in a text box. -->
  <Button
    label={t("dismiss")}
    keys="Mod+D"
    disabled={!armed}
    onpress={() => answer({ type: "reject", feedback: { message: "", comments: [] } })}
  />
  <Button
    label={t("question-send")}
    look="primary"
    keys="Mod+Enter"
    disabled={!armed || total === 0 || done < total}
    ignoreEnter
    onpress={() => answer({ type: "choices", answers })}
  />
</footer>
