// The entry point for a bundler's development server. Vite's moves a package's modules away from its other files, so
// here those files are modules too.
import start, { loadData as refuse, useMnist } from "./downhill.js";

export * from "./downhill.js";

/** @param {import("./wasm/downhill.js").InitInput} [source] */
export default async function init(source) {
  await start(source ?? (await import("./inline/wasm.js")).default);
}

/** @param {"mnist"} name */
export async function loadData(name) {
  if (name !== "mnist") return refuse(name);
  const response = await fetch((await import("./inline/mnist.js")).default);
  useMnist(new Uint8Array(await response.arrayBuffer()));
}
