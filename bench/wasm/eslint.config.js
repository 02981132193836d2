import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { URL: "readonly" } },
    rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
