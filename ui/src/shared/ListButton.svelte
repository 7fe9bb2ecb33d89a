<!-- A whole row of a list, to press. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";

  interface Props extends HTMLButtonAttributes {
    /** Its parts stand one under the other. */
    stacked?: boolean;
  }

  let { stacked = false, children, ...attributes }: Props = $props();
</script>

<button type="button" class={stacked ? "stacked" : "row"} {...attributes}>{@render children?.()}</button>

<style>
  button {
    width: 100%;
    padding: 2px 8px;
    border-radius: 6px;
  }
  .stacked {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin-bottom: 2px;
    padding-block: 6px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current="true"] {
    background: var(--chosen);
  }
</style>
