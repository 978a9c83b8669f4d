import { expect, test } from "vitest";
import type { z } from "zod";
import { riskQuery } from "./api/planning";
import { discoverQuery } from "./api/scans";
import { parseQuery } from "./parse-query";
import { inventoryQuerySchema as inventory } from "./portfolio-input";
import { workbenchQuerySchema as workbench } from "./refactor-input";

test.each<[z.ZodType, Record<string, unknown>, string]>([
  [inventory, { severity: "fatal" }, "error, warn or info"],
  [inventory, { severity: ["warn", "fatal"] }, "error, warn or info"],
  [inventory, { keySize: "big" }, "a whole number"],
  [inventory, { page: "1.5" }, "a whole number"],
  [inventory, { page: "0" }, "a whole number of at least 1"],
  [inventory, { page: "2000000" }, "a whole number of at most 1,000,000"],
  [inventory, { page: ["1", "2"] }, "only one value"],
  [inventory, { source: ["code", "cloud"] }, "only one value"],
  [inventory, { q: "x".repeat(501) }, "at most 500 characters"],
  [inventory, { file: Array<string>(2001).fill("a") }, "at most 2,000 values"],
  [inventory, { expiresBefore: "tomorrow" }, "a date such as 2030-12-31"],
  [workbench, { hybrid: "maybe" }, "true or false"],
  [workbench, { scan: "0" }, "a whole number of at least 1"],
  [riskQuery, { priority: "urgent" }, "high, medium or low"],
  [riskQuery, { tile: "9x9" }, "a likelihood and an impact from 1 to 5, such as 4x5"],
])("a wrong parameter is named with what it accepts (%#)", (schema, query, accepted) => {
  const [parameter] = Object.keys(query);
  expect(() => parseQuery(schema, query)).toThrow(
    expect.objectContaining({ parameter, status: 400, message: `“${parameter}” in the address accepts ${accepted}.` }),
  );
});

test("a missing parameter is asked for, in the schema's own words if it has any", () => {
  expect(() => parseQuery(workbench.required({ scan: true }), {})).toThrow("The address needs “scan”.");
  expect(() => parseQuery(discoverQuery, {})).toThrow("Please enter a project name");
});
