// Installs Chromium if there is none: Debian's when run as root, and otherwise Playwright's.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium } from "./chromium.mjs";

if (!findChromium()) {
  const apt = process.getuid?.() === 0 && existsSync("/usr/bin/apt-get");
  const command = apt
    ? "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes chromium"
    : "npx playwright-core install --no-shell chromium";
  execSync(command, { stdio: "inherit" });
}
