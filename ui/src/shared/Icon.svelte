<script lang="ts" module>
  const RING = "M8 2.25a5.75 5.75 0 1 0 0 11.5 5.75 5.75 0 0 0 0-11.5Z";
  const BARRED = `${RING}M4 12l8-8`;
  const STAR = "M8 2l1.8 3.9 4.2.5-3.1 2.9.8 4.2L8 11.4l-3.7 2.1.8-4.2L2 6.4l4.2-.5Z";
  const OUTLINES = {
    idle: RING,
    working: `${RING}M8 5v6a3 3 0 0 0 0-6Zm1.4 1.4v3.2`,
    waiting: "M8 1.75 14.25 8 8 14.25 1.75 8ZM8 5.5v2.75M8 10.5v.01",
    retrying: "M13.5 8a5.5 5.5 0 1 1-1.7-3.97L13.25 5.4M13.25 2.25V5.4H10.1",
    stalled: "M4 2.25h8M4 13.75h8M5 2.25V4.5L8 8l3-3.5V2.25M5 13.75V11.5L8 8l3 3.5v2.25",
    branch: "M5 2.5v7.75a1.75 1.75 0 1 0 .01 0M11.5 6.5a1.75 1.75 0 1 0-.01 0C11.5 9.5 9.5 12 6.75 12",
    chevron: "M4.5 6.5 8 10l3.5-3.5",
    close: "M4.5 4.5l7 7m0-7-7 7",
    failed: "M5.6 2.25h4.8l3.35 3.35v4.8l-3.35 3.35H5.6L2.25 10.4V5.6ZM6.2 6.2l3.6 3.6m0-3.6L6.2 9.8",
    done: `${RING}M5.6 8.2l1.7 1.7 3.1-3.6`,
    info: `${RING}M8 7.75v3M8 5.4v.01`,
    warning: "M8 2.25 14.25 13.25H1.75ZM8 6.5v2.75M8 11.25v.01",
    bell: "M2.75 11.5h10.5L12 9.25V6.5a4 4 0 0 0-8 0v2.75ZM6.75 13.75h2.5",
    file: "M3.75 1.75h5.5l3 3v9.5h-8.5ZM6.25 7h3.5M8 5.25v3.5M6.25 11.25h3.5",
    quote: "M3 3v10M6.25 4.5H13M6.25 8H13M6.25 11.5h4",
    plus: "M8 3.25v9.5M3.25 8h9.5",
    bolt: "M9 1.75 3.25 9.25H7.5l-.5 5 5.75-7.5H8.5Z",
    unseen:
      "M6.5 2.45a5.75 5.75 0 0 1 3 0M12.07 3.93a5.75 5.75 0 0 1 1.48 2.57M13.55 9.5a5.75 5.75 0 0 1-1.48 2.57M9.5 13.55a5.75 5.75 0 0 1-3 0M3.93 12.07A5.75 5.75 0 0 1 2.45 9.5M2.45 6.5a5.75 5.75 0 0 1 1.48-2.57",
    key: "M7.6 8.4a3 3 0 1 0 .01.01L13 3M11 5l2 2",
    chat: "M2.25 3.25h11.5v8H7.5l-3 2.5v-2.5H2.25Z",
    search: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.25 10.25l3.25 3.25",
    star: STAR,
    starred: STAR,
    copy: "M5.75 5.75h7.5v7.5h-7.5ZM10.25 3.5v-.75h-7.5v7.5h.75",
    pencil: "M2.75 13.25l.6-3 7.4-7.5 2.5 2.5-7.5 7.4ZM9.25 4.25l2.5 2.5",
    download: "M8 2.25v8M4.75 7 8 10.25 11.25 7M3 13.5h10",
    trash: "M2.75 4.25h10.5M6.25 4.25v-2h3.5v2M4 4.25l.6 9.5h6.8l.6-9.5",
    undo: "M5.5 3 2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H6.5",
    outward: "M4.5 11.5l7-7M5.75 4.5h5.75v5.75",
    terminal: "M2.75 4.25 6.5 8l-3.75 3.75M8.25 12h5",
    eye: "M1.75 8C3.25 5.2 5.3 3.75 8 3.75S12.75 5.2 14.25 8C12.75 10.8 10.7 12.25 8 12.25S3.25 10.8 1.75 8ZM8 6.5a1.5 1.5 0 1 0 .01 0",
    globe: `${RING}M2.25 8h11.5M8 2.25c-3 3-3 8.5 0 11.5 3-3 3-8.5 0-11.5`,
    thought: "M6 11.25c0-1.75-2-2.5-2-5a4 4 0 0 1 8 0c0 2.5-2 3.25-2 5ZM6.5 13.75h3",
    offline: BARRED,
    disconnected: BARRED,
  };
  export type IconName = keyof typeof OUTLINES;
</script>

<script lang="ts">
  let { name, size = 16 }: { name: IconName; size?: number } = $props();
</script>

<svg class={name} style:--size={size} viewBox="0 0 16 16" stroke-width={size > 16 ? 1 : 1.4} aria-hidden="true">
  <path d={OUTLINES[name]} />
</svg>

<style>
  svg {
    flex: none;
    width: calc(var(--size) * var(--px));
    height: calc(var(--size) * var(--px));
    fill: none;
    stroke: var(--muted);
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .working {
    stroke: var(--accent-text);
  }
  .waiting,
  .retrying,
  .stalled,
  .unseen,
  .warning {
    stroke: var(--warn);
  }
  .failed,
  .offline {
    stroke: var(--bad);
  }
  .starred {
    fill: var(--warn);
    stroke: var(--warn);
  }
  .done {
    stroke: var(--good);
  }
</style>
