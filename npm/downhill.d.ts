/// <reference lib="esnext.disposable" />
import type { InitInput } from "./wasm/downhill.js";

export * from "./wasm/downhill.js";

/** Loads the engine, from beside this module unless `source` is given. Await it before any other call. */
export default function init(source?: InitInput): Promise<void>;

/** Loads 10,000 MNIST digits (Y. LeCun, C. Cortes and C. Burges, CC BY-SA 3.0), for runs with `data: "mnist"`. */
export function loadData(name: "mnist"): Promise<void>;
