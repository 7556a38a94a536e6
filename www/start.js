// The one loader: it applies the theme, defines `globalThis.downhill` and starts the page's WebAssembly.
// Every address comes from the table in index.html, which in a single file holds `data:` addresses.
/* global wasm_bindgen */
"use strict";

(() => {
  /** @type {Record<string, string | undefined>} */
  const addresses = JSON.parse(document.getElementById("assets")?.textContent ?? "{}");

  /** @type {Partial<import("./single-file.js").Saved>} What a single file was saved with. */
  const saved = JSON.parse(document.getElementById("saved")?.textContent ?? "{}");

  /** Too large to keep, or to put in a single file, unless it is used. */
  const MNIST = "mnist.bin";
  let hasUsedMnist = false;
  /** How the copy for use offline stands, and how many times it has been begun. */
  let [offlineCopy, copies] = ["impossible", 0];
  /** @type {Promise<unknown> | undefined} */
  let turn;
  /** @type {Set<string>} The published lectures that have been opened, listed or not. */
  const lectures = new Set();
  /** What students never download. */
  const FOR_LECTURERS = /^(author|encoder|marker)[._-]/;

  const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

  /** @param {string} name */
  const lostDownload = (name) => {
    // A browser does not say which of the two it was.
    const other =
      origin === "null" && !saved.link ? ", and that the site sends Access-Control-Allow-Origin" : "";
    return new Error(`Could not download ${name}. Check your connection${other}.`);
  };

  /** @param {string} name */
  function address(name) {
    const found = addresses[name];
    if (!found) throw new Error(`This ${saved.link ? "file was saved" : "site was built"} without ${name}.`);
    return new URL(found, document.baseURI).href;
  }

  /**
   * Tells `report` what share of a response has arrived, as it arrives.
   * @param {Response} response
   * @param {(share: number) => void} report
   */
  async function follow(response, report) {
    const length = Number(response.headers.get("Content-Length")) || Infinity;
    const reader = response.clone().body?.getReader();
    for (let arrived = 0, chunk; (chunk = (await reader?.read())?.value);) {
      arrived += chunk.length;
      report(Math.min(arrived / length, 1));
    }
  }

  /**
   * @param {string} name
   * @param {(share: number) => void} [report]
   */
  async function asset(name, report) {
    const url = address(name);
    /** @returns {never} */
    const interrupted = () => {
      throw lostDownload(name);
    };
    const response = await fetch(url).catch(interrupted);
    // Names carry a hash, so a newer release has no file by an older one's name.
    if (response.status === 404) throw new Error(`Could not find ${name}. The site may have been updated.`);
    if (!response.ok) throw new Error(`Could not download ${name}: the server answered ${response.status}.`);
    if (report) await follow(response, report).catch(interrupted);
    const bytes = new Uint8Array(await response.arrayBuffer().catch(interrupted));
    if (name === MNIST) {
      hasUsedMnist = true;
      keepOffline();
    }
    return bytes;
  }

  /** @param {string} name */
  async function load(name) {
    return import(address(name)).catch(() => {
      throw lostDownload(name);
    });
  }

  /**
   * @param {boolean} withMnist
   * @param {boolean} withAuthor
   */
  function assets(withMnist, withAuthor) {
    const isWanted = (/** @type {string} */ name) =>
      name === MNIST ? withMnist : withAuthor || !FOR_LECTURERS.test(name);
    return Object.entries(addresses).filter(([name]) => isWanted(name));
  }

  /**
   * Whether this browser has been used to write, present or mark.
   * @param {boolean} isNow
   */
  function isLecturers(isNow) {
    try {
      if (isNow) localStorage.setItem("downhill-lecturer", "true");
      return localStorage.getItem("downhill-lecturer") !== null;
    } catch {
      return isNow;
    }
  }

  /** Copies the site for use without a network. What fails is left for the next visit. */
  function keepOffline(isLecturer = false) {
    // A sandboxed frame has no origin, and a page without TLS has no service workers.
    if (saved.link || origin === "null" || !("serviceWorker" in navigator)) return;
    const wanted = assets(hasUsedMnist, isLecturers(isLecturer)).map(([name]) => address(name));
    const wait = isLecturer || hasUsedMnist ? undefined : (turn ??= waitForTurn());
    const own = ++copies;
    const finish = (/** @type {string} */ outcome) => own === copies && (offlineCopy = outcome);
    offlineCopy = "copying";
    Promise.resolve(wait)
      .then(() => load("offline.js"))
      .then(({ keep }) => keep(wanted, [...lectures]))
      .then((isWhole) => finish(isWhole ? "complete" : "failed"))
      .catch(
        (error) => (finish("failed"), console.warn("Downhill could not be kept for use offline.", error)),
      );
  }

  /** After a slow first picture the network may be a hall's, where others still wait for theirs. */
  function waitForTurn() {
    const isSlow = performance.getEntriesByType("resource").some(({ duration }) => duration > 2500);
    return new Promise((resolve) => setTimeout(resolve, isSlow ? 60_000 + 240_000 * Math.random() : 0));
  }

  /** Where links lead. Nobody else can open a file on this disk, so it names the site that it came from. */
  function home() {
    return (!location.protocol.startsWith("http") && saved.home) || location.href.split("#")[0];
  }

  /**
   * @param {Uint8Array} demo A demo file. It lies in the page's memory, so it is read before anything is awaited.
   * @param {boolean} withMnist
   * @param {boolean} withAuthor
   * @returns {Promise<Blob>}
   */
  async function singleFile(demo, withMnist, withAuthor) {
    const [, link = "", ...table] = new TextDecoder().decode(demo).split("\n");
    const { pack } = await load("single-file.js");
    // A student's copy for use offline lacks the lecturer's tools, and the file can do without them.
    const bytes = (/** @type {string} */ name) =>
      asset(name).catch((error) => (FOR_LECTURERS.test(name) ? undefined : Promise.reject(error)));
    return pack(assets(withMnist, withAuthor), bytes, {
      home: home(),
      link,
      cells: table.join("\n") || undefined,
    });
  }

  /**
   * Does something once for each name. A failure is forgotten, so that the next call tries again.
   * @template T
   * @param {(name: string) => Promise<T>} make
   */
  function once(make) {
    /** @type {Map<string, Promise<T>>} */
    const made = new Map();
    return (/** @type {string} */ name) => {
      const making = made.get(name) ?? make(name);
      made.set(name, making);
      making.catch(() => made.delete(name));
      return making;
    };
  }

  const text = async (/** @type {string} */ name) => new TextDecoder().decode(await asset(name));

  /** The code of the page, or of a worker that has its own. */
  const program = once(async (name) => {
    const compiled = asset(`${name}_bg.wasm`, name === "page" ? showProgress : undefined).then(
      WebAssembly.compile,
    );
    const [script, module] = await Promise.all([text(`${name}.js`), compiled]);
    return { script, module };
  });

  /** A quick build is not divided, and so has no parts. */
  const compiledPart = once(async (name) => {
    const isMissing = !(`${name}.part.wasm` in addresses) && !("menus.part.wasm" in addresses);
    return isMissing ? undefined : WebAssembly.compile(await asset(`${name}.part.wasm`));
  });

  /**
   * A guess at what the page will ask for spares it a round trip.
   * @param {string[]} parts
   */
  function fetchAhead(parts) {
    for (const part of parts) compiledPart(part).catch(() => {});
  }

  /** @type {Promise<WebAssembly.Exports>} What the page's parts import. */
  let pageExports;

  const loadPart = once(async (name) => {
    const sheets = Object.keys(addresses).filter(
      (sheet) => sheet.startsWith(`${name}-`) && sheet.endsWith(".css"),
    );
    const [module, ...styles] = await Promise.all([compiledPart(name), ...sheets.map(text)]);
    if (styles.length) document.body.append(element("style", { textContent: styles.join("\n") }));
    if (module) await WebAssembly.instantiate(module, { "": await pageExports });
    if (name === "author") keepOffline(true);
  });

  /**
   * Runs inside a worker, from its source text. It answers with null once `main` has run, or with what failed. Any module
   * that comes later is a part.
   * @param {(options: { module_or_path: WebAssembly.Module }) => Promise<WebAssembly.Exports>} instantiate
   */
  function awaitModule(instantiate) {
    /** @type {WebAssembly.Exports | undefined} */
    let exports;
    self.addEventListener("messageerror", () => self.postMessage("it could not receive its code"));
    self.addEventListener("message", (event) => {
      if (!(event.data instanceof WebAssembly.Module)) return;
      event.stopImmediatePropagation();
      if (exports) return void new WebAssembly.Instance(event.data, { "": exports });
      instantiate({ module_or_path: event.data }).then(
        (made) => ((exports = made), self.postMessage(null)),
        (error) => self.postMessage(String(error)),
      );
    });
  }

  /**
   * A classic worker made from a Blob is the only kind that starts in a sandboxed frame or from a file on disk.
   * @param {string} name That of its program, or of a job that the page's program does.
   * @param {string[]} parts
   * @returns {Promise<Worker>}
   */
  async function worker(name, parts = []) {
    const own = `${name}.js` in addresses ? name : "page";
    const [{ script, module }, ...added] = await Promise.all([program(own), ...parts.map(compiledPart)]);
    const source = new Blob([script, `\n(${awaitModule})(wasm_bindgen);`], { type: "text/javascript" });
    const url = URL.createObjectURL(source);
    const started = new Worker(url, { name });
    /** @type {string | null} */
    const failure = await new Promise((resolve) => {
      started.onmessage = ({ data }) => resolve(data);
      started.onerror = (event) => resolve(event.message || "the browser refused it");
      started.postMessage(module);
    });
    URL.revokeObjectURL(url);
    started.onmessage = started.onerror = null;
    if (failure !== null) {
      started.terminate();
      throw new Error(`The ${name} worker could not start: ${failure}.`);
    }
    for (const part of added) if (part) started.postMessage(part);
    return started;
  }

  /** A built-in lesson's title, and its steps' titles, parts and texts in each notation. */
  const lesson = once(async (name) => JSON.parse(await text(`lesson-${name}.json`)));

  /**
   * @param {string} name
   * @param {string} notation
   * @param {number} step From 0.
   * @returns {Promise<string[]>}
   */
  const lessonStep = async (name, notation, step) => (await lesson(name))[notation]?.[step] ?? [];

  /**
   * Each dropped file with its path, those in folders included.
   * @param {DataTransfer} transfer It is emptied once the drop has been handled, so it is read before anything is awaited.
   * @returns {Promise<[string, File][]>}
   */
  async function droppedFiles(transfer) {
    const items = [...transfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
    return (await load("author-folders.js")).filesIn(items);
  }

  /**
   * The text of a file that is published in `lectures/`, beside the site.
   * @param {string} name
   */
  async function lectureFile(name) {
    if (saved.link) throw new Error("A single file cannot reach its site.");
    const url = new URL(`lectures/${encodeURIComponent(name)}`, document.baseURI).href;
    const response = await fetch(url, { cache: "no-cache" }).catch(() => {
      throw lostDownload(name);
    });
    // Some hosts answer with a page of their own for a file that is missing.
    if (!response.ok || response.headers.get("Content-Type")?.includes("html"))
      throw new Error(`This site has no lectures/${name}.`);
    lectures.add(url);
    return response.text();
  }

  /** A policy that is added holds beside the first. A single file's allows no host already. */
  function narrowPolicy() {
    const first = document.querySelector("meta[http-equiv=Content-Security-Policy]");
    const content = first?.getAttribute("content")?.replaceAll("*", `'self' ${location.origin}`);
    if (!saved.link) first?.replaceWith(element("meta", { httpEquiv: "Content-Security-Policy", content }));
  }

  function applyTheme() {
    document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches
      ? "dark"
      : "light";
    try {
      const theme = localStorage.getItem("downhill-theme");
      if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
    } catch {
      // A sandboxed frame has no storage, and follows the system's theme.
    }
  }

  /** The styles need nesting and `:has`, and whatever has those has the container queries and MathML that they also need. */
  function isRecent() {
    // (module (type (func (param v128))))
    const simd = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);
    const hasStyles = CSS.supports("selector(&)") && CSS.supports("selector(:has(a))");
    return typeof WebAssembly === "object" && WebAssembly.validate(simd) && hasStyles;
  }

  /**
   * @param {string} tag
   * @param {object} properties
   */
  function element(tag, properties) {
    return Object.assign(document.createElement(tag), properties);
  }

  /** @param {string} textContent */
  async function explain(textContent) {
    await parsed;
    const message = element("p", { className: "start-message", textContent });
    message.setAttribute("role", "alert");
    document.getElementById("app")?.replaceChildren(message);
  }

  /** @param {number} share */
  function showProgress(share) {
    document.querySelector(".start-waiting progress")?.setAttribute("value", String(share));
  }

  /** On a slow network, a built-in lesson can be read long before its picture comes. */
  async function showLessonEarly() {
    const link = new URLSearchParams(location.hash.slice(1));
    const [name, step] = [link.get("lesson") ?? "", Number(link.get("step") ?? 1) - 1];
    if (!(`lesson-${name}.json` in addresses) || link.has("notes")) return;
    const [[words, question], { title, steps, parts }] = await Promise.all([
      lessonStep(name, link.get("notation") ?? "mitchell", step),
      lesson(name),
      parsed,
    ]);
    fetchAhead(["lesson", ...(parts[step] ?? [])]);
    if (!words) return;
    const early = element("article", { className: "start-lesson" });
    early.append(
      element("p", { className: "hint", textContent: title }),
      element("h2", { textContent: steps[step] }),
      element("div", { className: "prose", innerHTML: words + question }),
    );
    document.querySelector(".start-waiting")?.before(early);
  }

  /** The page's bindings are a classic script, because a worker runs them too. */
  async function startPage() {
    const script = element("script", { src: address("page.js") });
    const hasRun = new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(lostDownload("page.js"));
    });
    document.head.append(script);
    const [{ module }] = await Promise.all([program("page"), hasRun, parsed]);
    // @ts-expect-error: page.js declares it.
    pageExports = wasm_bindgen({ module_or_path: module });
    await pageExports;
  }

  narrowPolicy();
  applyTheme();
  const [savedLink, savedCells] = [() => saved.link, () => new Blob([saved.cells ?? ""])];
  Object.assign(globalThis, {
    downhill: {
      asset,
      worker,
      keepOffline,
      offlineCopy: () => offlineCopy,
      home,
      singleFile,
      savedLink,
      savedCells,
      loadPart,
      partForWorker: (/** @type {string} */ name) => loadPart(name).then(() => compiledPart(name)),
      lessonStep,
      droppedFiles,
      lectureFile,
    },
  });
  if (isRecent()) {
    // The page reports any failure, once it runs.
    showLessonEarly().catch(() => {});
    if (!/[#&](lesson|notes|lecture|page)=/.test(location.hash)) fetchAhead(["settings"]);
    startPage().catch((error) =>
      explain(`Downhill could not start. Reload the page to try again. ${error.message}`),
    );
  } else {
    void explain(
      "Downhill needs WebAssembly with SIMD and recent CSS, which this browser lacks or has turned off. " +
        "Use Chrome or Edge 112, Firefox 121, Safari 16.5, or anything newer.",
    );
  }
})();
