const OPENABLE = ["http:", "https:", "mailto:"];

/** The address as a browser would read it, with look-alike letters in its host spelled out; `null` if it is not to be opened. */
export function destinationOf(href: string): URL | null {
  try {
    const url = new URL(href);
    // In "https://bank.example@evil.example", the name before the @ is only there to mislead.
    return OPENABLE.includes(url.protocol) && url.username + url.password === "" ? url : null;
  } catch {
    return null;
  }
}

/** The host to name beside a link, unless its words are its address already. */
export function hostBeside(words: string, url: URL): string | null {
  const place = url.host || url.pathname;
  const bare = words.replace(/^(https?:\/\/|mailto:)/, "");
  return bare === place || bare.startsWith(`${place}/`) ? null : place;
}
