import instantiate, { useMnist } from "./wasm/downhill.js";

export * from "./wasm/downhill.js";

/** @param {import("./wasm/downhill.js").InitInput} [source] */
export default async function init(source) {
  const url = new URL("./wasm/downhill_bg.wasm", import.meta.url);
  // Node cannot fetch a file. Unlike an import, `getBuiltinModule` does not trouble bundlers.
  source ??= url.protocol === "file:" ? process.getBuiltinModule("node:fs").readFileSync(url) : url;
  await instantiate({ module_or_path: source });
}

/** @param {"mnist"} name */
export async function loadData(name) {
  if (name !== "mnist") throw new Error(`Only "mnist" needs loading, and not ${JSON.stringify(name)}.`);
  const url = new URL("./mnist.bin", import.meta.url);
  if (url.protocol === "file:") return useMnist(process.getBuiltinModule("node:fs").readFileSync(url));
  const response = await fetch(url).catch((cause) => {
    throw new Error(`Could not download ${url}.`, { cause });
  });
  if (!response.ok) throw new Error(`Could not download ${url}: the server answered ${response.status}.`);
  useMnist(new Uint8Array(await response.arrayBuffer()));
}
