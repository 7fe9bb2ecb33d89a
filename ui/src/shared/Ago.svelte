<script lang="ts">
  import { ago, moment } from "./clock";

  let { at }: { at: number } = $props();
</script>

<time class="muted figure" title={moment(at)}>{ago(at)}</time>
