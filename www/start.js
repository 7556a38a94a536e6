// The one loader: it applies the theme, defines `globalThis.downhill` and starts the page's WebAssembly.
// Every address comes from the table in index.html, which in a single file holds `data:` addresses.
/* global wasm_bindgen */
"use strict";

(() => {
  /** @typedef {{ script: string, module: WebAssembly.Module }} Program */

  /** @type {Record<string, string | undefined>} */
  const addresses = JSON.parse(document.getElementById("assets")?.textContent ?? "{}");

  /** @type {Partial<import("./single-file.js").Saved>} What a single file was saved with. */
  const saved = JSON.parse(document.getElementById("saved")?.textContent ?? "{}");

  /** Too large to keep, or to put in a single file, unless it is used. */
  const MNIST = "mnist.bin";
  let hasUsedMnist = false;
  /** @type {Set<string>} The published lectures that have been opened, listed or not. */
  const lectures = new Set();
  /** @type {Map<string, Promise<void>>} The other programs that run in this window. */
  const windowPrograms = new Map();
  /** What students never download. */
  const FOR_LECTURERS = /^(author|encoder|marker)[._-]/;

  /** @type {Map<string, Promise<Program>>} */
  const programs = new Map();

  const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

  /** @param {string} name */
  const lostDownload = (name) => new Error(`Could not download ${name}. Check your connection.`);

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
    load("offline.js")
      .then(({ keep }) => keep(wanted, [...lectures]))
      .catch((error) => console.warn("Downhill could not be kept for use offline.", error));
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
    return pack(assets(withMnist, withAuthor), asset, {
      home: home(),
      link,
      cells: table.join("\n") || undefined,
    });
  }

  /**
   * The code of the page or a worker, downloaded and compiled once. A failure is forgotten, so that the next call tries again.
   * @param {string} name
   */
  function program(name) {
    let loading = programs.get(name);
    if (!loading) {
      loading = Promise.all([asset(`${name}.js`), asset(`${name}_bg.wasm`).then(WebAssembly.compile)]).then(
        ([script, module]) => ({
          script: new TextDecoder().decode(script),
          module,
        }),
      );
      programs.set(name, loading);
      loading.catch(() => programs.delete(name));
    }
    return loading;
  }

  /**
   * Runs inside a worker, from its source text. It answers with null once `main` has run, or with what failed.
   * @param {(options: { module_or_path: WebAssembly.Module }) => Promise<unknown>} instantiate
   */
  function awaitModule(instantiate) {
    self.onmessageerror = () => self.postMessage("it could not receive its code");
    self.onmessage = ({ data }) => {
      self.onmessage = self.onmessageerror = null;
      instantiate({ module_or_path: data }).then(
        () => self.postMessage(null),
        (error) => self.postMessage(String(error)),
      );
    };
  }

  /**
   * A classic worker made from a Blob is the only kind that starts in a sandboxed frame or from a file on disk.
   * @param {string} name
   * @returns {Promise<Worker>}
   */
  async function worker(name) {
    const { script, module } = await program(name);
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
    if (failure === null) return started;
    started.terminate();
    throw new Error(`The ${name} worker could not start: ${failure}.`);
  }

  /**
   * Starts the author's program or the student's, once. A failure is forgotten, so that the next call tries again.
   * @param {string} name
   */
  function startProgram(name) {
    const start = async () => {
      const sheets = Object.keys(addresses).filter(
        (sheet) => sheet.startsWith(name) && sheet.endsWith(".css"),
      );
      const [bindings, module, ...styles] = await Promise.all([
        load(`${name}.js`),
        asset(`${name}_bg.wasm`),
        ...sheets.map((sheet) => asset(sheet)),
      ]);
      const textContent = styles.map((bytes) => new TextDecoder().decode(bytes)).join("\n");
      document.body.append(Object.assign(document.createElement("style"), { textContent }));
      await bindings.default({ module_or_path: module });
      if (name === "author") keepOffline(true);
    };
    const starting = windowPrograms.get(name) ?? start();
    windowPrograms.set(name, starting);
    starting.catch(() => windowPrograms.delete(name));
    return starting;
  }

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

  function hasSimd() {
    // (module (type (func (param v128))))
    const probe = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);
    return typeof WebAssembly === "object" && WebAssembly.validate(probe);
  }

  /** @param {string} text */
  async function explain(text) {
    await parsed;
    const message = Object.assign(document.createElement("p"), {
      className: "start-message",
      textContent: text,
    });
    message.setAttribute("role", "alert");
    document.getElementById("app")?.replaceChildren(message);
  }

  /** The page's bindings are a classic script, because a worker runs them too. */
  async function startPage() {
    const script = Object.assign(document.createElement("script"), { src: address("page.js") });
    const hasRun = new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(lostDownload("page.js"));
    });
    document.head.append(script);
    const [{ module }] = await Promise.all([program("page"), hasRun, parsed]);
    // @ts-expect-error: page.js declares it.
    await wasm_bindgen({ module_or_path: module });
  }

  applyTheme();
  const [savedLink, savedCells] = [() => saved.link, () => new Blob([saved.cells ?? ""])];
  Object.assign(globalThis, {
    downhill: {
      asset,
      worker,
      keepOffline,
      home,
      singleFile,
      savedLink,
      savedCells,
      startProgram,
      droppedFiles,
      lectureFile,
    },
  });
  if (hasSimd()) {
    startPage().catch((error) =>
      explain(`Downhill could not start. Reload the page to try again. ${error.message}`),
    );
  } else {
    void explain(
      "Downhill needs WebAssembly with SIMD, which this browser lacks or has turned off. " +
        "Use Chrome or Edge 96, Firefox 89, Safari 16.4, or anything newer.",
    );
  }
})();
