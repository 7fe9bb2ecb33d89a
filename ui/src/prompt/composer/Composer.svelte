<!-- The box in which a message is written, with its completions, attachments and history. It knows of no session. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Content } from "../../ipc/host";
  import { isComposing, matches } from "../../shared/chords";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { Action } from "../../shared/requests.svelte";
  import { t } from "../../shared/text";
  import AttachmentChip from "./AttachmentChip.svelte";
  import { attach, IMAGE_TYPES, MOST_IN_BOX, readFile, readImage, type Message, type Payload } from "./attachments";
  import { complete, tokenBefore, type Completion, type Token, type Vocabulary } from "./completions";
  import { stepped } from "./options";
  import Options from "./Options.svelte";

  interface Props {
    /** It is edited in place. */
    message: Message;
    vocabulary: Vocabulary;
    placeholder: string;
    locked: boolean;
    /** For an image that the webview keeps out of its paste event, as WebKitGTK does. */
    clipboard: () => Promise<Content>;
    send: () => void;
    sendKeys?: string;
    /** It attaches PDFs and text files as well as images. */
    takesFiles?: boolean;
    /** Told where the caret was when the box goes away. */
    onleave?: (caret: [start: number, end: number]) => void;
    /** Chips that stand before the message's own. */
    children?: Snippet;
  }

  let {
    message,
    vocabulary,
    placeholder,
    locked,
    clipboard,
    send,
    sendKeys = "Enter",
    takesFiles = false,
    onleave,
    children,
  }: Props = $props();

  const id = $props.id();
  const pasting = new Action();
  let pasted = Promise.resolve();
  let box: HTMLTextAreaElement;
  let token: Token | null = null;
  let completions = $state.raw<Completion[]>([]);
  let active = $state(0);
  let recalled = -1;

  export function focus(caret?: [start: number, end: number]): void {
    box.focus();
    if (caret) box.setSelectionRange(...caret);
  }

  export function attachFiles(files: File[]): void {
    const add = () => pasting.run(() => addFiles(files));
    pasted = pasting.busy ? pasted.then(add) : add();
  }

  /** Resolves once all that was pasted is attached, and rejects if some of it could not be. */
  export async function settled(): Promise<void> {
    if (!pasting.busy) return;
    await pasted;
    if (pasting.problem) throw new Error(t("prompt-not-sent"));
  }

  function dismiss() {
    [token, completions] = [null, []];
  }

  function oninput() {
    pasting.problem = null;
    const typed = (token = tokenBefore(box.value, box.selectionStart));
    active = 0;
    if (!typed) return dismiss();
    complete(typed, vocabulary, (found) => {
      if (token === typed) [completions, active] = [found, Math.min(active, Math.max(found.length - 1, 0))];
    });
  }

  function replace(start: number, end: number, text: string) {
    box.setRangeText(text, start, end, "end");
    message.text = box.value;
    dismiss();
  }

  function accept({ text }: Completion) {
    if (token) replace(token.start, token.start + 1 + token.query.length, text);
  }

  /** Only from an empty box or an untouched entry, so that nothing typed is ever replaced. */
  function recall(step: number): boolean {
    const history = vocabulary.history.filter(({ length }) => length <= MOST_IN_BOX);
    if (box.value !== history[recalled]?.replace(/\r\n?/g, "\n")) recalled = -1;
    if ((recalled < 0 && box.value !== "") || box.selectionStart !== box.value.length) return false;
    recalled = Math.min(Math.max(recalled + step, -1), history.length - 1);
    replace(0, box.value.length, history[recalled] ?? "");
    return true;
  }

  function steerCompletions(event: KeyboardEvent, chosen: Completion): boolean {
    const row = stepped(event, active, completions.length);
    if (row !== null) active = row;
    else if (matches("Enter", event) || matches("Tab", event)) accept(chosen);
    else if (event.key === "Escape") dismiss();
    else return false;
    // This Esc closes the list, and not the window.
    event.stopPropagation();
    return true;
  }

  function handle(event: KeyboardEvent): boolean {
    if (event.repeat && matches(sendKeys, event)) return true;
    const chosen = completions[active];
    if (chosen && steerCompletions(event, chosen)) return true;
    if (matches("ArrowUp", event)) return recall(1);
    if (matches("ArrowDown", event)) return recall(-1);
    if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) dismiss();
    if (!matches(sendKeys, event)) return false;
    dismiss();
    send();
    return true;
  }

  function add(payload: Payload) {
    message.attachments = [...message.attachments, attach(payload, "paste")];
  }

  async function addFiles(files: File[]) {
    for (const file of files) {
      if (takesFiles) add(await readFile(file));
      else if (IMAGE_TYPES.includes(file.type)) add(await readImage(file));
      else throw new Error(t("prompt-not-an-image", { name: file.name }));
    }
    if (files.length > 0) return;
    const content = await clipboard();
    if (content.type === "unavailable") throw content.problem;
    if (content.type === "image") add(content);
  }

  function onpaste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    if (locked || (text !== "" && text.length <= MOST_IN_BOX)) return;
    event.preventDefault();
    if (text !== "") add({ type: "text", text });
    else attachFiles(files);
  }

  function remove(gone: string) {
    message.attachments = message.attachments.filter(({ id }) => id !== gone);
    focus();
  }

  $effect(() => {
    if (locked) dismiss();
  });
</script>

<div class="box" data-text={message.text}>
  <textarea
    bind:this={box}
    bind:value={message.text}
    readonly={locked}
    aria-label={t("prompt-box")}
    aria-autocomplete="list"
    aria-controls={completions.length > 0 ? id : undefined}
    aria-activedescendant={completions.length > 0 ? `${id}-${active}` : undefined}
    {placeholder}
    spellcheck="false"
    {oninput}
    {onpaste}
    {@attach (box) => () => onleave?.([box.selectionStart, box.selectionEnd])}
    onblur={dismiss}
    onmousedown={dismiss}
    onkeydown={(event) => !locked && !isComposing(event) && handle(event) && event.preventDefault()}></textarea>
</div>
{#if completions.length > 0}
  <div class="completions">
    <Options {id} label={t("prompt-completions")} options={completions} {active} choose={accept} />
  </div>
{/if}
{@render children?.()}
{#each message.attachments as attachment (attachment.id)}
  <AttachmentChip
    {attachment}
    {locked}
    last={attachment === message.attachments.at(-1)}
    remove={() => remove(attachment.id)}
  />
{/each}
<ProblemNotice problem={pasting.problem} />

<style>
  /* An unseen copy of the text makes the box as high as the text needs. */
  .box {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    font-size: var(--font-lg);
    line-height: 1.47;
  }
  .box::after {
    content: attr(data-text) " ";
    visibility: hidden;
    overflow: hidden;
    white-space: pre-wrap;
    overflow-wrap: break-word;
  }
  .box::after,
  textarea {
    box-sizing: border-box;
    grid-area: 1 / 1;
    max-height: 16.3em;
    padding: 12px 16px;
  }
  textarea {
    outline: none;
    resize: none;
  }
  .completions {
    margin: 0 12px 8px;
    border: 1px solid var(--edge);
    border-radius: 8px;
  }
</style>
