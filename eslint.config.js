import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build*/", "**/dist/", "**/generated/", "**/.*/"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/web/*.js", "examples/phaser/src/*.js"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // A module's exports are declared as methods, but have no use for `this`.
      "@typescript-eslint/unbound-method": "off",
    },
  },
  { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];
