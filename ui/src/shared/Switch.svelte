<!-- Shows what the daemon holds: it moves only once the change has taken effect. -->
<script lang="ts">
  interface Props {
    label: string;
    name?: string;
    on: boolean;
    disabled?: boolean;
    set: (on: boolean) => void;
  }

  let { label, name, on, disabled = false, set }: Props = $props();
</script>

<button type="button" class="row" role="switch" aria-checked={on} aria-label={name} {disabled} onclick={() => set(!on)}>
  <span class="track"></span>{label}
</button>

<style>
  button {
    flex: none;
    border-radius: 4px;
    outline-offset: 2px;
  }
  button:disabled {
    opacity: 0.5;
  }
  .track {
    width: calc(22 * var(--px) + 4px);
    padding: 2px;
    border-radius: 1rem;
    background: var(--edge);
    transition: background 120ms;
  }
  .track::after {
    content: "";
    display: block;
    width: calc(12 * var(--px));
    height: calc(12 * var(--px));
    border-radius: 50%;
    background: var(--on-accent);
    box-shadow: 0 1px 2px #00000040;
    transition: transform 120ms;
  }
  [aria-checked="true"] .track {
    background: var(--accent);
  }
  [aria-checked="true"] .track::after {
    transform: translateX(calc(10 * var(--px)));
  }
</style>
