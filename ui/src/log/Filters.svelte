<script lang="ts">
  import type { LogFilter, State, Tag } from "../ipc/wire";
  import { chordLabel } from "../shared/chords";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { projectName, sessionTitle } from "../shared/names";
  import { locale, t } from "../shared/text";
  import Choice from "./Choice.svelte";
  import { TAG_COLOURS, TAGS } from "./tags";

  let { world, filter = $bindable() }: { world: State; filter: LogFilter } = $props();

  const TYPING_MS = 200;
  const FIND_KEYS = "Mod+F";
  let box: HTMLInputElement;
  let typed = $derived(filter.text);

  const projects = $derived(
    world.projects.map(({ directory }) => ({ value: directory, label: projectName(world, directory) })),
  );
  // By title, since the state's own order changes while the list is open.
  const sessions = $derived(
    world.sessions
      .filter(({ directory }) => filter.directory === null || directory === filter.directory)
      .map(({ id, title }) => ({ value: id, label: sessionTitle(title) }))
      .sort((a, b) => a.label.localeCompare(b.label, locale()) || a.value.localeCompare(b.value)),
  );

  const change = (part: Partial<LogFilter>) => (filter = { ...filter, text: typed, ...part });

  function toggle(tag: Tag) {
    change({ tags: filter.tags.includes(tag) ? filter.tags.filter((other) => other !== tag) : [...filter.tags, tag] });
  }

  $effect(() => {
    if (typed === filter.text) return;
    const timer = setTimeout(() => change({}), TYPING_MS);
    return () => clearTimeout(timer);
  });

  useKeyboard().bind(() => ({ keys: FIND_KEYS, label: t("log-find"), run: () => box.focus() }));
</script>

<div class="top-bar">
  <Choice
    label={t("log-project")}
    none={world.hosts.length > 0 ? t("log-this-machine") : t("log-all-projects")}
    options={projects}
    value={filter.directory}
    choose={(directory) => change({ directory, session: null })}
  />
  <Choice
    label={t("log-session")}
    none={t("log-all-sessions")}
    options={sessions}
    value={filter.session}
    choose={(session) => change({ session })}
  />
  <label class="row field" data-keys={chordLabel(FIND_KEYS)}>
    <input
      class="grow"
      bind:this={box}
      bind:value={typed}
      aria-label={t("log-find")}
      placeholder={t("log-find")}
      spellcheck="false"
    />
  </label>
</div>
<div class="tags" role="group" aria-label={t("log-tags")}>
  {#each TAGS as tag (tag)}
    <button
      type="button"
      aria-pressed={filter.tags.includes(tag)}
      style:--colour={TAG_COLOURS[tag]}
      onclick={() => toggle(tag)}
    >
      {tag}
    </button>
  {/each}
</div>

<style>
  .top-bar {
    padding-bottom: 6px;
    border: 0;
    background: var(--panel);
  }
  label {
    flex: 1 0 160px;
  }
  .tags {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    padding: 0 16px 8px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  button {
    padding: 0 6px;
    border: 1px solid var(--line);
    border-radius: 4px;
    background: var(--raised);
    color: var(--colour);
    font: 600 var(--font-xs) / calc(20 * var(--px)) var(--mono);
    outline-offset: 0;
  }
  button:hover {
    background: var(--chosen);
  }
  button[aria-pressed="true"] {
    border-color: transparent;
    background: var(--colour);
    color: var(--bg);
  }
</style>
