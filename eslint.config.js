import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "pkg", "target"] },
  js.configs.recommended,
  {
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
    // Tests run in Node and hand functions to the browser.
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
  },
  { files: ["www/start.js", "www/service-worker.js"], languageOptions: { sourceType: "script" } },
];
