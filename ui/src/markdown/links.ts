import type { Problem } from "../ipc/wire";
import { t } from "../shared/text";

const OPENABLE = ["http:", "https:", "mailto:"];
const LOCALHOST = /^(.+\.)?localhost\.?$/;
/** As `URL` spells them, however they were written. */
const LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:(7f[\da-f]{2}:[\da-f]+|0:0)\])$/;
/** Only root may listen on a lower one. */
const FIRST_FREE_PORT = 1024;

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

/** Whether it leads to whichever machine opens it. */
export const isLoopback = ({ hostname }: URL) => LOCALHOST.test(hostname) || LOOPBACK.test(hostname);

/** Why a server's own address is not opened here, and how to reach it. */
export function onlyThere(url: URL, server: string): Problem {
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  const here = new URL(url);
  here.port = String(port < FIRST_FREE_PORT ? 8000 + port : port);
  if (!LOCALHOST.test(url.hostname)) here.hostname = "localhost";
  const command = `ssh -N -L ${here.port}:localhost:${port} ${server}`;
  return {
    code: "refused",
    message: t("machine-own-address", { address: url.host, name: server }),
    hint: t("machine-own-address-hint", { command, link: here.href }),
  };
}
