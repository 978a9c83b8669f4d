import fs from "node:fs";
import path from "node:path";
import { Spec, Validation } from "@cyclonedx/cyclonedx-library";
import { expect, test } from "vitest";
import type { CloudResult } from "~/contracts/cloud";
import { moto } from "../cypress/stages/moto";
import { signIn } from "./support/api-client";
import {
  ACCESS_TOKEN,
  CLIENT_SECRET,
  errorReply,
  PRIVATE_KEY,
  startCloudServer,
  SUBSCRIPTION,
} from "./support/cloud-server";
import { requireProgram } from "./support/programs";
import { startServer } from "./support/server";

const CLOUD = "/api/telemetry/cloud";

test("from samples to three connected clouds: scan, store, filter, export and disconnect", async (context) => {
  requireProgram(context, "moto_server", "moto");
  const [server, shapes] = await Promise.all([startServer({ CYBERSEQ_LOG_LEVEL: "debug" }), startCloudServer()]);
  context.onTestFinished(() => (shapes.stop(), server.stop()));
  const aws = await moto.start();
  context.onTestFinished(() => aws.stop());
  const client = await signIn(server);
  const replies: unknown[] = [];
  async function call(method: string, route: string, body?: object) {
    const reply = (await client.call(method, route, body)).body;
    replies.push(reply);
    return reply;
  }
  const scan = (provider: string) => call("POST", `${CLOUD}/scan`, { provider });
  const connect = (body: object) => call("POST", `${CLOUD}/connect`, { endpoint: shapes.url, ...body });

  expect(await scan("multi")).toMatchObject({
    mock: true,
    totals: { count: 13, pqcReady: 5, belowPqc: 7, unknown: 1 },
  });
  expect((await scan("gcp")).totals.count).toBe(3);
  expect((await scan("ibm")).code).toBe("INVALID_INPUT");
  expect((await call("GET", "/api/_diag")).mock.cloud).toBe(true);
  expect((await call("GET", `${CLOUD}/assets`)).items).toEqual([]);
  expect((await call("GET", `${CLOUD}/export`)).code).toBe("NO_CLOUD_RESULTS");

  const azure = { provider: "azure", subscriptionId: SUBSCRIPTION, tenantId: SUBSCRIPTION, clientId: "client" };
  expect((await connect({ ...azure, useInstanceIdentity: true })).code).toBe("INSTANCE_IDENTITY_OFF");
  expect((await connect({ ...azure, clientSecret: "a-wrong-secret" })).code).toBe("CLOUD_CREDENTIALS_REFUSED");
  expect((await connect({ provider: "gcp", serviceAccountKey: PRIVATE_KEY })).code).toBe("INVALID_CREDENTIALS");

  const { id } = await connect({ provider: "aws", regions: ["us-east-1", "eu-west-1"], ...aws.values });
  expect((await call("GET", "/api/_diag")).mock.cloud).toBe(false);
  expect((await scan("azure")).code).toBe("CLOUD_NOT_CONNECTED");
  const first: CloudResult = await scan("aws");
  expect(first).toMatchObject({ mock: false, errors: [] });
  expect(
    Object.fromEntries(first.items.map(({ name, algorithm, posture }) => [name, `${algorithm}: ${posture}`])),
  ).toEqual({
    "alias/data": "AES-256-GCM: pqc-ready",
    "alias/invoices": "RSA-2048: classical-strong",
    "shop.example.com": "RSA-2048: classical-strong",
    "shop:443": "TLS 1.2: pqc-ready",
    "shop:8443": "TLS 1.0: classical-weak",
    "cdn.example.com": "TLS 1.0: classical-weak",
  });
  const { findings } = await call("GET", `/api/cadi/scan/${first.scans[0]!.id}/cbom`);
  expect(findings.map(({ file }: { file: string }) => file).sort()).toEqual(first.items.map((item) => item.id).sort());

  // As Notepad saves it.
  const keyFile = JSON.stringify(
    { client_email: "scan@example.com", private_key: PRIVATE_KEY, project_id: "parcels" },
    null,
    2,
  );
  expect(
    (await connect({ provider: "gcp", serviceAccountKey: `\uFEFF${keyFile.replaceAll("\n", "\r\n")}` })).account,
  ).toBe("parcels");
  await connect({ ...azure, clientSecret: ` ${CLIENT_SECRET}\n` });
  const whole: CloudResult = await scan("azure");
  shapes.intercept = (route) => (route.endsWith("storageAccounts") ? errorReply(403) : undefined);
  const all: CloudResult = await scan("multi");
  expect(all).toMatchObject({ totals: { count: 6 + 9 + 8 }, errors: [{ provider: "azure", scope: "Storage" }] });
  const { coverage } = await call("GET", `/api/cadi/scan/${all.scans[1]!.id}/cbom`);
  expect(coverage.failed).toMatchObject([{ examples: [expect.stringContaining("Storage")] }]);
  const { repoId } = await call("GET", `/api/cadi/scan/${whole.scans[0]!.id}`);
  expect(await call("GET", `/api/projects/${repoId}/diff?show=unchecked`)).toMatchObject({
    counts: { new: 0, fixed: 0, unchanged: 9, unchecked: whole.totals.count - 9 },
    rows: expect.arrayContaining([expect.objectContaining({ pattern: "azure.storage" })]),
  });

  // A failure gives no samples, hides no other provider and replaces no stored result.
  shapes.intercept = (route) => (route.endsWith("/token") ? undefined : errorReply(401));
  expect((await scan("gcp")).code).toBe("CLOUD_SCAN_FAILED");
  const partial: CloudResult = await scan("multi");
  expect([partial.totals.count, ...new Set(partial.errors.map(({ provider }) => provider))]).toEqual([
    6,
    "azure",
    "gcp",
  ]);
  expect((await call("GET", `${CLOUD}/assets`)).totals).toEqual(all.totals);
  expect((await call("GET", `${CLOUD}/assets?provider=aws&posture=classical-weak&q=SHOP`)).items).toMatchObject([
    { name: "shop:8443" },
  ]);
  const page = await (await client.request("/modules/cloud-telemetry?sample=1")).text();
  expect(page).toContain("failed, and stored nothing");
  expect(page).toContain("Its assets on this page are from the earlier scan of");
  expect(page).not.toContain("alias/parcel-data");
  const explorer = await (await client.request(`/modules/cadi?scan=${all.scans[1]!.id}`)).text();
  expect(explorer).toContain("1 service could not be read");
  expect(explorer).toContain("Read 9 assets.");
  expect(explorer).toContain("/test/defaulted</bdi>");

  const exported = JSON.stringify(await call("GET", `${CLOUD}/export`));
  expect(await new Validation.JsonStrictValidator(Spec.Version.v1dot6).validate(exported)).toBeNull();
  for (const item of all.items) expect(exported).toContain(item.id);
  expect(JSON.stringify(await call("GET", `${CLOUD}/export?provider=gcp`))).not.toContain("arn:aws");
  expect(await (await client.request("/inventory?source=cloud")).text()).toContain("ML-DSA-65");
  const report = await client.request(`/modules/cadi/migration-planning/${all.scans[0]!.id}`);
  const reportPage = await report.text();
  expect(reportPage).toMatch(/The scan read \d+ assets?\./);
  expect(reportPage).toContain("purpose and asset.");
  expect(reportPage).not.toContain(":1</a>");

  await call("DELETE", `${CLOUD}/connections/${id}`);
  expect((await call("DELETE", `${CLOUD}/connections/${id}`)).code).toBe("CONNECTION_NOT_FOUND");
  expect((await call("GET", `${CLOUD}/connections`)).items).toHaveLength(2);

  const databaseFiles = fs.readdirSync(server.dataDir).filter((name) => name.startsWith("cyberseq.db"));
  expect(databaseFiles).not.toEqual([]);
  const stored = databaseFiles.map((name) => fs.readFileSync(path.join(server.dataDir, name), "latin1"));
  const everything = [JSON.stringify(replies), page, server.output(), ...stored].join();
  for (const secret of [
    aws.values!.secretAccessKey!,
    CLIENT_SECRET,
    "a-wrong-secret",
    ACCESS_TOKEN,
    PRIVATE_KEY.split("\n")[2]!,
  ]) {
    expect(everything.includes(secret), secret).toBe(false);
  }
});
