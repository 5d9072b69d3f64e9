import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's globals
      "no-shadow": "error",
      "no-var": "error",
      "no-console": "error",
      "no-eval": "error",
      "prefer-const": "error",
      eqeqeq: "error",
      "max-lines": ["error", 600],
      "max-lines-per-function": ["error", 90],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with h(), so that names stay text.",
        })),
      ],
    },
  },
];
