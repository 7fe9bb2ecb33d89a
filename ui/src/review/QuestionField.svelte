<script lang="ts">
  import type { Question } from "../ipc/wire";
  import { t } from "../shared/text";
  import { visible, visibleLine } from "../shared/visible";
  import { BLANK, type Choice } from "./choices";

  interface Props {
    question: Question;
    choice: Choice | undefined;
    disabled: boolean;
    change: (choice: Choice) => void;
  }

  let { question, choice = BLANK, disabled, change }: Props = $props();

  const name = $props.id();
  const own = $derived(question.options.length);

  function pick(place: number, on: boolean, words = choice.words) {
    const others = choice.picked.filter((other) => other !== place && (question.multiple || !on));
    change({ picked: on ? [...others, place] : others, words });
  }

  function write({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }) {
    pick(own, box.value.trim() !== "", box.value);
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight}px`;
  }
</script>

{#snippet control(place: number, label?: string)}
  <input
    type={question.multiple ? "checkbox" : "radio"}
    {name}
    aria-label={label}
    checked={choice.picked.includes(place)}
    onchange={({ currentTarget }) => pick(place, currentTarget.checked)}
  />
{/snippet}

<fieldset {disabled}>
  <legend>
    <span class="row muted about">
      {#if question.header}<span class="tag clip">{visibleLine(question.header)}</span>{/if}
      {#if own > 0}{question.multiple ? t("question-any") : t("question-one")}{/if}
    </span>
    <h2>{visible(question.text)}</h2>
  </legend>
  <div class="options">
    {#each question.options as { label, description }, place (place)}
      <label class="option">
        {@render control(place)}
        <span class="grow">
          <strong>{visibleLine(label)}</strong>
          {#if description}<span class="muted description">{visible(description)}</span>{/if}
        </span>
      </label>
    {/each}
    {#if question.custom}
      <div class="option">
        {#if own > 0}{@render control(own, t("question-own-choice"))}{/if}
        <textarea
          class="grow"
          rows="1"
          aria-label={t("question-own")}
          placeholder={t("question-own")}
          value={choice.words}
          oninput={write}></textarea>
      </div>
    {/if}
  </div>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    max-width: calc(680 * var(--px));
    margin: 0 0 16px;
    padding: 0;
    border: 0;
  }
  fieldset:disabled .options {
    opacity: 0.6;
  }
  legend {
    width: 100%;
    margin-bottom: 8px;
    padding: 0;
  }
  .about {
    margin-bottom: 4px;
    font-size: var(--font-sm);
  }
  .tag {
    flex: 0 1 auto;
  }
  h2 {
    font-size: var(--font-lg);
    white-space: pre-wrap;
  }
  .options {
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: 8px;
  }
  .option {
    display: flex;
    gap: 10px;
    padding: 7px 12px;
  }
  .option + .option {
    border-top: 1px solid var(--line);
  }
  label:hover,
  .option:focus-within {
    background: var(--hover);
  }
  .option:has(:checked) {
    background: var(--picked);
  }
  strong {
    font-weight: 500;
  }
  .description {
    display: block;
    font-size: var(--font-sm);
    line-height: 1.5;
    white-space: pre-wrap;
  }
  input {
    margin-top: calc(2 * var(--px));
  }
  textarea {
    max-height: 160px;
    outline: none;
    resize: none;
  }
</style>
