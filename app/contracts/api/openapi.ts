import { z } from "zod";
import { PRODUCT_NAME, PRODUCT_VERSION } from "~/contracts/product";
import type { ApiOperation } from "./operation";

export const errorBodySchema = z.object({
  error: z.string(),
  message: z.string(),
  reason: z.string(),
  code: z.string(),
  parameter: z.string().optional().describe("The query parameter that is wrong, if one is"),
});

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    // Later releases add fields, so a client must not reject the ones that it does not know.
    override: ({ jsonSchema: node }) => {
      if (node.additionalProperties === false) delete node.additionalProperties;
    },
  });
  return rest;
}

function parametersOf({ path, query }: ApiOperation): object[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const { properties = {}, required = [] } = query ? jsonSchema(query, "input") : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function describe(operation: ApiOperation): object {
  const { summary, body, response, produces = [], isPublic } = operation;
  const content = {
    ...Object.fromEntries(produces.map((mediaType) => [mediaType, {}])),
    ...(response && { "application/json": { schema: jsonSchema(response, "output") } }),
  };
  return {
    summary,
    parameters: parametersOf(operation),
    ...(isPublic && { security: [] }),
    ...(body && { requestBody: { content: { "application/json": { schema: jsonSchema(body, "input") } } } }),
    responses: {
      "2XX": { description: "Success", content },
      default: {
        description: "Failure",
        content: { "application/json": { schema: { $ref: "#/components/schemas/Error" } } },
      },
    },
  };
}

export function openApiDocument(operations: ApiOperation[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    (paths[operation.path] ??= {})[operation.method.toLowerCase()] = describe(operation);
  }
  return {
    openapi: "3.1.0",
    info: { title: `${PRODUCT_NAME} API`, version: PRODUCT_VERSION },
    security: [{ token: [] }, { session: [] }],
    paths,
    components: {
      schemas: { Error: jsonSchema(errorBodySchema, "output") },
      securitySchemes: {
        token: { type: "http", scheme: "bearer" },
        session: { type: "apiKey", in: "cookie", name: "cyberseq_session" },
      },
    },
  };
}
