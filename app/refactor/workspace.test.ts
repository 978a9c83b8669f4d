import { expect, test } from "vitest";
import { DEFAULT_TARGETS } from "~/contracts/refactor";
import { tempFolder } from "~tests/support/folders";
import { withWorkspace } from "~tests/support/refactor";
import { assess } from "./assess";

test("a finding that needs too much source parsed is manual, and the next one is still judged", async () => {
  const root = tempFolder({
    "a.py": "import hashlib\ndef fingerprint(text):\n    return hashlib.md5(text).hexdigest()\n",
    "caller.py": `from a import fingerprint\nprint(fingerprint(b""))\n${"count = 1\n".repeat(200)}`,
    "z.py": "import hashlib\nseen = set()\ndef add(text):\n    seen.add(hashlib.sha1(text).hexdigest())\n",
  });
  const assessments = await withWorkspace(root, (workspace) => {
    workspace.maxParsedLength = 1000;
    return assess(workspace, DEFAULT_TARGETS);
  });
  expect(assessments).toMatchObject([
    { file: "a.py", outcome: "manual", reason: expect.stringContaining("without parsing over") },
    { file: "z.py", outcome: "safe" },
  ]);
});

test("Entity Framework's snapshots of the model are not searched for a name", async () => {
  const root = tempFolder({
    "Init.Designer.cs": 'class Init { void BuildTargetModel(ModelBuilder model) { model.Property("Etag"); } }',
    "Form.Designer.cs": "class Form { string Etag; }",
  });
  const files = await withWorkspace(root, (workspace) => workspace.filesMentioning("Etag", "csharp"));
  expect(files).toEqual(["Form.Designer.cs"]);
});
