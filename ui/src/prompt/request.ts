import { MAX_IMAGES, MAX_PROMPT, type Excerpt, type Prompt } from "../ipc/wire";
import { t } from "../shared/text";
import { byteLength } from "./composer/attachments";
import type { Draft } from "./draft.svelte";

const MEBIBYTE = 2 ** 20;

/** The limit that the draft is over, in words. */
export function excess({ text, parts }: Draft): string | null {
  const size = (type: string) => parts.reduce((sum, part) => sum + (part.type === type ? part.bytes : 0), 0);
  if (byteLength(text) + size("text") > MAX_PROMPT) return t("prompt-too-long", { limit: MAX_PROMPT / MEBIBYTE });
  // Base64 takes four bytes for three.
  return size("image") > MAX_IMAGES ? t("prompt-too-many-images", { limit: (MAX_IMAGES * 0.75) / MEBIBYTE }) : null;
}

export function contentsOf({ text, quote, attachments, parts, agent, model }: Draft, origin: Excerpt | null) {
  return {
    text,
    quote: quote?.type === "text" ? { text: quote.text, origin } : null,
    pastes: attachments.flatMap((part) =>
      part.type === "text" ? [part.name ? `File: ${part.name}\n${part.text}` : part.text] : [],
    ),
    images: parts.flatMap((part) => (part.type === "image" ? [part.image] : [])),
    agent,
    model,
  } satisfies Partial<Prompt>;
}
