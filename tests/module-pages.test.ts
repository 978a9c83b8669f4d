import { afterAll, beforeAll, expect, test } from "vitest";
import { signIn as signInAtPage } from "../cypress/journeys/steps";
import { type ApiClient, signIn } from "./support/api-client";
import { drive, launchChromium } from "./support/browser";
import { requireProgram } from "./support/programs";
import { startServer, type TestServer } from "./support/server";

const PAGES = {
  "wolfssl-openssl-library": ["ML-KEM from 3.5.0", "wolfSSL 5.9", "Not run"],
  "aws-google-library": ["AWS-LC", "Tink for Go"],
  "cyberseq-library": ["JDK", "Run in CI"],
  "quantum-brilliance": ["No device is integrated"],
  "ml-kem-key": ["1,184", "Uses of ML-KEM will be displayed here"],
  gitlab: ["GitLab security configuration and monitoring will be displayed here"],
  bitbucket: ["Atlassian email"],
};

let server: TestServer;
let client: ApiClient;
beforeAll(async () => {
  server = await startServer();
  client = await signIn(server);
});
afterAll(() => server.stop());

test("each module page has its content, and ML-KEM really runs", async () => {
  for (const [name, texts] of Object.entries(PAGES)) {
    const page = await (await client.request(`/modules/${name}`)).text();
    for (const text of ["Back to Dashboard", ...texts]) expect(page.includes(text), `${name}: ${text}`).toBe(true);
  }
  expect((await client.request("/modules/ai-enabled-refactoring")).headers.get("location")).toBe(
    "/modules/cadi/refactor",
  );

  const trial = async () =>
    (await client.submit("/modules/ml-kem-key?_data=routes/modules.ml-kem-key", { parameterSet: "1024" })).json();
  const [first, second] = [await trial(), await trial()];
  expect(first).toMatchObject({
    secretsMatch: true,
    tamperedSecretDiffers: true,
    steps: [{ bytes: 1568 }, { bytes: 1568 }, { bytes: 32 }],
  });
  expect(first.steps[0].start).not.toBe(second.steps[0].start);
});

test.each([
  ["/modules/cadi", "severity"],
  ["/inventory", "keySize"],
  ["/projects/1", "show"],
  ["/modules/cadi/refactor", "hybrid"],
  ["/modules/cadi/migration-planning", "page"],
  ["/modules/cadi/migration-planning/1", "tile"],
  ["/modules/cadi/migration-planning/1/risks", "priority"],
  ["/modules/cloud-telemetry", "posture"],
  ["/modules/aws", "service"],
  ["/modules/devsecops", "connection"],
  ["/modules/ml-kem-key", "status"],
  ["/modules/quantum-brilliance", "expiresBefore"],
  ["/settings/audit", "page"],
])("%s explains a wrong %s, and offers the page without it", async (path, filter) => {
  const response = await client.request(`${path}?q=kept&${filter}=nonsense`);
  const [shown] = (await response.text()).split("</main>");
  expect(response.status).toBe(400);
  expect(shown).toContain(`“${filter}” in the address accepts `);
  expect(shown).toContain(`href="${path}?q=kept"`);
});

test("on a phone, the current tab is in view even before scripts run", async (context) => {
  const browser = await launchChromium(requireProgram(context, "chromium"));
  context.onTestFinished(() => browser.close());
  const viewport = { width: 360, height: 640 };
  const page = await browser.newPage({ baseURL: server.url, viewport, javaScriptEnabled: false });
  await drive(page, "scripts off", (app) => {
    signInAtPage(app);
    app.visit("/settings/audit");
  });
  const tabs = await page.locator("nav [aria-current=page]").all();
  expect(tabs).toHaveLength(2);
  for (const tab of tabs) {
    const { x, width } = (await tab.boundingBox())!;
    expect(x).toBeGreaterThanOrEqual(0);
    expect(x + width).toBeLessThanOrEqual(viewport.width);
  }
});
