import { SIGN, VERIFY } from "../idioms";
import type { Library, Rule } from "../schema";
import { hmacWith, HTTP_DIGEST, RS256 } from "../services";
import { CERTIFICATE_LOAD } from "../shapes";

const SIGNED: Rule = hmacWith("sha256", "sign");
const BY_KEY: Rule = { algorithm: "unknown", ...SIGN };

export const services: Library = {
  id: "services",
  name: ["Presigned URLs", "push notifications", "service accounts", "HTTP authentication", "ActivityPub"],
  modules: {
    // A client is often held in a field, by a file that does not name its crate.
    "": {
      "*#presigned": { ...SIGNED, arity: 1, needs: ["PresigningConfig", "aws_sdk_s3"] },
      "*#presign_{get,put,post,delete}": SIGNED,
      "*#presign_{read,write,stat}": { ...BY_KEY, note: "The storage service chooses the scheme" },
      "*#finish_passkey_{registration,authentication}": { algorithm: "unknown", ...VERIFY, arity: 2 },
    },
    "aws_sigv4.http_request": { sign: { ...BY_KEY, note: "HMAC-SHA-256, or ECDSA for Signature Version 4a" } },
    "a2{,.client}": {
      "Client.token": { algorithm: "ecdsa", curve: "P-256", components: ["sha256"], ...SIGN },
      "Client.certificate{,_parts}": CERTIFICATE_LOAD,
    },
    "yup_oauth2{,.authenticator}": { "ServiceAccountAuthenticator.{builder,with_client}": { ...RS256, ...SIGN } },
    digest_auth: {
      "AuthContext.new": HTTP_DIGEST,
    },
    activitypub_federation: {
      "http_signatures.generate_actor_keypair": { algorithm: "rsa", operation: "keygen" },
    },
  },
};
