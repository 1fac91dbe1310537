import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "package", "lib/generated", "test-results"] },
  js.configs.recommended,
  {
    files: ["lib/**/*.ts", "site/**/*.{ts,tsx}"],
    extends: typescript.configs.recommendedTypeChecked,
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  { files: ["*.ts", "tests/**/*.ts", "scripts/**/*.ts"], extends: typescript.configs.recommended },
);
