import type { Crypto } from "~/contracts/finding";
import { algorithmById, categoryOf, type Category } from "../algorithms";
import { decodeAlgorithm } from "./algorithm";
import { MODP_BITS } from "./ssh";

/** IANA's IKEv2 key exchange methods, beyond the MODP groups. */
const GROUPS: Record<string, string> = {
  19: "ecdh-p256",
  20: "ecdh-p384",
  21: "ecdh-p521",
  25: "ecdh-p192",
  26: "ecdh-p224",
  27: "ecdh-bp224",
  28: "ecdh-bp256",
  29: "ecdh-bp384",
  30: "ecdh-bp512",
  31: "x25519",
  32: "x448",
  35: "mlkem512",
  36: "mlkem768",
  37: "mlkem1024",
};

function generalName(keyword: string): string {
  const group = /^(?:dh|group|dhgroup)?(\d{1,2})$/.exec(keyword)?.[1];
  if (group) return GROUPS[group] ?? (MODP_BITS[group] ? `dh-${MODP_BITS[group]}` : "");
  return (
    keyword
      .replace(/(?<=poly1305)compat$/, "")
      .replace(/^modp(none|null)$/, "")
      .replace(/^gost(256|512)$/, "gost3410")
      // strongSwan's betas named Kyber's sets by their security levels.
      .replace(/^kyber([135])$/, (_all, level: string) => `kyber${384 + 128 * Number(level)}`)
      .replace(/^(modp\d+)s\d+$/, "$1")
      .replace(/^ecp(\d+)bp$/, "ecdh-bp$1")
      .replace(/^ecp_?(\d+)$/, "ecdh-p$1")
      // Libreswan marks the tag's length with a letter and puts the key's size last.
      .replace(/^aes_(gcm|ccm|ctr|cbc)(?:_[abc])?_?(128|192|256)$/, "aes$2$1")
      .replace(/(gcm|ccm)(_[abc]|_?\d+)$/, "$1")
      .replace(/^(hmac_)?sha2$/, "sha256")
      .replace(
        /^(?:prf)?(md5|sha\d*(?:_\d{3})?)(?:_96|_128|_160)?$/,
        (_all, hash: string) => `hmac-${hash.replace("sha1_160", "sha1").replace("md5_128", "md5")}`,
      )
      .replace(/^prf/, "")
  );
}

/** A transform. `round` is 0, or the number of an additional key exchange (RFC 9370). */
interface Transform {
  round: string;
  keyword: string;
  crypto?: Crypto;
}

/** strongSwan marks each additional method (`ke1_mlkem768`), and Libreswan each list of them (`;addke1=a+b`). */
function transformsOf(proposal: string): Transform[] {
  return proposal.split(/[-;]/).flatMap((group, position) => {
    const [, round = "0", names = ""] = /^(?:(?:add)?ke(\d)[_=]|(?:kem?|prf)=)?(.*)$/s.exec(group) ?? [];
    return names.split("+").map((keyword): Transform => {
      // After an AEAD cipher, "null" says only that no separate MAC is needed.
      if (keyword === "null") return { round, keyword, ...(position === 0 && { crypto: { algorithm: "null" } }) };
      return { round, keyword, crypto: decodeAlgorithm(generalName(keyword))[0] };
    });
  });
}

const isIn = (category: Category, { crypto }: Transform): boolean => categoryOf(crypto?.algorithm) === category;

function decodeProposal(proposal: string): Crypto[] {
  const transforms = transformsOf(proposal);
  const parts = transforms.flatMap(({ crypto }) => crypto ?? []);
  for (const part of parts) if (algorithmById(part.algorithm)?.primitive === "block-cipher") part.mode ??= "cbc";
  // Methods of one round are alternatives, so only a round with no other choice protects the rest.
  const classical = transforms.filter((transform) => isIn("public-key", transform));
  const avoidable = [...classical, ...transforms.filter(({ keyword }) => /^(modp)?none$/.test(keyword))];
  const required = transforms.filter(
    (transform) => isIn("post-quantum", transform) && avoidable.every(({ round }) => round !== transform.round),
  );
  if (required.length === 0 || classical.length === 0) return parts;
  const components = [...new Set(classical.flatMap(({ crypto }) => crypto?.algorithm ?? []))];
  for (const { crypto } of required) if (crypto) crypto.components = components;
  return parts.filter((part) => !classical.some(({ crypto }) => crypto === part));
}

/** strongSwan and Libreswan proposals, such as `aes256gcm16-prfsha384-x25519-ke1_mlkem768`: one value for each transform. */
export function decodeIke(text: string): Crypto[] {
  return text
    .toLowerCase()
    .split(/[\s,!"]+/)
    .filter(Boolean)
    .flatMap(decodeProposal);
}
