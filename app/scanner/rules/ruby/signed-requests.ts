import { hmacOver, oauth1 } from "../client-options";
import { SIGN, VERIFY } from "../idioms";
import { keyLoad } from "../shapes";
import type { Library, Rule } from "../schema";
import { s3EncryptionBy } from "../services";

const SHA256 = hmacOver("sha256");
const RSA_SHA256: Rule = { algorithm: "rsa", components: ["sha256"] };

export const signedRequests: Library = {
  id: "ruby-signed-requests",
  name: ["AWS SDK", "Google Auth", "Stripe", "Twilio", "OAuth", "SimpleOAuth", "Rack"],
  modules: {
    "": {
      "*#presigned_{url,post,request}": SHA256,
      "*#{put,put_object,copy_object,upload_file}": s3EncryptionBy(
        "server_side_encryption|0.server_side_encryption",
        "server_side_encryption",
      ),
    },
    Aws: {
      "{Sigv4.Signer.new,RDS.AuthTokenGenerator.new,S3.PresignedPost.new}": SHA256,
      "CloudFront.{Url,Cookie}Signer.new": { algorithm: "unknown", ...SIGN },
    },
    "Google.Auth": {
      "ServiceAccountCredentials.make_creds": keyLoad("rsa"),
      "IDTokens.verify_oidc": { ...RSA_SHA256, ...VERIFY },
      "IDTokens.verify_iap": { algorithm: "unknown", ...VERIFY },
    },
    Stripe: { "Webhook.{construct_event,Signature.verify_header}": SHA256 },
    Twilio: { "Security.RequestValidator.new": hmacOver("sha1") },
    OAuth: { "Consumer.new": oauth1("signature_method|2.signature_method") },
    SimpleOAuth: { "Header.new": oauth1("signature_method|3.signature_method") },
    // Rack 2 signs the cookie with HMAC-SHA-1, and rack-session 2 encrypts it.
    Rack: { "Session.Cookie": { algorithm: "unknown", reference: true } },
  },
};
