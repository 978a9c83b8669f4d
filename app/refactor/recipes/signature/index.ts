import type { Recipe } from "~/refactor/recipe";
import { orTwoKeys } from "../two-keys/plan";
import { DIALECTS } from "./languages";
import { planSignature } from "./plan";

const ALGORITHMS = ["rsa", "dsa", "ec", "ecdsa", "ed25519", "ed448"];

export const signatureRecipe: Recipe = {
  id: "signature",
  title: "Signatures to ML-DSA or SLH-DSA",
  target: "signature",
  support: [...new Set(DIALECTS.flatMap(({ support }) => support))],
  handles: ({ kind, algorithm = "", purpose, range }) =>
    (kind === "algorithm" || (kind === "key" && range !== undefined)) &&
    (ALGORITHMS.includes(algorithm)
      ? purpose === "signature" || purpose === "unknown"
      : algorithm === "unknown" && purpose === "signature"),
  rewrite: orTwoKeys(planSignature),
};
