import type { Dialect } from "../dialect";
import { dotnet } from "./dotnet";
import { go } from "./go";
import { java } from "./java";
import { node } from "./node";
import { openssl } from "./openssl";
import { opensslLowLevel } from "./openssl-low-level";
import { python } from "./python";
import { pythonLibraries } from "./python-libraries";
import { rust } from "./rust";
import { tink } from "./tink";
import { webCrypto } from "./web-crypto";
import { wolfssl } from "./wolfssl";

export const DIALECTS: readonly Dialect[] = [
  python,
  pythonLibraries,
  node,
  webCrypto,
  java,
  dotnet,
  go,
  openssl,
  opensslLowLevel,
  rust,
  tink,
  wolfssl,
];
