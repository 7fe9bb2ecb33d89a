<!-- Floats over a list that has stopped following its end. -->
<script lang="ts">
  import Button from "./Button.svelte";

  let { label, onpress }: { label: string; onpress: () => void } = $props();
</script>

<div class="row"><Button {label} keys="Mod+ArrowDown" {onpress} /></div>

<style>
  div {
    position: absolute;
    bottom: 8px;
    left: 50%;
    border-radius: 6px;
    box-shadow: 0 2px 8px #00000024;
    translate: -50%;
  }
</style>
