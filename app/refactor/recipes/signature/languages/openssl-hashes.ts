import { Unsupported } from "~/refactor/keys/code-patch";
import { as, from, key, type Row, type Use } from "~/refactor/keys/site";
import { beside, hashOf, homeOf, relativeTo, type SignatureSite } from "../dialect";
import hashSigner from "../sources/hash_signer.h?raw";
import { dropSetting } from "./openssl-helpers";

function start(use: Use): SignatureSite {
  return {
    follows: [as("operation", use.argument(0))],
    rewrite(migration) {
      const { patch, target, isHybrid } = migration;
      if (isHybrid)
        throw new Unsupported(
          use.node,
          `is handled by ${use.name}, which a hybrid key cannot be. Choose ML-DSA without hybrid mode`,
        );
      const header = beside(homeOf(migration), "hash_signer.h");
      patch.addFile(header, hashSigner.replaceAll("ML-DSA-65", target.name));
      patch.imports.push({ file: use.value.file, module: `"${relativeTo(use.value.file, header)}"` });
      patch.replace(use.node.firstNamedChild ?? undefined, use.name.replace("EVP_PKEY", "hash"));
    },
  };
}

/** The call itself stays: the new algorithm takes the hash as its message. */
const operation = (use: Use): SignatureSite => ({
  does: use.name === "EVP_PKEY_sign" ? "produce" : "consume",
  digest: "only",
  isClassical: true,
  scheme: hashOf(use.reference.scope.callable?.result.node.text ?? ""),
  follows: [as("operation", use.argument(0)), from("output", use.argument(1)), from("output-length", use.argument(2))],
});

const context = (use: Use): SignatureSite => ({
  follows: [as("operation", use.value), key(use.argument(use.name === "EVP_PKEY_CTX_new" ? 0 : 1))],
});

/** `EVP_PKEY_sign` and `EVP_PKEY_verify`, which take a hash. */
export const HASH_CALLS: Row<SignatureSite>[] = [
  [/^EVP_PKEY_(sign|verify)_init$/, start],
  [/^EVP_PKEY_(sign|verify)$/, operation],
];

export const HASH_MEMBERS: Row<SignatureSite>[] = [
  [/^(key>|operation<)EVP_PKEY_CTX_new(_from_pkey)?$/, context],
  [/^operation>EVP_PKEY_CTX_free$/, () => ({})],
  [
    /^operation>EVP_PKEY_CTX_set_(rsa_(padding|pss_saltlen|mgf1_md)|signature_md)$/,
    (use) => ({
      problem: /NO_PADDING|OAEP/.test(use.text(1)) ? "is used with a padding that is not for signatures" : undefined,
      rewrite: (migration) => dropSetting(migration, use.node),
    }),
  ],
];
