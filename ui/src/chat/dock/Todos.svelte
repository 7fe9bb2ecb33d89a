<script lang="ts">
  import type { TodoItem, TodoStatus } from "../../ipc/wire";
  import Icon, { type IconName } from "../../shared/Icon.svelte";
  import { t } from "../../shared/text";
  import { flat } from "../../shared/visible";

  let { todos }: { todos: TodoItem[] } = $props();

  const ICONS: Record<TodoStatus, IconName> = { pending: "idle", doing: "working", done: "done", cancelled: "close" };
  let open = $state(false);

  const count = $derived({ done: todos.filter(({ status }) => status === "done").length, total: todos.length });
  const current = $derived(todos.find(({ status }) => status === "doing")?.text ?? null);
  const words = $derived({
    pending: t("chat-todo-pending"),
    doing: t("state-working"),
    done: t("state-done"),
    cancelled: t("chat-todo-cancelled"),
  });
</script>

{#if todos.length > 0}
  <section aria-label={t("chat-todos")}>
    {#if open}
      <ul>
        {#each todos as { text, status }, index (index)}
          <li class={["row", status]}>
            <span class="row" role="img" aria-label={words[status]}><Icon name={ICONS[status]} size={14} /></span>
            {flat(text)}
          </li>
        {/each}
      </ul>
    {/if}
    <button type="button" class="row muted" aria-expanded={open} onclick={() => (open = !open)}>
      <strong>{t("chat-todos")}</strong>
      <span class="figure" title={t("todo-done", count)}>{t("todo-short", count)}</span>
      <span class="grow clip">{flat(current)}</span>
      <span class="row arrow"><Icon name="chevron" size={12} /></span>
    </button>
  </section>
{/if}

<style>
  section {
    margin-bottom: 6px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--panel);
  }
  ul {
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  .done,
  .cancelled {
    color: var(--muted);
  }
  .cancelled {
    text-decoration: line-through;
  }
  button {
    width: 100%;
    padding: 3px 12px;
    border-radius: 7px;
    font-size: var(--font-sm);
  }
  [aria-expanded="false"] .arrow {
    rotate: 180deg;
  }
</style>
