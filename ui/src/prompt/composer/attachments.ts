import type { Image } from "../../ipc/wire";

/** "draft" is a selection or clipboard content from an earlier opening. */
export type Origin = "selection" | "clipboard" | "draft" | "paste";
export type Payload = { type: "text"; text: string } | { type: "image"; image: Image };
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

export const byteLength = (text: string) => new TextEncoder().encode(text).length;

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");
}

export function attach(payload: Payload, origin: Origin): Attachment {
  const bytes = payload.type === "text" ? byteLength(payload.text) : payload.image.base64.length;
  return { ...payload, id: randomId(), origin, bytes };
}

export function readImage(file: File): Promise<Payload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      const url = String(reader.result);
      resolve({ type: "image", image: { mime: file.type, base64: url.slice(url.indexOf(",") + 1) } });
    };
    reader.readAsDataURL(file);
  });
}
