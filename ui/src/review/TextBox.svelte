<!-- A text box that grows with its text. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";

  interface Props extends HTMLTextareaAttributes {
    value: string;
    label: string;
    box?: HTMLTextAreaElement;
  }

  let { value = $bindable(), box = $bindable(), label, ...attributes }: Props = $props();
</script>

<!-- The hidden copy gives the height. -->
<span class="grow" data-copy={value}>
  <textarea rows="1" aria-label={label} placeholder={label} bind:this={box} bind:value {...attributes}></textarea>
</span>

<style>
  span {
    position: relative;
    display: block;
    max-height: min(calc(8 * var(--leading)), 20vh);
    overflow: hidden;
  }
  span::after {
    content: attr(data-copy) " ";
    display: block;
    visibility: hidden;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  textarea {
    position: absolute;
    width: 100%;
    height: 100%;
    outline: none;
    resize: none;
  }
  textarea:placeholder-shown {
    overflow: hidden;
    white-space: nowrap;
  }
</style>
