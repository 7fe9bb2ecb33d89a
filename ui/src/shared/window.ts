import type { Host, Opening, Status } from "../ipc/host";

/** What each window is given. */
export interface WindowProps {
  host: Host;
  status: Status;
  opening: Opening;
  /** Closes the window once no key that could act on the window behind it is down. */
  close: () => void;
}
