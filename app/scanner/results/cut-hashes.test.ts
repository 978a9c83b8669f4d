import { expect, test } from "vitest";
import { tempFolder } from "~tests/support/folders";
import { scan } from "../scan";

test.each([
  ["a.py", "import hashlib\nhashlib.sha256(name.encode()).hexdigest()[:12]", "48"],
  ["a.py", "import hashlib\nhashlib.sha512(name).hexdigest()[:64]", undefined],
  ["a.py", "import hashlib\nhashlib.sha256(name[:8]).hexdigest()", undefined],
  ["a.js", 'require("crypto").createHash("sha256").update(text(a)).digest("hex").slice(0, 8);', "32"],
  ["a.rb", 'require "digest"\nDigest::SHA256.hexdigest(name)[0, 16]', "64"],
  ["a.php", "<?php substr(hash('sha256', $name), 0, 10);", "40"],
  ["a.py", 'import hashlib\nhashlib.pbkdf2_hmac("sha256", word, salt, 600000, 16)', "128"],
  ["a.py", 'import hashlib\nhashlib.pbkdf2_hmac("sha256", word, salt, 600000, 32)', undefined],
])("a short output has a note with its bits: %s %j", async (file, source, bits) => {
  const { findings } = await scan({ root: tempFolder({ [file]: source }) });
  expect(findings.map(({ note }) => note && /(\d+) bits/.exec(note)?.[1])).toEqual([bits]);
});
