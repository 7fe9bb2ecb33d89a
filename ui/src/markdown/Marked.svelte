<!-- Text in which what is being looked for stands out. It is a snippet, since a page has thousands of these. -->
<script lang="ts" module>
  export { marked };
</script>

{#snippet marked(text: string, pattern: RegExp | null)}
  {#if pattern?.test(text)}
    {#each text.split(pattern) as piece, index (index)}
      {#if index % 2 === 1}<mark class="diff-match">{piece}</mark>{:else}{piece}{/if}
    {/each}
  {:else}{text}{/if}
{/snippet}
