import { serverV1 } from "./server-v1.js";
import { serverV2 } from "./server-v2.js";

const SERVED = Symbol.for("loopbell.served");

/**
 * With `OPENCODE_CONFIG_DIR`, opencode 1 loads a copy from each config folder, and gives both the same client.
 * @param {Parameters<typeof serverV1>[0]} input
 */
async function serverV1Once(input) {
  const shared = /** @type {{ [SERVED]?: WeakSet<object> }} */ (globalThis);
  const served = (shared[SERVED] ??= new WeakSet());
  if (served.has(input.client)) return {};
  served.add(input.client);
  return serverV1(input);
}

export default { id: "loopbell", server: serverV1Once, setup: serverV2 };
