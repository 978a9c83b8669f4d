import { SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad, RANDOM } from "../shapes";
import { hmacWith, RS256, S3_ENCRYPTION, WEB_PUSH } from "../services";

const SHA1_WITH_RSA: Rule = { algorithm: "rsa", components: ["sha1"], ...SIGN };
const SIGNED: Rule = hmacWith("sha256", "sign");
const CHECKED: Rule = hmacWith("sha256", "verify");
const OAUTH_SIGNERS = { HMACSigner: "HMAC-SHA1", HMAC256Signer: "HMAC-SHA256", RSASigner: "SHA1withRSA" };
const OAUTH_METHODS = { HMACSHA1: "HMAC-SHA1", RSASHA1: "SHA1withRSA", PLAINTEXT: null };

export const signedRequests: Library = {
  id: "signed-requests",
  name: ["OAuth", "presigned URLs", "webhooks", "HTTP signatures", "push notifications"],
  modules: {
    "github.com/dghubble/oauth1": {
      Config: { algorithm: arg("Signer", { default: "HMAC-SHA1", map: OAUTH_SIGNERS }), operation: "sign" },
      NewConfig: { ...hmacWith("sha1", "sign"), unlessFileHas: ".Signer =" },
      "{HMAC,HMAC256,RSA}Signer": { algorithm: arg("$name", { map: OAUTH_SIGNERS }), operation: "sign" },
    },
    "github.com/{gomodule/oauth1,garyburd/go-oauth}/oauth": {
      Client: { algorithm: arg("SignatureMethod", { default: "HMAC-SHA1", map: OAUTH_METHODS }), operation: "sign" },
    },
    "github.com/mrjones/oauth": {
      "New{,CustomHttpClient}Consumer": hmacWith("sha1", "sign"),
      NewCustomConsumer: { algorithm: "hmac", components: arg(2), operation: "sign" },
      NewRSAConsumer: SHA1_WITH_RSA,
      NewCustomRSAConsumer: { algorithm: "rsa", components: arg(2), ...SIGN },
    },
    "golang.org/x/oauth2": {
      GenerateVerifier: RANDOM,
      "S256Challenge{Option,FromVerifier}": { algorithm: "sha256", operation: "digest" },
      "{google.JWT{ConfigFromJSON,AccessTokenSource{FromJSON,WithScope}},jws.Encode}": { ...RS256, ...SIGN },
      "jws.Verify": { ...RS256, ...VERIFY },
    },
    "github.com/bradleyfalzon/ghinstallation": {
      "New{,KeyFromFile,AppsTransport{,KeyFromFile,FromPrivateKey}}": { ...RS256, ...SIGN },
    },

    // A client is often held in a field, by a file that does not import its package.
    "": {
      "*#Presign{Get,Put,Head,Delete,Post}Object": SIGNED,
      "*#PresignUploadPart": SIGNED,
      "*#Presigned{{Get,Put,Head}Object,PostPolicy}": SIGNED,
    },
    "github.com/aws/aws-sdk-go/service/s3": {
      "*#Presign{,Request}": SIGNED,
      "ServerSideEncryption{Aes256,AwsKms,AwsKmsDsse}": S3_ENCRYPTION,
    },
    "github.com/aws/aws-sdk-go-v2/service/s3/types": {
      "ServerSideEncryption{Aes256,AwsKms,AwsKmsDsse}": S3_ENCRYPTION,
    },
    "github.com/aws/aws-sdk-go{,-v2}/aws/signer": { NewSigner: SIGNED },
    "github.com/aws/aws-sdk-go{/service,-v2/feature}/cloudfront/sign": {
      "New{URL,Cookie}Signer": SHA1_WITH_RSA,
      "Load{PEMPrivKey{,File},EncryptedPEMPrivKey}": keyLoad("rsa"),
    },
    "github.com/aws/{aws-sdk-go/service/rds/rdsutils,aws-sdk-go-v2/feature/rds/auth}": { BuildAuthToken: SIGNED },
    "github.com/minio/minio-go/pkg": {
      "signer.{Sign,PreSign,PostPresignSignature}V4": SIGNED,
      "signer.{Sign,PreSign,PostPresignSignature}V2": hmacWith("sha1", "sign"),
      "credentials.NewStaticV2": hmacWith("sha1", "sign"),
      "encrypt.NewSSE{,C,KMS}": S3_ENCRYPTION,
    },
    "github.com/tencentyun/cos-go-sdk-v5": {
      "{*#GetPresignedURL{,2,3},AuthorizationTransport,AddAuthorizationHeader}": hmacWith("sha1", "sign"),
    },
    // The client's settings choose the hash.
    "github.com/aliyun/aliyun-oss-go-sdk/oss": { "*#SignURL": { algorithm: "hmac", operation: "sign" } },
    "github.com/huaweicloud/huaweicloud-sdk-go-obs/obs": {
      "*#Create{SignedUrl,BrowserBasedSignature}": { algorithm: "hmac", operation: "sign" },
    },
    "github.com/Azure/azure-sdk-for-go/sdk/storage": { "*#{SignWith{SharedKey,UserDelegation},GetSASURL}": SIGNED },
    "cloud.google.com/go/storage": { "{,*#}{SignedURL,GenerateSignedPostPolicyV4}": { ...RS256, ...SIGN } },

    "github.com/stripe/stripe-go/webhook": {
      "{ConstructEvent{,WithOptions,WithTolerance,IgnoringTolerance},ValidatePayload{,WithTolerance,IgnoringTolerance}}":
        CHECKED,
    },
    "github.com/{slack-go,nlopes}/slack": { NewSecretsVerifier: CHECKED },
    // The request's header names the hash, and may name SHA-1.
    "github.com/google/go-github/github": {
      "Validate{Payload,PayloadFromBody,Signature}": { algorithm: "hmac", operation: "verify" },
    },
    "github.com/{svix/svix-webhooks/go,standard-webhooks/standard-webhooks/libraries/go}": {
      "NewWebhook{,Raw}": hmacWith("sha256", "tag"),
    },
    "github.com/twilio/twilio-go/client": { NewRequestValidator: hmacWith("sha1", "verify") },
    "github.com/bwmarrin/discordgo": { VerifyInteraction: { algorithm: "ed25519", operation: "verify" } },

    "{github.com/go-fed,github.com/42wim,github.com/superseriousbusiness,code.superseriousbusiness.org}/httpsig": {
      "{{RSA,ECDSA,HMAC}_{SHA224,SHA256,SHA384,SHA512,RIPEMD160},HMAC_SHA3_{224,256,384,512},RSA_SHA1,ED25519}": {
        algorithm: NAME,
        reference: true,
      },
      NewSigner: { algorithm: arg(0), ...SIGN },
      NewSSHSigner: { algorithm: "unknown", ...SIGN },
      "Verifier#Verify": { algorithm: arg(1), ...VERIFY },
      "New{,Response}Verifier": { part: true, returns: "Verifier" },
    },

    "github.com/SherClockHolmes/webpush-go": {
      GenerateVAPIDKeys: { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
      "SendNotification{,WithContext}": WEB_PUSH,
    },
    "github.com/sideshow/apns2": {
      "token.AuthKeyFrom{File,Bytes}": { ...KEY_LOAD, algorithm: "ecdsa", curve: "P-256" },
      "certificate.From{P12,Pem}{File,Bytes}": CERTIFICATE_LOAD,
    },
  },
};
