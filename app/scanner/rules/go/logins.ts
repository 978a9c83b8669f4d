import { SIGN } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { KEY_LOAD } from "../shapes";
import { HTTP_DIGEST, RADIUS } from "../services";

const STORED_HASHES: Rule = { algorithm: "unknown", purpose: "kdf", note: "Each stored hash names its algorithm" };
const NTLM: Rule = { algorithm: "hmac", components: ["md5", "md4"], note: "NTLM hashes the password with MD4" };
const BY_KEY: Rule = { algorithm: "unknown", ...SIGN };
const snmpCipher = (algorithm: string, more: Rule): Rule => ({ algorithm, reference: true, ...more });

export const logins: Library = {
  id: "logins",
  name: [
    "go-htpasswd",
    "go-http-auth",
    "go-ntlmssp",
    "go-smb2",
    "gokrb5",
    "Fosite",
    "GoSNMP",
    "icholy/digest",
    "layeh/radius",
    "go-zero",
  ],
  modules: {
    "github.com/tg123/go-htpasswd": { "New{,FromReader}": STORED_HASHES },
    "github.com/abbot/go-http-auth": {
      NewBasicAuthenticator: STORED_HASHES,
      "{NewDigestAuthenticator,H}": { algorithm: "md5", operation: "digest" },
      MD5Crypt: { algorithm: "crypt", components: ["md5"] },
    },
    "github.com/icholy/digest": { "{Transport,Digest}": HTTP_DIGEST },
    "layeh.com/radius": { "{New,PacketServer}": RADIUS },
    "github.com/zeromicro/go-zero/rest": { "WithJwt{,Transition}": { algorithm: "hmac", operation: "verify" } },
    "github.com/Azure/go-ntlmssp": { "{Negotiator,ProcessChallenge{,WithHash}}": NTLM },
    "github.com/{hirochachacha,cloudsoda}/go-smb2": { NTLMInitiator: NTLM },
    "{github.com,gopkg.in}/jcmturner/gokrb5": {
      "client.New{WithPassword,WithKeytab,FromCCache}": {
        algorithm: "unknown",
        purpose: "encryption",
        note: "Kerberos negotiates the cipher",
      },
      "keytab.Load": KEY_LOAD,
    },
    "github.com/ory/fosite": {
      "{compose.NewOAuth2HMACStrategy,token.hmac.HMACStrategy}": { algorithm: "hmac" },
      "{compose.{New{OAuth2JWT,OpenIDConnect}Strategy,ComposeAllEnabled},token.jwt.DefaultSigner}": BY_KEY,
      BCrypt: { algorithm: "bcrypt" },
    },
    "github.com/{gosnmp,soniah}/gosnmp": {
      "{MD5,SHA,SHA224,SHA256,SHA384,SHA512}": { algorithm: "hmac", components: NAME, reference: true },
      DES: snmpCipher("des", { mode: "cbc" }),
      AES: snmpCipher("aes", { mode: "cfb", keySize: 128 }),
      "AES{192,256}{,C}": { algorithm: arg("$name", { strip: "C$" }), mode: "cfb", reference: true },
    },
  },
};
