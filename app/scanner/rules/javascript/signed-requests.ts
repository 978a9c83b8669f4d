import { jose } from "../shapes";
import { hmacOver, oauth1 } from "../client-options";
import { SIGN, VERIFY } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { s3EncryptionBy } from "../services";

const SHA256 = hmacOver("sha256");
const RSA_SHA256: Rule = { algorithm: "rsa", components: ["sha256"], ...SIGN };

const S3_OPTION = s3EncryptionBy("0.ServerSideEncryption", "ServerSideEncryption");

export const signedRequests: Library = {
  id: "signed-requests",
  name: [
    "AWS SDK",
    "aws4",
    "MinIO",
    "Cloud Storage",
    "Azure Storage",
    "OAuth 1.0 packages",
    "Stripe",
    "Svix",
    "Slack",
    "LINE",
    "Razorpay",
    "OpenSearch",
    "Octokit",
    "Twilio",
    "SendGrid",
    "Discord",
    "mailauth",
  ],
  modules: {
    "@aws-sdk": {
      "{s3-request-presigner.{getSignedUrl,S3RequestPresigner},s3-presigned-post.createPresignedPost}": SHA256,
      "rds-signer.Signer": SHA256,
    },
    "{@smithy,@aws-sdk}/signature-v4": { SignatureV4: hmacOver(arg("0.sha256", { default: "sha256" })) },
    // Version 2 of the SDK signs these with version 2 or 4, by region and configuration.
    "aws-sdk": { "{S3#,*#s3.}{getSignedUrl,getSignedUrlPromise,createPresignedPost}": { algorithm: "hmac" } },
    "@aws-sdk/client-s3": { "{PutObject,CopyObject,CreateMultipartUpload}Command": S3_OPTION },
    "": { "*#{putObject,copyObject,createMultipartUpload,upload}": S3_OPTION },
    "ali-oss": { "*#signatureUrl": hmacOver("sha1"), "*#signatureUrlV4": SHA256 },
    "{aws4.{sign,RequestSigner},aws4fetch.{AwsClient,AwsV4Signer}}": { "": SHA256 },
    minio: { "*#presigned{Url,GetObject,PutObject,PostPolicy}": SHA256 },
    "@google-cloud/storage": { "*#{getSignedUrl,generateSignedPostPolicyV{2,4}}": RSA_SHA256 },
    "@azure/storage-blob": { "{generate{Blob,Account}SASQueryParameters,*#generateSasUrl}": SHA256 },
    oauth: { OAuth: oauth1("6"), OAuthEcho: oauth1("5") },
    // The caller's own function signs, and is the finding.
    "oauth-1.0a": { "": { part: true } },
    "oauth-sign": {
      sign: oauth1("0"),
      hmacsign: hmacOver("sha1"),
      hmacsign256: SHA256,
      rsasign: { ...RSA_SHA256, components: ["sha1"] },
    },
    "passport-{oauth1,twitter}": { "{,Strategy}": oauth1("0.signatureMethod") },
    stripe: { "*#constructEvent{,Async}": SHA256 },
    "@line/bot-sdk": { "{middleware,validateSignature}": SHA256 },
    "@slack/bolt": { "{verify,isValid}SlackRequest": SHA256 },
    "razorpay{,/dist/utils/razorpay-utils}": { "validate{WebhookSignature,PaymentVerification}": SHA256 },
    "@opensearch-project/opensearch/aws{,-v3}": { AwsSigv4Signer: SHA256 },
    "aws-cloudfront-sign": { "getSigned{Url,Cookies,RTMPUrl}": { ...RSA_SHA256, components: ["sha1"] } },
    "oauth-signature": { generate: hmacOver("sha1") },
    apns2: { ApnsClient: { algorithm: "ecdsa", curve: "P-256", components: ["sha256"], ...SIGN } },
    svix: { Webhook: SHA256 },
    // A public key in place of the secret selects Ed25519.
    standardwebhooks: { Webhook: { algorithm: "unknown", purpose: "signature" } },
    "@octokit": {
      "{webhooks.Webhooks,webhooks-methods.{sign,verify,verifyWithFallback}}": SHA256,
      "auth-app.createAppAuth": { ...RSA_SHA256, reference: true },
    },
    "discord-interactions": { "verifyKey{,Middleware}": { algorithm: "ed25519", operation: "verify" } },
    "mailauth{,/lib/dkim/{sign,verify}}": {
      "{dkimSign,DkimSignStream}": { algorithm: "unknown", ...SIGN },
      "{dkimVerify,authenticate}": { algorithm: "unknown", ...VERIFY },
    },
    twilio: {
      "jwt.AccessToken": {
        algorithm: "hmac",
        then: { toJwt: { parameters: jose(0) } },
        defaults: { components: ["sha256"] },
      },
      "validate{Request,RequestWithBody}": hmacOver(arg(4, { default: "sha1", strip: "^HMAC[-_]" })),
    },
    "@sendgrid/eventwebhook": {
      "EventWebhook#verifySignature": { algorithm: "ecdsa", components: ["sha256"], ...VERIFY },
    },
  },
};
