<!-- It has no `href`, so the webview can neither follow it nor fetch it ahead. Only a press opens it, in the browser. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import { useSetting } from "./setting";
  import { destinationOf, hostBeside, isLoopback, onlyThere } from "./links";

  let {
    href,
    words,
    image = false,
    children,
  }: { href: string; words: string; image?: boolean; children: Snippet } = $props();

  const setting = useSetting();
  const url = $derived(destinationOf(href));
  const server = $derived(url && isLoopback(url) ? setting.server : null);
  const beside = $derived(url ? hostBeside(words, url) : href === words ? null : href.slice(0, 200));

  function open(event: Event) {
    // An image inside a link is one of these inside another.
    event.stopPropagation();
    if (!url) return;
    setting.run(() => (server ? Promise.reject(onlyThere(url, server)) : setting.host.openLink(url.href)), url.href);
  }
</script>

{#snippet content()}
  {#if image}<span class="tag">{t("chat-image")}</span>{/if}{@render children()}
{/snippet}

{#if url}<span
    role="link"
    tabindex="0"
    title={url.href}
    onclick={open}
    onkeydown={(event) => event.key === "Enter" && !event.repeat && open(event)}
  >
    {@render content()}
  </span>{:else}{@render content()}{/if}{#if beside}<bdi class="muted">({visibleLine(beside)})</bdi>{/if}

<style>
  [role="link"] {
    color: var(--accent-text);
    cursor: pointer;
    outline-offset: 1px;
  }
  [role="link"]:hover {
    text-decoration: underline;
  }
  bdi {
    margin-left: 4px;
    font-size: var(--font-sm);
  }
  .tag {
    margin-right: 4px;
  }
</style>
