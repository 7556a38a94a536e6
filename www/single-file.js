// Packs the page, its assets and one demo into an HTML file that needs no network.

/**
 * @typedef {object} Saved What `start.js` hands to the page when the file is opened.
 * @property {string} home The site's address.
 * @property {string} link The run, without a link's limit on size.
 * @property {string} [cells] The whole of a table that the link only outlines.
 */

/** Everything is a `data:` address, so no host is allowed. */
const POLICY =
  "default-src 'none'; script-src data: 'wasm-unsafe-eval'; worker-src blob:; connect-src data:; " +
  "style-src 'unsafe-inline'; font-src data:; img-src data: blob:; base-uri 'none'; form-action 'none'";

/** @type {Record<string, string | undefined>} */
const TYPES = { js: "text/javascript", svg: "image/svg+xml", woff2: "font/woff2" };

/**
 * @param {string} name
 * @param {BlobPart} bytes
 * @returns {Promise<string>}
 */
function dataAddress(name, bytes) {
  const reader = new FileReader();
  reader.readAsDataURL(
    new Blob([bytes], { type: TYPES[name.split(".").at(-1) ?? ""] ?? "application/octet-stream" }),
  );
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
  });
}

/**
 * With no `<` in it, no text can end the element.
 * @param {string} id
 * @param {unknown} value
 */
function json(id, value) {
  return `<script id="${id}" type="application/json">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;
}

/**
 * @param {[name: string, address: string][]} assets
 * @param {(name: string) => Promise<BlobPart | undefined>} load It gives nothing for an asset that is to be left out.
 * @param {Saved} saved
 */
export async function pack(assets, load, saved) {
  let styles = [...document.querySelectorAll("head > style")].map((style) => style.textContent).join("\n");
  /** @type {Record<string, string>} */
  const table = {};
  for (const [name, address] of assets) {
    const bytes = await load(name);
    if (!bytes) continue;
    const data = await dataAddress(name, bytes);
    if (name.endsWith(".woff2")) styles = styles.replaceAll(address, data);
    table[name] = data;
  }
  const title = Object.assign(document.createElement("title"), { textContent: document.title });
  const html = `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${title.outerHTML}
<!-- Downhill: MIT licence. Inter: SIL Open Font License. Latin Modern Math: GUST Font License.
     The notices of its crates and data sets are in licences/ on the site that it came from. -->
<link rel="icon" href="${table["logo.svg"]}">
<style>${styles}</style>
${json("saved", saved)}
${json("assets", table)}
<script src="${table["start.js"]}"></script>
</head>
<body>
<div id="app">
<p class="start-message start-waiting">Loading Downhill… If this message stays, open the file in a web browser.</p>
</div>
</body>
</html>
`;
  return new Blob([html], { type: "text/html" });
}
