import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import tseslint from "typescript-eslint";

const DOMAIN = ["scanner", "finance", "planning", "architecture", "refactor"];
const LEAVES = ["catalog", "contracts"];
const PLATFORM = ["platform"];

/** Imports run one way: each folder of app/ and the folders that it may import. */
const MAY_IMPORT = {
  routes: ["components", "http", "services", ...LEAVES, ...PLATFORM],
  components: ["finance", "planning", "architecture", ...LEAVES],
  http: ["services", ...LEAVES, ...PLATFORM],
  entries: ["services", "connectors", ...DOMAIN, ...LEAVES, ...PLATFORM],
  services: ["models", "connectors", ...DOMAIN, ...LEAVES, ...PLATFORM],
  models: [...LEAVES, ...PLATFORM],
  connectors: [...LEAVES, ...PLATFORM],
  scanner: [...LEAVES, ...PLATFORM],
  refactor: ["scanner", ...LEAVES, ...PLATFORM],
  finance: LEAVES,
  planning: ["finance", ...LEAVES],
  architecture: ["planning", ...LEAVES],
  platform: ["contracts"],
  catalog: ["contracts"],
  contracts: [],
};
const MAY_USE_REMIX = ["routes", "http", "components"];

function importRules([folder, allowed]) {
  const others = Object.keys(MAY_IMPORT).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    {
      regex: `^~/(${others.join("|")})(/|$)`,
      message: `app/${folder} may import: ${allowed.join(", ") || "nothing"}.`,
    },
    { regex: "^\\.\\./\\.\\./", message: "Reach other folders through ~/." },
  ];
  if (folder !== "models") patterns.push({ regex: "^(~db/|drizzle-orm|better-sqlite3)", message: "Query in models/." });
  if (!MAY_USE_REMIX.includes(folder)) {
    patterns.push({
      regex: "^(@remix-run/(node|react)|remix-)",
      message: "Remix stays in routes, http and components.",
    });
  }
  if ([...DOMAIN, ...LEAVES].includes(folder)) {
    patterns.push({ regex: "^node:(net|https?|dns|tls)$", message: "The domain does not use the network." });
  }
  return {
    files: [`app/${folder}/**`],
    ignores: ["**/*.test.ts"],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

export default tseslint.config(
  { ignores: ["build", "data", ".cache", ".toolchains", "examples", "**/fixtures"] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] },
  },
  {
    files: ["{app,db}/**/*.ts"],
    // A loader's inferred type is what its page reads, and a recipe's table types its own rows.
    ignores: [
      "**/*.test.ts",
      "app/scanner/helpers/sources/**",
      "app/refactor/recipes/two-keys/sources/**",
      "app/refactor/recipes/ml-kem/sources/**",
      "app/refactor/recipes/*/languages/**",
      "app/routes/**",
    ],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  { files: ["**/*.test.ts", "tests/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  {
    files: ["app/{components,routes}/**"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  Object.entries(MAY_IMPORT).map(importRules),
);
