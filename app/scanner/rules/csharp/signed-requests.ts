import { loads, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { hmacWith, RS256, S3_ENCRYPTION, WEB_PUSH } from "../services";
import { jose, KEY_LOAD } from "../shapes";

const SIGNED: Rule = hmacWith("sha256", "sign");
const BY_KEY: Rule = { algorithm: "unknown", purpose: "signature", operation: NAME };

export const signedRequests: Library = {
  id: "signed-requests",
  name: ["OAuth 1.0", "presigned URLs", "webhooks", "identity providers", "push notifications", "signed mail"],
  modules: {
    "RestSharp.Authenticators": {
      "OAuth1Authenticator.For{RequestToken,AccessToken{,Refresh},ClientAuthentication,ProtectedResource}": {
        ...hmacWith("sha1", "sign"),
        unlessFileHas: "SignatureMethod",
      },
    },
    "RestSharp.Authenticators.OAuth": {
      "OAuthSignatureMethod.{HmacSha1,HmacSha256,RsaSha1}": { algorithm: NAME, operation: "sign", reference: true },
    },
    "Amazon.S3": {
      // Version 3 of the SDK signs with SHA-1 in some regions.
      "*#{GetPreSignedURL{,Async},GeneratePreSignedURL}": { algorithm: "hmac", operation: "sign" },
      "{ServerSideEncryptionMethod.{AES256,AWSKMS},ServerSideEncryptionCustomerMethod.AES256}": S3_ENCRYPTION,
    },
    "Amazon.Runtime": { "SigningAlgorithm.HmacSHA{1,256}": { algorithm: NAME, operation: "sign", reference: true } },
    Minio: { "*#Presigned{GetObject,PutObject,PostPolicy}Async": SIGNED },
    "Azure.Storage": { "*#{Generate{,Account,UserDelegation}SasUri,ToSasQueryParameters}": SIGNED },
    "Microsoft.{Azure,WindowsAzure}.Storage": { "*#GetSharedAccessSignature": SIGNED },
    Stripe: { "EventUtility.{ConstructEvent,ValidateSignature}": hmacWith("sha256", "verify") },
    "Twilio.Security": { RequestValidator: { ...hmacWith("sha1", "verify"), needs: "Twilio" } },
    "Google.Apis.Auth": { "GoogleJsonWebSignature.ValidateAsync": { ...RS256, ...VERIFY } },
    "FirebaseAdmin.Auth": { "*#Verify{IdToken,SessionCookie}Async": { ...RS256, ...VERIFY } },
    Fido2NetLib: {
      "*#Make{Assertion,NewCredential}Async": { algorithm: "unknown", ...VERIFY },
      "PubKeyCredParam.{{ES,RS,PS}{256,384,512},RS1,Ed25519}": { algorithm: jose("$name"), reference: true },
    },
    WebPush: {
      "VapidHelper.GenerateVapidKeys": { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
      "{,I}WebPushClient#SendNotification{,Async}": WEB_PUSH,
      VapidDetails: loads("ecdsa", { curve: "P-256" }),
    },
    "Lib.Net.Http.WebPush": { "*#RequestPushMessageDeliveryAsync": WEB_PUSH },
    "MimeKit.Cryptography": {
      DkimSigner: {
        ...SIGN,
        then: { SignatureAlgorithm: { algorithm: arg(0) } },
        algorithm: arg("3|algorithm", { default: "RsaSha256" }),
      },
      "*#GetSigningKey": { ...KEY_LOAD, arity: [1, 2] },
      "{Dkim,Arc}Verifier": { algorithm: "unknown", ...VERIFY },
      "{MultipartSigned.Create,ApplicationPkcs7Mime.Sign}{,Async}": {
        ...BY_KEY,
        components: arg("2|1|digestAlgo", { decoder: "hash", nearby: true }),
        operation: "sign",
      },
      "{MultipartEncrypted,ApplicationPkcs7Mime}.{,SignAnd}Encrypt{,Async}": {
        algorithm: "unknown",
        purpose: "key-establishment",
        operation: "encrypt",
      },
    },
    "ITfoxtec.Identity.Saml2": {
      "*#Unbind": { algorithm: "unknown", ...VERIFY, arity: 2 },
    },
  },
};
