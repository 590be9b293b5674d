// Run from the top folder, by `make lint-javascript`.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 100 }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      quotes: ["error", "double", { avoidEscape: true }],
      semi: "error",
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  // Its tests also hold functions that run in the page.
  { files: ["service/**", "tests/ui/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["service/**"],
    rules: {
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"].map((property) => ({
          property,
          message: "Names come from users: show them with textContent.",
        })),
      ],
    },
  },
];
