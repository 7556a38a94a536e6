import type { InitInput } from "./wasm/downhill.js";

export * from "./wasm/downhill.js";

/** Loads the engine, from beside this module unless `source` is given. Await it before any other call. */
export default function init(source?: InitInput): Promise<void>;
