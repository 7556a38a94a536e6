// Chromium, Firefox and WebKit behind one small interface:
//
//   goto(url)   evaluate(fn, ...args)   drag(points)   press(key)   enterFrame()   screenshot()   close()
//
// `drag` presses at the first point and lets go at the last, so one point is a click.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./chromium.mjs";

const SIZE = { width: 1440, height: 900 };

/** Polls until `read` gives something truthy, and gives that. */
export async function until(what, read, seconds = 60) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(50)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a server, and waits until `url` answers. Gives a function that ends it and all that it has started. */
export async function startServer([program, ...args], url, { seconds, ...options } = {}) {
  const server = spawn(program, args, { stdio: "ignore", detached: true, ...options });
  await once(server, "spawn");
  const stop = () => server.exitCode === null && !server.signalCode && process.kill(-server.pid);
  const answers = () => {
    if (server.exitCode !== null) throw new Error(`${program} ended with status ${server.exitCode}.`);
    return fetch(url).then(
      (response) => response.ok,
      () => false,
    );
  };
  await until(program, answers, seconds).catch((error) => {
    stop();
    throw error;
  });
  return stop;
}

async function playwright() {
  const browser = await launch();
  const page = await browser.newPage({ viewport: SIZE });
  let frame = page;
  return {
    goto: (url) => (frame = page).goto(url),
    enterFrame: () => ([frame] = page.mainFrame().childFrames()),
    press: (key) => page.keyboard.press(key),
    evaluate: (fn, ...args) => frame.evaluate(`(${fn})(...${JSON.stringify(args)})`),
    async drag([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function webDriver(command, capabilities) {
  const port = await freePort();
  const stop = await startServer(
    [...command, "--host=127.0.0.1", `--port=${port}`],
    `http://127.0.0.1:${port}/status`,
  );
  let base = `http://127.0.0.1:${port}/session`;
  async function send(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const { value } = await (
      await fetch(base + path, { method, headers, body: JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  try {
    const alwaysMatch = { ...capabilities, timeouts: { script: 120_000 } };
    base += `/${(await send("POST", "", { capabilities: { alwaysMatch } })).sessionId}`;
    await send("POST", "/window/rect", SIZE);
  } catch (error) {
    stop();
    throw error;
  }
  return {
    goto: (url) => send("POST", "/url", { url }),
    evaluate: (fn, ...args) =>
      send("POST", "/execute/sync", { script: `return (${fn})(...arguments)`, args }),
    enterFrame: () => send("POST", "/frame", { id: 0 }),
    press(key) {
      const value = { PageDown: "\uE00F", Enter: "\uE007" }[key] ?? key;
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
      return send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    drag(points) {
      const [first, ...rest] = points.map((point) => ({ type: "pointerMove", duration: 30, ...point }));
      const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
      return send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    screenshot: async () => Buffer.from(await send("GET", "/screenshot"), "base64"),
    close: () => send("DELETE", "").finally(stop),
  };
}

export const BROWSERS = {
  Chromium: playwright,
  Firefox: () => webDriver(["geckodriver"], { "moz:firefoxOptions": { args: ["-headless"] } }),
  WebKit: () =>
    webDriver(["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1000x24", "WebKitWebDriver"]),
};
