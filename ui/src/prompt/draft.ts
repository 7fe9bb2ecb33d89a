// The draft is stored, so that it outlasts the page and a restart.

const KEY = "prompt-draft";

export function loadDraft(): string {
  return localStorage.getItem(KEY) ?? "";
}

export function saveDraft(text: string): void {
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // Past the storage quota the draft lives in the window alone, and an older one must not return in its place.
    localStorage.removeItem(KEY);
  }
}
