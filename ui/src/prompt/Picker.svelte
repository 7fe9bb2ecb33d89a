<!-- A list to search and choose from. While it is up, it has all the keys. -->
<script lang="ts">
  import Button from "../shared/Button.svelte";
  import { isComposing, matches } from "../shared/chords";
  import KeyHint from "../shared/KeyHint.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { matching, stepped } from "./composer/options";
  import Options from "./composer/Options.svelte";
  import type { Choice, Menu } from "./menus";

  let { menu, choose, cancel }: { menu: Menu; choose: (choice: Choice) => void; cancel: () => void } = $props();

  const id = $props.id();
  const all = new Remote<Choice[]>();
  let input: HTMLInputElement;
  let text = $state("");
  const choices = $derived([menu.typed?.(text.trim()) ?? [], matching(text, all.value ?? [])].flat());
  let active = $derived(
    text === ""
      ? Math.max(
          choices.findIndex(({ current }) => current),
          0,
        )
      : 0,
  );

  /** The row that the arrows have led to stays the active one when late rows come in around it. */
  let walkedTo: Choice | undefined;

  async function load({ choices: whole, meanwhile }: Menu) {
    await all.load(whole, meanwhile);
    const row = choices.findIndex(({ id }) => id !== undefined && id === walkedTo?.id);
    if (row >= 0) active = row;
  }

  function runAside() {
    const choice = choices[active];
    if (choice && menu.aside) void all.load(menu.aside.run(choice));
    input.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    // The window has to know that Enter is down, since the choice may close it.
    if (!matches("Enter", event)) event.stopPropagation();
    if (isComposing(event)) return;
    const [row, choice] = [stepped(event, active, choices.length), choices[active]];
    const leaves = event.key === "Escape" || matches("Mod+K", event);
    const isAside = menu.aside !== undefined && matches(menu.aside.keys, event);
    if (row !== null || leaves || isAside || event.key === "Enter" || event.key === "Tab") event.preventDefault();
    if (row !== null) [active, walkedTo] = [row, choices[row]];
    else if (event.repeat) return;
    else if (leaves) cancel();
    else if (isAside) runAside();
    else if (matches("Enter", event) && choice) choose(choice);
  }

  $effect.pre(() => void load(menu));
</script>

<input
  bind:this={input}
  bind:value={text}
  role="combobox"
  aria-label={menu.title}
  aria-expanded={choices.length > 0}
  aria-controls={id}
  aria-activedescendant={choices.length > 0 ? `${id}-${active}` : undefined}
  placeholder={menu.title}
  spellcheck="false"
  autocomplete="off"
  oninput={() => (walkedTo = undefined)}
  {onkeydown}
  {@attach (input) => input.focus()}
/>
<ProblemNotice problem={all.problem} />
<div class="rows">
  {#if choices.length > 0}
    <Options {id} label={menu.title} options={choices} {active} {choose} />
  {:else if !all.problem}
    <p class="muted" role="status">{all.value ? t("prompt-no-match") : t("loading")}</p>
  {/if}
</div>
<footer class="bottom-bar">
  {#if menu.aside}
    {const choice = $derived(choices[active])}
    {#if choice}<Button
        label={menu.aside.label(choice)}
        look="quiet"
        shownKeys={menu.aside.keys}
        onpress={runAside}
      />{/if}
  {/if}
  <span class="grow"></span>
  <KeyHint label={t("back")} keys="Escape" />
  <KeyHint label={t("prompt-choose")} keys="Enter" />
</footer>

<style>
  input {
    display: block;
    width: 100%;
    padding: 12px 16px;
    border-bottom: 1px solid var(--line);
    outline: none;
    font-size: var(--font-lg);
  }
  /* The window keeps its height while the list narrows. */
  .rows {
    height: 19rem;
  }
  p {
    padding: 14px 16px;
  }
</style>
