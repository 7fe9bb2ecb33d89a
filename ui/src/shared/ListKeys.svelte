<!-- The bar under a list, with the keys that walk it. `enter` and `escape` say what those two do. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import KeyHint from "./KeyHint.svelte";
  import { t } from "./text";

  let { enter, escape, children }: { enter: string; escape: string; children?: Snippet } = $props();
</script>

<footer class="bottom-bar">
  <KeyHint label={t("previous")} keys="ArrowUp" />
  <KeyHint label={t("next")} keys="ArrowDown" />
  <KeyHint label={enter} keys="Enter" />
  <KeyHint label={escape} keys="Escape" />
  <span class="grow"></span>
  {@render children?.()}
</footer>

<style>
  footer {
    min-height: calc(33 * var(--px));
    padding: 4px 8px 4px 16px;
  }
</style>
