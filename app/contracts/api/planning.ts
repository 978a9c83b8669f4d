import { z } from "zod";
import { BUSINESS_DOMAINS } from "../finance";
import { pageNumber } from "../finding-filter";
import { MODEL_PROVIDERS } from "../language-model";
import { POLICY_IDS } from "../policy";
import { CLASSIFICATIONS, QUANTUM_YEARS, SECRECY_YEARS } from "../report";
import { HEATMAP_VIEWS, RISK_PRIORITIES } from "../risk";
import type { ApiOperation } from "./operation";

export const scopeQuery = z.object({ tests: z.stringbool().default(false).describe("Count tests and examples too") });
export const pageQuery = z.object({ page: pageNumber });

export const riskQuery = z.object({
  ...scopeQuery.shape,
  ...pageQuery.shape,
  view: z.enum(HEATMAP_VIEWS).default("algorithm"),
  family: z.string().nullable().default(null),
  priority: z.enum(RISK_PRIORITIES).optional(),
  tile: z
    .string()
    .regex(/^[1-5]x[1-5]$/, "“tile” in the address accepts a likelihood and an impact from 1 to 5, such as 4x5.")
    .transform((text) => ({ likelihood: Number(text[0]), impact: Number(text[2]) }))
    .nullable()
    .default(null),
});

function wholeNumber(min: number, max: number, what: string) {
  const error = `${what} must be a whole number from ${min} to ${max}.`;
  return z.string().trim().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));
}

export const reportForm = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("analyse") }),
  z.object({
    intent: z.literal("settings"),
    domain: z.enum(BUSINESS_DOMAINS).optional(),
    classification: z
      .enum([...CLASSIFICATIONS, "detected"])
      .transform((choice) => (choice === "detected" ? null : choice))
      .optional(),
    policyId: z.enum(POLICY_IDS).optional(),
    secrecyYears: wholeNumber(SECRECY_YEARS.min, SECRECY_YEARS.max, "The secrecy lifetime").optional(),
    quantumYear: wholeNumber(QUANTUM_YEARS.min, QUANTUM_YEARS.max, "The year").optional(),
  }),
]);

const scenario = z.object({ breach_probability_pct: z.number(), loss_usd: z.number() });

const analysis = z.object({
  meta: z.object({
    analysis_type: z.enum(["financial", "informational"]),
    gating_reasons: z.array(z.string()),
    source: z.enum(["model", "rules"]),
    model: z.object({ provider: z.enum(MODEL_PROVIDERS), model: z.string(), host: z.string() }).nullable(),
    generated_at: z.string(),
    basis: z.object({
      vulnerable: z.number(),
      postQuantum: z.number(),
      total: z.number(),
      domain: z.enum(BUSINESS_DOMAINS),
      classification: z.enum(CLASSIFICATIONS),
    }),
  }),
  assumptions: z.object({
    business_domain: z.string(),
    records_at_risk: z.number(),
    pqc_gap: z.array(z.string()),
    time_horizon_years: z.number(),
    discount_rate_pct: z.number(),
    breach_probability_annual_pct: z.number(),
    exposure: z.number(),
    fine_multiplier: z.number().nullable(),
    annuity_factor: z.number(),
  }),
  estimates: z.object({
    regulatory_fines_usd: z.number(),
    operational_costs_usd: z.number(),
    business_impact_usd: z.number(),
    total_usd: z.number(),
    expected_annual_loss_usd: z.number(),
    expected_loss_over_horizon_usd: z.number(),
  }),
  scenarios: z.object({ optimistic: scenario, base_case: scenario, severe: scenario }),
  migration: z.object({
    migration_cost_usd: z.number(),
    pqc_controls: z.array(z.string()),
    net_benefit_over_horizon_usd: z.number(),
    break_even_months: z.number(),
  }),
  drivers: z.array(z.object({ factor: z.string(), rationale: z.string(), weight: z.number() })),
  recommended_actions: z.array(z.object({ action: z.string(), roi_rationale: z.string() })),
});

export const planningOperations: ApiOperation[] = [
  {
    method: "GET",
    path: "/api/cadi/scan/{id}/report",
    summary: "The migration report, as Markdown",
    query: scopeQuery,
    produces: ["text/markdown"],
  },
  {
    method: "GET",
    path: "/api/cadi/scan/{id}/llm-analysis",
    summary: "The stored financial analysis, or null before one is generated",
    response: analysis.nullable(),
  },
  {
    method: "POST",
    path: "/api/cadi/scan/{id}/llm-analyze",
    summary: "Generate and store the financial analysis, with the configured model or else by rules",
    query: scopeQuery,
    response: analysis,
  },
];
