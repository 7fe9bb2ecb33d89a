import { serverV1 } from "./server-v1.js";
import { serverV2 } from "./server-v2.js";

export default { id: "loopbell", server: serverV1, setup: serverV2 };
