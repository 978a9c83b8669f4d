import { JOSE_CONSTANT } from "./shared";
import { SIGN, VERIFY } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { hmacWith, RS256, S3_ENCRYPTION, WEB_PUSH } from "../services";
import { KEY_LOAD, keyLoad, RANDOM } from "../shapes";

const SIGNED: Rule = hmacWith("sha256", "sign");
const OAUTH_HMAC: Rule = hmacWith("sha1", "sign");
const SHA1_WITH_RSA: Rule = { algorithm: "rsa", components: ["sha1"], ...SIGN };
const P256_KEY: Rule = { ...keyLoad("ec"), curve: "P-256" };
const alipay = (position: number, use: Rule): Rule => ({
  algorithm: arg(position, { map: { RSA: "SHA1withRSA", RSA2: "SHA256withRSA" }, default: "RSA", otherwise: "rsa" }),
  ...use,
});

export const signedRequests: Library = {
  id: "signed-requests",
  name: ["OAuth 1.0", "presigned URLs", "webhooks", "identity providers", "push notifications"],
  modules: {
    "com.github.scribejava.core": {
      // Each service's API class may choose another scheme than HMAC-SHA-1.
      "oauth.OAuth10aService#signRequest": {
        algorithm: "unknown",
        operation: "sign",
        note: "OAuth 1.0: HMAC-SHA-1 by default",
      },
      "services.HMACSha1SignatureService": OAUTH_HMAC,
      "services.RSASha1SignatureService": SHA1_WITH_RSA,
    },
    "{oauth.signpost.{basic.Default,commonshttp.CommonsHttp},se.akerfeldt.okhttp.signpost.OkHttp}OAuthConsumer": {
      "": { ...OAUTH_HMAC, unlessFileHas: "setMessageSigner" },
    },
    "oauth.signpost.signature": { HmacSha1MessageSigner: OAUTH_HMAC },
    "com.google.api.client": {
      "auth.oauth.OAuthHmacSigner": OAUTH_HMAC,
      "auth.oauth.OAuthHmacSha256Signer": SIGNED,
      "auth.oauth.OAuthRsaSigner": SHA1_WITH_RSA,
      "json.webtoken.JsonWebSignature.signUsingRsaSha256": { ...RS256, ...SIGN },
      "googleapis.auth.oauth2.GoogleIdTokenVerifier{,.Builder}": { ...RS256, ...VERIFY },
    },
    "com.google.auth.oauth2": {
      "ServiceAccountCredentials.from{Stream,Pkcs8}": keyLoad("rsa"),
      "TokenVerifier.newBuilder": { algorithm: "unknown", ...VERIFY },
    },
    "com.google.firebase.auth": { "*#verify{IdToken,SessionCookie}{,Async}": { ...RS256, ...VERIFY } },
    "com.yubico.webauthn": { "*#finishAssertion": { algorithm: "unknown", ...VERIFY } },

    "com.webauthn4j": {
      "WebAuthnManager#{verify{,{Registration,Authentication}ResponseJSON},validate}": {
        algorithm: "unknown",
        ...VERIFY,
      },
      "data.attestation.statement.COSEAlgorithmIdentifier.{{ES,RS,PS}{256,384,512},RS1,EdDSA}": JOSE_CONSTANT,
    },
    "software.amazon.awssdk.services.s3": {
      "*#presign{{Get,Put,Head,Delete}Object,UploadPart}": SIGNED,
      "model.ServerSideEncryption.{AES256,AWS_KMS,AWS_KMS_DSSE}": S3_ENCRYPTION,
      "LegacyMd5Plugin.create": { algorithm: "md5", operation: "digest" },
    },
    "com.github.davidmoten.aws.lw.client.internal": {
      "auth.AwsSignatureVersion4.computeSignatureForAuthorizationHeader": SIGNED,
      "util.Util.sha256": { algorithm: "sha256", operation: "digest" },
    },
    "com.amazonaws": {
      "services.s3.model.{ObjectMetadata.AES_256_SERVER_SIDE_ENCRYPTION,SSEAlgorithm.{AES256,KMS,DSSE}}": S3_ENCRYPTION,
      "services.s3.model.SSECustomerKey": { ...S3_ENCRYPTION, reference: false },
      "auth.AWS4Signer": SIGNED,
    },
    // The region and the client's settings choose between SHA-1 and SHA-256.
    "com.{amazonaws,aliyun.oss}": { "*#generatePresignedUrl": { algorithm: "hmac", operation: "sign" } },
    "com.aliyun.oss": { "*#calculatePostSignature": { algorithm: "hmac", operation: "sign" } },
    "com.qcloud.cos": { "*#generatePresignedUrl": hmacWith("sha1", "sign") },
    "io.minio": { "*#getPresigned{ObjectUrl,PostFormData}": SIGNED },
    "com.google.cloud.storage": { "*#signUrl": { ...RS256, ...SIGN } },
    "com.azure.storage": { "*#generate{,UserDelegation,Account}Sas": SIGNED },

    "com.stripe.net": { "Webhook.{constructEvent,Signature.verifyHeader}": hmacWith("sha256", "verify") },
    // Newer versions also accept SHA-256, where the request asks for it.
    "com.twilio.security": { RequestValidator: hmacWith("sha1", "verify") },
    "com.alipay.api.internal.util": {
      "AlipaySignature.rsa{,Cert}CheckV{1,2}": alipay(3, VERIFY),
    },

    "nl.martijndwars.webpush": { "Push{,Async}Service": WEB_PUSH, "Utils.load{Public,Private}Key": P256_KEY },
    "com.{eatthepath,turo}.pushy.apns.auth": {
      "ApnsSigningKey.loadFrom{Pkcs8File,InputStream}": { ...KEY_LOAD, algorithm: "ecdsa", curve: "P-256" },
    },
    "com.burgstaller.okhttp.digest": { DigestAuthenticator: { algorithm: "md5", operation: "digest" } },
    "net.openid.appauth": {
      "CodeVerifierUtil.generateRandomCodeVerifier": RANDOM,
      "CodeVerifierUtil.deriveCodeVerifierChallenge": { algorithm: "sha256", operation: "digest" },
    },
    "org.pac4j": { "{oidc.client.OidcClient,saml.client.SAML2Client}": { algorithm: "unknown", ...VERIFY } },
  },
};
