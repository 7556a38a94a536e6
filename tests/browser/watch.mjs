// What counts as a fault in the browser, and when the page is ready to be looked at.

/** Calls `report` with each uncaught error, console error, policy violation and request to another host. */
export async function watchForProblems(context, sites, report) {
  const origins = [sites].flat().map((site) => new URL(site).origin);
  context.on("weberror", (event) => report(`uncaught: ${event.error().stack ?? event.error()}`));
  context.on("console", (message) => {
    if (message.type() === "error") report(`console: ${message.text()} (${message.location().url})`);
  });
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => {
      console.error(`${event.blockedURI} violates ${event.violatedDirective}`);
    });
  });
  await context.route(
    (url) => url.protocol.startsWith("http") && !origins.includes(url.origin),
    (route) => {
      report(`request to another host: ${route.request().url()}`);
      return route.abort();
    },
  );
}

/** Waits until a page or frame has drawn what its settings ask for. */
export async function settled(page) {
  await page.locator('#app [data-settled="true"]').first().waitFor({ state: "attached" });
  // A chart is drawn again in the frame after its size is known or a font has arrived.
  await page.evaluate(async () => {
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  });
  await page.locator('#app [data-settled="true"]').first().waitFor({ state: "attached" });
}
