import instantiate from "./wasm/downhill.js";

export * from "./wasm/downhill.js";

/** @param {import("./wasm/downhill.js").InitInput} [source] */
export default async function init(source) {
  const url = new URL("./wasm/downhill_bg.wasm", import.meta.url);
  // Node cannot fetch a file. Unlike an import, `getBuiltinModule` does not trouble bundlers.
  source ??= url.protocol === "file:" ? process.getBuiltinModule("node:fs").readFileSync(url) : url;
  await instantiate({ module_or_path: source });
}
