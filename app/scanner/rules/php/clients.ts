import { certificateIfWritten, hmacOver, oauth1, tlsIfWritten } from "../client-options";
import { choices, named, VERIFY } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CHECK, HTTP_DIGEST, NTLM, RADIUS, s3EncryptionBy, U2F } from "../services";

const SHA256 = hmacOver("sha256");
const COSE_CHOICE: Rule = { purpose: "signature", reference: true };
const RS1 = { algorithm: "rsa", components: ["sha1"], padding: "pkcs1v15" };
const TLS = { algorithm: "tls" };
const MYSQL_OPTIONS = [
  "MYSQL_ATTR_SSL_CA",
  "MYSQL_ATTR_SSL_CERT",
  "MYSQL_ATTR_SSL_CIPHER",
  "MYSQL_ATTR_SSL_VERIFY_SERVER_CERT",
];
const CERTIFICATES = ["cert", "verify", "cafile", "local_cert"];
const swiftEncryption = (position: number): Rule => ({
  algorithm: arg(position, { map: { ssl: TLS, tls: TLS, "": null }, otherwise: "tls" }),
  arity: position + 1,
});

export const clients: Library = {
  id: "php-clients",
  name: [
    "PDO",
    "Guzzle",
    "Predis",
    "php-amqplib",
    "Swift Mailer",
    "AWS SDK",
    "Stripe",
    "Twilio",
    "OAuth",
    "php-saml",
    "web-push",
    "WebAuthn",
    "U2F",
    "RADIUS",
  ],
  modules: {
    "": {
      PDO: [
        tlsIfWritten(["3"], { needs: MYSQL_OPTIONS }),
        choices("3.MYSQL_ATTR_SSL_CIPHER", "cipher-string", { needs: "MYSQL_ATTR_SSL_CIPHER" }),
      ],
      "Swift_SmtpTransport{,.newInstance}": swiftEncryption(2),
      "Swift_SmtpTransport#setEncryption": { ...swiftEncryption(0), needs: "Swift_SmtpTransport" },
      "Net_SMTP#starttls": TLS,
      Swift_Signers_DKIMSigner: {
        algorithm: "rsa",
        purpose: "signature",
        then: { setHashAlgorithm: { parameters: arg(0) } },
      },
      ...named("OAUTH_SIG_METHOD_<>", "HMACSHA{1,256} RSASHA1", { reference: true }),
      "*#createPresignedRequest": SHA256,
      "*#{putObject,copyObject,createMultipartUpload}": s3EncryptionBy(
        "0.ServerSideEncryption",
        "ServerSideEncryption",
      ),
      CURLAUTH_DIGEST: { ...HTTP_DIGEST, reference: true },
      CURLAUTH_NTLM: { ...NTLM, reference: true },
    },
    GuzzleHttp: {
      Client: certificateIfWritten(["0"], CERTIFICATES),
      "Client#{get,post,put}": certificateIfWritten(["1"], ["cert"]),
    },
    "Symfony.Component.HttpClient": {
      "HttpClient.create": [certificateIfWritten(["0"], CERTIFICATES), choices("0.ciphers", "cipher-string")],
    },
    "Symfony.Component.Mailer.Transport.Smtp": {
      EsmtpTransport: { ...TLS, when: { from: "2|tls", is: ["$present"], isNot: ["false"] } },
    },
    Predis: { Client: { ...TLS, when: { from: "0.scheme", is: ["tls", "rediss"] } } },
    "PhpAmqpLib.Connection": { AMQPSSLConnection: TLS },
    Aws: {
      "{S3.PostObjectV4,Signature.SignatureV4,Rds.AuthTokenGenerator}": SHA256,
      "Sns.MessageValidator": { algorithm: "rsa", ...VERIFY },
    },
    Stripe: { "{Webhook.constructEvent,WebhookSignature.verifyHeader}": SHA256 },
    Twilio: {
      "Security.RequestValidator": {
        algorithm: "hmac",
        then: { validate: { components: arg("3|algorithm", { decoder: "hash" }) } },
        defaults: { components: ["sha1"] },
      },
    },
    "GuzzleHttp.Subscriber.Oauth": { Oauth1: oauth1("0.signature_method") },
    "Abraham.TwitterOAuth": { TwitterOAuth: hmacOver("sha1") },
    "{OneLogin.Saml2,Saml}": { "*#process{Response,SLO}": CHECK },
    // RFC 8291 and RFC 8292 fix the curve.
    "Minishlink.WebPush": {
      WebPush: { algorithm: "ecdh", curve: "P-256" },
      "VAPID.createVapidKeys": { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
    },
    "Dapphp.Radius": { Radius: RADIUS },
    "{CodeLts,Samyoul}.U2F.U2FServer": { "U2FServer.{register,authenticate}": U2F },
    Cose: {
      ...named("Algorithms.COSE_ALGORITHM_<>", "ED25519 ED448", COSE_CHOICE),
      "Algorithms.COSE_ALGORITHM_{{ES,RS,PS}{256,384,512},ES256K,EDDSA,EdDSA,RS1}": {
        ...COSE_CHOICE,
        algorithm: arg("$name", { decoder: "jose", strip: "^COSE_ALGORITHM_", map: { COSE_ALGORITHM_RS1: RS1 } }),
      },
    },
    "lbuchs.WebAuthn": { "*#process{Get,Create}": CHECK },
    Webauthn: { "Authenticator{Assertion,Attestation}ResponseValidator#check": CHECK },
  },
};
