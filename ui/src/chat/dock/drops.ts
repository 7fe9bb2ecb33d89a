import { mention } from "../../prompt/composer/completions";

export const hasFiles = ({ dataTransfer }: DragEvent) =>
  ["Files", "text/uri-list"].some((type) => dataTransfer?.types.includes(type));

/** Words for a drop of which the webview gives only addresses: a mention for each file, and any other as it is. */
export function wordsFor(uriList: string): string {
  const words = uriList.split(/\r?\n/).flatMap((line) => {
    if (line === "" || line.startsWith("#")) return [];
    if (!line.startsWith("file://")) return `${line} `;
    return mention(decodeURIComponent(new URL(line).pathname).replace(/^\/(?=[a-z]:)/i, ""));
  });
  return words.join("");
}
