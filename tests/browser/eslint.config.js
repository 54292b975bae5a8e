import js from "@eslint/js";
import globals from "globals";

// The paths are from the top of the repository, since ESLint reads only the files below where it runs.
export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Text from the address or the expression box must never become markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["src/web/page/*.js", "site/page/*.js"],
    rules: {
      // TypeScript accepts imports that a browser cannot load.
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!\\./.*\\.js$)", message: "Name a file of the page in full, as in ./dom.js." }] },
      ],
    },
  },
  { files: ["tests/browser/*.js"], languageOptions: { globals: globals.node } },
];
