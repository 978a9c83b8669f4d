import type { Standard } from "./standards";

const WHEN = (what: string): string => `When they will accept ${what}.`;
const FIXED = "Nothing yet: it fixes the algorithm. Follow its new versions.";
const NO_SUCCESSOR = "Nothing yet: the standard has no post-quantum algorithm.";
const SIGNS = /^(rsa|dsa|ec|ecdsa|ed25519|ed448|sm2)$/;

export const X509_CLIENTS = "The X.509 clients that check these certificates";
const SSH_PEERS = "SSH peers";
const KEY_SERVICE = "A key management service or hardware module";
/** Code that names these often only decrypts a password or a key that the program has stored for them. */
export const OWNERS_OF_SECRETS = [SSH_PEERS, KEY_SERVICE];

/** Standards and services that choose the algorithm of a key or a cipher, by the words that their code uses. */
export const KEY_STANDARDS: Standard[] = [
  {
    name: "WebAuthn authenticators",
    isProtocol: true,
    algorithms: SIGNS,
    pattern: /webauthn|\bfido2?\b|\bcose\b|passkey|\bu2f\b/i,
    ask: WHEN("ML-DSA credentials"),
  },
  {
    name: "Web Push (RFC 8291 and 8292)",
    algorithms: /^(ec\w*|aes)$/,
    pattern: /vapid|web[-_]?push|p256dh/i,
    ask: "Nothing yet: browsers' push services accept only P-256.",
  },
  {
    name: "The ACME server (RFC 8555)",
    algorithms: SIGNS,
    pattern: /\bacme(?![-_.]?(corp|com|inc))[-_./A-Z]|letsencrypt|autocert|certmagic/,
    ask: WHEN("post-quantum account keys and certificates"),
  },
  {
    name: "Every party that handles these JOSE (JWT) tokens",
    algorithms: /^(rsa|ec\w*|ed\d+|x25519|x448)$/,
    pattern:
      /(?<![a-z])(jwt|jws|jwe|jwks?|jose)(?![a-z])|Jwt|JW[TSEK]|jsonwebtoken|\b[REP]S(256|384|512)\b|\boidc\b|openid/,
    ask: "When their JOSE libraries will accept the ML-DSA algorithms.",
  },
  {
    name: "The parties that handle these SAML or XML signatures",
    algorithms: /^(rsa|dsa|ec\w*|aes|3des)$/,
    pattern: /saml|xmldsig|xmlsec|SignedXml/i,
    ask: WHEN("post-quantum XML signatures"),
  },
  {
    name: SSH_PEERS,
    pattern: /(?<![a-z])ssh(?![a-z])|Ssh|SSH|OpenSSH|paramiko|jsch|authorized_keys/,
    ask: WHEN("post-quantum SSH keys. Until then, turn on hybrid key exchange"),
  },
  {
    name: X509_CLIENTS,
    algorithms: SIGNS,
    pattern:
      /Create(Certificate|SelfSigned)|Certificate(Builder|Request|SigningRequest)|x509\.Certificate\b|X509(v3)?Certificate|X509_(sign|new|REQ)|X509KeyPair|\bX509(Req|Extension)?\(|OpenSSL::X509|gen(erate)?_?(tls_?|ssl_?)?cert|ParseCertificate|load_(pem|der)_x509|\bcsr\b|self[-_]?signed|pkcs#?7(?!.{0,3}(pad|unpad))(?=[_.]sign)|openssl (req|x509)|keytool/i,
    ask: "When the clients will accept ML-DSA certificates, and the issuer, unless that is you, will make them.",
  },
  {
    name: KEY_SERVICE,
    algorithms: /^(rsa|dsa|ec\w*|ed\d+|x25519|sm2)$/,
    pattern: /(?<![a-z])(kms|hsm)(?![a-z])|KMS|Kms|[kK]ey_?[vV]ault|(?:pkcs|PKCS)#?11|AndroidKeyStore|[yY]ubi[kK]ey/,
    ask: "Whether it offers ML-DSA or ML-KEM keys, and how to rotate to them.",
  },
  { name: "Nostr's relays and clients", isProtocol: true, pattern: /nostr/i, ask: FIXED },
  {
    name: "A blockchain's consensus rules",
    algorithms: /^(ec\w*|ed25519|schnorr|bls\w*)$/,
    pattern: /bitcoin|ethereum|\bweb3\b|solana|\bbip-?(32|39|44)\b/i,
    ask: "Nothing yet: the network fixes the algorithm. Follow its migration proposals.",
  },
  {
    name: "The peers of a protocol built on secp256k1, such as a blockchain",
    algorithms: /^(ec\w*|schnorr)$/,
    pattern: /secp256k1/i,
    ask: FIXED,
  },
  {
    name: "The service that checks these OAuth 1.0 signatures",
    algorithms: /^rsa$/,
    pattern: /oauth_signature|consumer_?private_?key|["']RSA-SHA1["'][^]{0,2000}consumer_?key/i,
    ask: "Whether it accepts OAuth 2.0.",
  },
  {
    name: "OpenPGP peers",
    algorithms: /^(rsa|dsa|ec\w*|ed\d+|x25519|elgamal)$/,
    pattern: /openpgp|(?<![a-z])(pgp|gpg)(?![a-z])|pgpy/i,
    ask: WHEN("OpenPGP's post-quantum keys"),
  },
  {
    name: "The mail receivers that check DKIM",
    algorithms: SIGNS,
    pattern: /dkim|opendkim/i,
    ask: NO_SUCCESSOR,
    isProtocol: true,
  },
  {
    name: "The DNS resolvers that check DNSSEC",
    algorithms: SIGNS,
    pattern: /dnssec|rrsig/i,
    ask: NO_SUCCESSOR,
    isProtocol: true,
  },
  {
    name: "The servers that make and check these HTTP signatures",
    isProtocol: true,
    algorithms: SIGNS,
    pattern: /activity_?pub|http[-_ ]?sig|\(request-target\)/i,
    ask: WHEN("a post-quantum signature algorithm"),
  },
  {
    name: "WireGuard or Noise peers",
    isProtocol: true,
    algorithms: /^(x25519|x448|ecdh)$/,
    pattern: /wireguard|\bnoise_[A-Z]{2}/i,
    ask: "Whether they can add a pre-shared key from a post-quantum exchange.",
  },
  {
    name: "The streaming format (HLS or DRM) and its players",
    algorithms: /^aes$/,
    pattern: /m3u8|EXT-X-KEY|\bhls\b|widevine/i,
    ask: "Nothing: the streaming format fixes the cipher.",
  },
  {
    name: "A payment or messaging platform's API",
    pattern:
      /alipay|wechat|weixin|wxpay|wecom|dingtalk|feishu|unionpay|paypal|cloudfront|x-signature-ed25519|\bapns\b/i,
    ask: WHEN("a stronger algorithm"),
  },
  {
    name: "The peers of an older protocol, whose cipher is fixed",
    isProtocol: true,
    algorithms: /^(3?des|rc[24]|aes|hmac|dh)$/,
    pattern: /\b(vnc|rfb|ntlm\w*|kerberos|mschap\w*|snmp\w*|dukpt)\b/i,
    ask: "Whether it can run inside TLS, or be replaced.",
  },
  {
    name: "Apple's AirPlay and HomeKit devices",
    isProtocol: true,
    pattern: /airplay|homekit|fairplay|(?<![a-z])raop(?![a-z])|pair[-_](setup|verify)/i,
    ask: FIXED,
  },
  {
    name: "The other clients of an end-to-end messaging protocol",
    isProtocol: true,
    pattern: /omemo|libsignal|x3dh|megolm|(?<![a-z])(olm|otr)(?![a-z])|mtproto/i,
    ask: FIXED,
  },
  {
    name: "Minecraft's clients and servers",
    isProtocol: true,
    algorithms: /^(rsa|aes)$/,
    pattern: /minecraft|mojang/i,
    ask: FIXED,
  },
  {
    name: "Tor's relays and clients",
    pattern: /\.onion\b|onion_?(service|address)|hidden_?service|\bntor\b|obfs4/i,
    ask: FIXED,
  },
  { name: "The peers of a proxy protocol", isProtocol: true, pattern: /shadowsocks|vmess|vless/i, ask: FIXED },
  { name: "The other nodes of a peer-to-peer network", pattern: /bittorrent|libp2p|\bbep[-_ ]?\d+\b/i, ask: FIXED },
  {
    name: "The browser that stores these secrets",
    algorithms: /^(aes|3des|pbkdf2)$/,
    pattern: /saltysalt|os_crypt|Safe Storage|key4\.db/,
    ask: FIXED,
  },
  {
    name: "The other programs that open this file format",
    algorithms: /^(aes|rc[24]|3?des|blowfish|twofish|pbkdf\w*)$/,
    pattern: /(?<![a-z])(pdf|kdbx?|winzip|7z)(?![a-z])|Pdf|PDF|[kK]ee[pP]ass|pkcs#?12|PKCS#?12/,
    ask: FIXED,
  },
  {
    name: "The programs that share OpenSSL's salted format",
    algorithms: /^(aes|3?des|rc4)$/,
    pattern: /Salted__|U2FsdGVkX1/,
    ask: "Whether they can read an authenticated format. `openssl enc` cannot.",
  },
  {
    name: "The tools that share this key format",
    pattern: /minisign|signify|age-encryption|\bsparkle:|cosign|sigstore/i,
    ask: FIXED,
  },
  {
    name: "The database's own login protocol",
    algorithms: /^rsa$/,
    pattern: /caching_sha2|sha256_password/i,
    ask: FIXED,
  },
  {
    name: "The firmware of a smart device",
    isProtocol: true,
    pattern: /tuya|broadlink|(?<![a-z])(miio|tapo|ewelink|midea|zigbee|lorawan)(?![a-z])/i,
    ask: FIXED,
  },
  {
    name: "The smart card or travel document",
    pattern: /(?<![a-z])apdu|Apdu|APDU|[mM]ifare|[dD][eE][sS][fF]ire|\bEMV\b|\b[eE]?MRTD\b/,
    ask: FIXED,
  },
  {
    name: "The other IRC clients that speak FiSH",
    algorithms: /^(blowfish|dh)$/,
    pattern: /(?<![a-z])fish(lim)?(?![a-z])|dh1080|mircryption/i,
    ask: FIXED,
    isProtocol: true,
  },
  {
    name: "A DRM system's licence server",
    pattern: /widevine|playready|(?<![a-z])adept(?![a-z])/i,
    ask: FIXED,
    isProtocol: true,
  },
  {
    name: "A music or video service's private API",
    pattern:
      /spotify|librespot|deezer|netease|(?<![a-z])(weapi|kuwo|kugou|tidal|audible)(?![a-z])|saavn|pandora|bilibili/i,
    ask: FIXED,
    isProtocol: true,
  },
  {
    name: "The peers of a media protocol",
    pattern: /(?<![a-z])(rtmpe?|srtp|zrtp)(?![a-z])/i,
    ask: FIXED,
    isProtocol: true,
  },
  {
    name: "The peers of a remote desktop or file sharing protocol",
    pattern: /(?<![a-z])(rdp|credssp|smb[123]?|cifs)(?![a-z])/i,
    ask: FIXED,
  },
  {
    name: "A password manager's vault format",
    pattern: /bitwarden|lastpass|1password|opvault/i,
    ask: FIXED,
    isProtocol: true,
  },
  {
    name: "Android's debug bridge or package signatures",
    algorithms: SIGNS,
    pattern: /(?<![a-z])adb(key)?(?![a-z])|apk_?sign/i,
    ask: FIXED,
  },
  {
    name: "The other programs that open this archive or document",
    algorithms: /^(aes|rc[24]|pbkdf\w*)$/,
    pattern: /(?<![a-z])(rar[35]?|ooxml|msoffcrypto)(?![a-z])/i,
    ask: FIXED,
  },
];
