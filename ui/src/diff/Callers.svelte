<!-- Where a symbol that an edit removes or re-declares is used. -->
<script lang="ts">
  import type { TouchedSymbol } from "../ipc/wire";
  import { pathIn } from "../shared/names";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";

  let { symbol, directory }: { symbol: TouchedSymbol; directory: string | null } = $props();

  const more = $derived(symbol.count - symbol.callers.length);
</script>

<ul aria-label={t("diff-callers", { name: symbol.name })}>
  {#each symbol.callers as { path, line, name, resolved }, index (index)}
    <li>
      <code>{pathIn(directory, path)}:{line}</code>
      {#if name}<code class="muted">{visibleLine(name)}</code>{/if}
      {#if !resolved}<span class="muted figure">({t("diff-caller-by-name")})</span>{/if}
    </li>
  {/each}
  {#if more > 0}<li class="muted">{t("diff-callers-more", { count: more })}</li>{/if}
</ul>

<style>
  ul {
    margin: 2px 0 0;
    padding: 0;
    font-size: var(--font-sm);
    list-style: none;
  }
  code + code {
    margin-left: 4px;
  }
</style>
