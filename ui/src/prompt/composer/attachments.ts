import { MAX_IMAGES, MAX_PROMPT, type Image } from "../../ipc/wire";
import { t } from "../../shared/text";

/** "draft" is a selection or clipboard content from an earlier opening. */
export type Origin = "selection" | "clipboard" | "draft" | "paste";
/** `name` is that of the file that a text was read from. */
export type Payload = { type: "text"; text: string; name?: string } | { type: "image"; image: Image };
export type Attachment = Payload & { id: string; origin: Origin; bytes: number };

/** What is being written. Its fields must be reactive. */
export interface Message {
  text: string;
  attachments: Attachment[];
}

/** Longer text is attached rather than put in the box, which it would slow down. */
export const MOST_IN_BOX = 10_000;

/** What every provider of models takes. */
export const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
export const PDF = "application/pdf";

export const byteLength = (text: string) => new TextEncoder().encode(text).length;

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");
}

export function attach(payload: Payload, origin: Origin): Attachment {
  const bytes = payload.type === "text" ? byteLength(payload.text) : payload.image.base64.length;
  return { ...payload, id: randomId(), origin, bytes };
}

/** An image, a PDF, or else a text file. */
export async function readFile(file: File): Promise<Payload> {
  const { name, size, type } = file;
  const isImage = [...IMAGE_TYPES, PDF].includes(type);
  if (size > (isImage ? MAX_IMAGES : MAX_PROMPT)) throw new Error(t("prompt-file-too-large", { name }));
  if (isImage) return readImage(file, name);
  const text = await file.text();
  if (/[\0\ufffd]/.test(text)) throw new Error(t("prompt-not-text", { name }));
  return { type: "text", text, name };
}

export function readImage(file: File, name?: string): Promise<Payload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      const url = String(reader.result);
      resolve({ type: "image", image: { mime: file.type, base64: url.slice(url.indexOf(",") + 1), name } });
    };
    reader.readAsDataURL(file);
  });
}
