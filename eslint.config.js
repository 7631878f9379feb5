import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: [".*/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "object-shorthand": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Text must stay text: build nodes instead." })),
      ],
    },
  },
  { files: ["dave/web/**", "tests/**", "bench/**"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "examples/**"], languageOptions: { globals: globals.node } },
];
