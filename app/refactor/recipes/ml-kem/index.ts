import type { Recipe } from "~/refactor/recipe";
import { orTwoKeys } from "../two-keys/plan";
import { DIALECTS } from "./languages";
import { planMlKem } from "./plan";

const ALGORITHMS = ["rsa", "ec", "ecdh", "x25519"];

export const mlKemRecipe: Recipe = {
  id: "ml-kem",
  title: "RSA encryption and ephemeral ECDH to ML-KEM",
  target: "kex",
  support: DIALECTS.flatMap(({ support }) => support),
  handles: ({ kind, algorithm = "", purpose, range }) =>
    (kind === "algorithm" || (kind === "key" && range !== undefined)) &&
    (purpose === "key-establishment" ? [...ALGORITHMS, "unknown"] : purpose === "unknown" ? ALGORITHMS : []).includes(
      algorithm,
    ),
  rewrite: orTwoKeys(planMlKem),
};
