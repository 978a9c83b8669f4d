import { hmacOver, ifWritten, oauth1 } from "../client-options";
import { SIGN, VERIFY } from "../idioms";
import { NACL_SECRETBOX } from "../shapes";
import { arg, type Library } from "../schema";
import { FERNET, s3EncryptionBy } from "../services";

const SHA256 = hmacOver("sha256");
const TOKENLIB_HASH = arg("hashmod", { default: "sha256" });

export const signedRequests: Library = {
  id: "signed-requests",
  name: [
    "Tornado",
    "Starlette",
    "Flask",
    "Flask-WTF",
    "Beaker",
    "wechatpy",
    "Aliyun OSS",
    "OpenSearch",
    "Pyramid",
    "Bottle",
    "aiohttp-session",
    "botocore",
    "MinIO",
    "Cloud Storage",
    "Azure Storage",
    "Stripe",
    "Twilio",
    "Slack",
    "Svix",
    "Tweepy",
    "Mohawk",
    "hawkauthlib",
    "tokenlib",
    "httpsig",
  ],
  modules: {
    "": {
      "*#set_{secure,signed}_cookie": SHA256,
      // Tornado also accepts the first format, which used SHA-1.
      "*#get_secure_cookie": { algorithm: "hmac", components: ["sha256", "sha1"] },
      // botocore signs these with version 2 or 4, by region and configuration.
      "*#generate_presigned_{url,post}": { algorithm: "hmac", unlessFileHas: "CloudFrontSigner" },
      "*#generate_db_auth_token": SHA256,
      "*#{put_object,put,copy_object,create_multipart_upload,upload_file,upload_fileobj}": s3EncryptionBy(
        "ServerSideEncryption|ExtraArgs.ServerSideEncryption",
        "ServerSideEncryption",
      ),
      "*#presigned_{get_object,put_object,post_policy}": SHA256,
    },
    django: { "*#get_signed_cookie": SHA256 },
    tornado: {
      "{web.,*#}create_signed_value": SHA256,
      "{web.decode_signed_value,*#get_signed_cookie}": { algorithm: "hmac", components: ["sha256", "sha1"] },
    },
    "starlette.middleware.sessions": { SessionMiddleware: { ...hmacOver("sha1"), reference: true } },
    // The key signs the session cookie, unless an extension keeps sessions on the server.
    flask: {
      "Flask#{secret_key,config.SECRET_KEY}": {
        algorithm: "hmac",
        defaults: { components: ["sha1"] },
        arity: 1,
        needs: "Flask",
        unlessFileHas: ["flask_session", "session_interface"],
      },
    },
    starlette_csrf: { CSRFMiddleware: { ...hmacOver("sha1"), reference: true } },
    "beaker.session": { SignedCookie: hmacOver("sha1") },
    "wechatpy{,.enterprise,.work}.crypto": {
      WeChatCrypto: { algorithm: "aes", keySize: 256, mode: "cbc", components: ["sha1"] },
    },
    oss2: { "*#sign_url": { algorithm: "hmac" } },
    "flask.sessions": { "SecureCookieSessionInterface#get_signing_serializer": hmacOver("sha1") },
    "flask_wtf{,.csrf}": { "{CSRFProtect,generate_csrf,validate_csrf}": hmacOver("sha1") },
    "flask_login{,.utils}": { "{en,de}code_cookie": hmacOver("sha512") },
    "pyramid.session": { SignedCookieSessionFactory: hmacOver(arg("hashalg", { default: "sha512" })) },
    "pyramid.authentication": {
      "AuthTkt{AuthenticationPolicy,CookieHelper}": { algorithm: arg("hashalg"), purpose: "hash" },
    },
    // The hash changed from MD5 to SHA-256 in 0.13.
    bottle: { "*#{get,set}_cookie": ifWritten(["secret"], [""], { algorithm: "hmac", needs: "secret" }) },
    aiohttp_session: {
      "cookie_storage.EncryptedCookieStorage": FERNET,
      "nacl_storage.NaClCookieStorage": NACL_SECRETBOX,
    },
    botocore: {
      "auth.{,S3}SigV4{,Query}Auth": SHA256,
      // The caller's function signs.
      "signers.CloudFrontSigner": { algorithm: "unknown", ...SIGN },
    },
    "{requests_aws4auth.AWS4Auth,aws_requests_auth.aws_auth.AWSRequestsAuth}": { "": SHA256 },
    "google.cloud": { "*#generate_signed_{url,post_policy_v4}": { algorithm: "rsa", components: ["sha256"], ...SIGN } },
    "azure.storage.{blob,queue,fileshare,filedatalake}": {
      "generate_{account,container,blob,queue,share,file,file_system,directory}_sas": SHA256,
    },
    stripe: { "{Webhook.construct_event,StripeClient#construct_event,WebhookSignature.verify_header}": SHA256 },
    "twilio.request_validator": { RequestValidator: hmacOver("sha1") },
    "twilio.jwt": { "{access_token.AccessToken,client.ClientCapabilityToken}": SHA256 },
    opensearchpy: { "{{,Requests,Urllib3}AWSV4SignerAuth,AWSV4SignerAsyncAuth}": SHA256 },
    "slack_sdk.signature": { SignatureVerifier: SHA256 },
    "svix{,.webhooks}": { Webhook: SHA256 },
    "{oauthlib.oauth1.Client,requests_oauthlib.{OAuth1,OAuth1Session}}": { "": oauth1("signature_method") },
    "authlib.integrations.{requests,httpx}_client": {
      "{,Async}OAuth1{Session,Client,Auth}": oauth1("signature_method"),
    },
    // The credentials name the hash.
    mohawk: { "{Sender,Receiver}": { algorithm: "hmac" } },
    requests_hawk: { HawkAuth: { algorithm: "hmac", components: [arg("3|algorithm", { default: "sha256" })] } },
    hawkauthlib: { "{sign_request,check_signature}": { algorithm: "hmac" } },
    tokenlib: {
      "{make,parse}_token": hmacOver(TOKENLIB_HASH),
      TokenManager: hmacOver({ ...TOKENLIB_HASH, from: "2|hashmod" }),
      "get_{derived,token}_secret": { algorithm: "hkdf", components: [TOKENLIB_HASH], operation: "keyderive" },
    },
    tweepy: { "{OAuthHandler,OAuth1UserHandler}": hmacOver("sha1") },
    httpsig: {
      "{,sign.}HeaderSigner": { algorithm: arg("2|algorithm", { default: "hmac-sha256" }), operation: "sign" },
      "requests_auth.HTTPSignatureAuth": {
        algorithm: arg("2|algorithm", { default: "hmac-sha256" }),
        operation: "sign",
      },
      "{,verify.}HeaderVerifier": { algorithm: "unknown", ...VERIFY },
    },
  },
};
