import { arg, type Library, type Rule, type Rules } from "../schema";

const OPERATIONS = {
  keygen: "{keygen,key_derive,generate_keypair}",
  encapsulate: "{encaps,encrypt}",
  decapsulate: "{decaps,decrypt}",
  sign: "sign",
  verify: "verify",
} as const;

/** Each parameter set is a module or an object that spells its name. */
function schemes(owners: string): Rules {
  return Object.fromEntries(
    Object.entries(OPERATIONS).map(([operation, names]): [string, Rule] => [
      `${owners}.${names}`,
      { algorithm: arg("$owner"), operation: operation as keyof typeof OPERATIONS },
    ]),
  );
}

export const postQuantum: Library = {
  id: "post-quantum",
  name: ["pqcrypto", "kyber-py", "dilithium-py"],
  modules: {
    pqcrypto: schemes("{kem,sign}.*"),
    kyber_py: schemes("{ml_kem.ML_KEM_,kyber.Kyber}{512,768,1024}"),
    dilithium_py: schemes("{ml_dsa.ML_DSA_{44,65,87},dilithium.Dilithium{2,3,5}}"),
  },
};
