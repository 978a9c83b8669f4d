import type { Dialect } from "../dialect";
import { go } from "./go";
import { java } from "./java";
import { node } from "./node";
import { openssl } from "./openssl";
import { opensslLowLevel } from "./openssl-low-level";
import { python } from "./python";
import { webCrypto } from "./web-crypto";

/** A ciphertext that is cut at its old size anywhere is lost, so every trace must reach its end. */
export const DIALECTS: readonly Dialect[] = [python, node, webCrypto, java, go, openssl, opensslLowLevel].map(
  (dialect) => ({
    ...dialect,
    needsAllBytes: true,
  }),
);
