import type { Dropped } from "../../ipc/host";
import { IMAGE_TYPES, PDF } from "../../prompt/composer/attachments";
import { t } from "../../shared/text";

/** Throws for one that could not be read. */
export function fileOf({ name, base64 }: Dropped): File {
  if (base64 === null) throw new Error(t("chat-not-dropped", { name }));
  const extension = name.toLowerCase().split(".").at(-1)?.replace("jpg", "jpeg");
  const type = [...IMAGE_TYPES, PDF].find((type) => type.endsWith(`/${extension}`));
  return new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type });
}
