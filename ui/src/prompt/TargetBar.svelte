<script lang="ts">
  import type { State } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import { projectName, stateWord } from "../shared/names";
  import { t } from "../shared/text";
  import type { Aim } from "./aim.svelte";
  import { targetIcon, targetTitle } from "./words";

  let { state, aim, locked, change }: { state: State | null; aim: Aim; locked: boolean; change: () => void } = $props();
</script>

<header data-tauri-drag-region class="top-bar" aria-label={t("prompt-target")}>
  <p class="row grow" aria-live="polite">
    {#if aim.target}
      <Icon name={aim.session?.state ?? targetIcon(aim.target)} />
      {#if aim.directory}<strong class="clip">{projectName(state, aim.directory)}</strong>{/if}
      <span class="clip">{targetTitle(state, aim.target, aim.outlook?.title)}</span>
      {#if aim.session}<span class="tag">{stateWord(aim.session.state)}</span>{/if}
    {:else}
      <span class="muted">{aim.isAimless ? t("prompt-no-target") : t("loading")}</span>
    {/if}
  </p>
  <Button
    label={t("prompt-change")}
    name={t("prompt-change-target")}
    look="quiet"
    shownKeys="Mod+T"
    disabled={locked}
    onpress={change}
  />
</header>

<style>
  /* Only a press on the header itself drags the window. */
  p {
    pointer-events: none;
  }
  strong {
    flex: none;
    max-width: 40%;
  }
</style>
