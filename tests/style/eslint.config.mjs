import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const PAGE = "compiler/viewer/page/**";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { ignores: [PAGE], languageOptions: { globals: globals.node } },
  // The viewer's tests run parts of themselves in the page.
  { files: [PAGE, "tests/viewer/**"], languageOptions: { globals: globals.browser } },
];
