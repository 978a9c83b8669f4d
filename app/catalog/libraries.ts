/** `native` is C and C++: CMake, Meson, Autoconf, Conan and vcpkg. */
export type Ecosystem = "maven" | "npm" | "pypi" | "go" | "cargo" | "nuget" | "composer" | "gem" | "native";

export interface CryptoLibrary {
  id: string;
  name: string;
  /** Its package names, in lower case and apart by spaces. A `*` stands for any text. */
  packages: Partial<Record<Ecosystem, string>>;
  /**
   * For each post-quantum algorithm that it offers in its standard form, the first version that does, or null where that
   * version is not known. A library with no entry may still have support that is not recorded here.
   */
  postQuantum: Record<string, string | null>;
  note?: string;
}

function library(
  id: string,
  name: string,
  packages: CryptoLibrary["packages"],
  postQuantum: CryptoLibrary["postQuantum"],
  note?: string,
): CryptoLibrary {
  return { id, name, packages, postQuantum, note };
}

const since = (version: string | null, ...ids: string[]): CryptoLibrary["postQuantum"] =>
  Object.fromEntries(ids.map((id) => [id, version]));
const NIST = ["ml-kem", "ml-dsa", "slh-dsa"];

/** Libraries and runtimes with post-quantum support, as of December 2026. */
// prettier-ignore
export const LIBRARIES: readonly CryptoLibrary[] = [
  library("openssl", "OpenSSL", { native: "openssl libssl libcrypto ssl crypto" }, since("3.5.0", ...NIST), "From 3.5, TLS offers X25519MLKEM768 by default."),
  library("wolfssl", "wolfSSL", { native: "wolfssl" }, since("5.7.4", "ml-kem", "ml-dsa"), "Each algorithm is a build option."),
  library("aws-lc", "AWS-LC", { native: "aws-lc awslc" }, since(null, "ml-kem", "ml-dsa"), "It has no SLH-DSA."),
  library("boringssl", "BoringSSL", { native: "boringssl" }, since(null, ...NIST), "It has no stable releases."),
  library("libressl", "LibreSSL", { native: "libressl" }, since("4.2.0", "ml-kem"), "TLS offers X25519MLKEM768 from 4.3."),
  library("botan", "Botan", { native: "botan botan-2 botan-3" }, { ...since("3.6.0", ...NIST), lms: "3.5.0", frodokem: "3.3.0" }),
  library("gnutls", "GnuTLS", { native: "gnutls libgnutls" }, since(null, "ml-kem")),
  library("nss", "NSS", { native: "nss" }, since(null, "ml-kem")),
  library("libssh", "libssh", { native: "libssh" }, since("0.12.0", "ml-kem", "sntrup761")),
  library("openssh", "OpenSSH", {}, { "ml-kem": "9.9", sntrup761: "8.5" }, "Key exchange only. ML-KEM is the default from 10.0."),
  library("liboqs", "liboqs", { native: "liboqs oqs", pypi: "liboqs-python", cargo: "oqs oqs-sys", go: "github.com/open-quantum-safe/liboqs-go" }, { "ml-kem": "0.11.0", "ml-dsa": "0.12.0", "slh-dsa": "0.15.0" }, "Its authors offer it for research, not for production."),
  library("jdk", "JDK", {}, since("24", "ml-kem", "ml-dsa")),
  library("bouncy-castle-java", "Bouncy Castle for Java", { maven: "org.bouncycastle:bcprov-jdk* org.bouncycastle:bcpkix-jdk* org.bouncycastle:bcprov-ext-jdk*" }, since("1.79", ...NIST)),
  library("tink-java", "Tink for Java", { maven: "com.google.crypto.tink:tink com.google.crypto.tink:tink-android" }, since(null, ...NIST), "Version 1.23 has key templates for ML-DSA, SLH-DSA and X-Wing."),
  library("tink-go", "Tink for Go", { go: "github.com/tink-crypto/tink-go*" }, { ...since("2.5.0", "ml-dsa", "slh-dsa"), "ml-kem": "2.7.0" }, "ML-KEM is offered inside HPKE."),
  library("tink-python", "Tink for Python", { pypi: "tink" }, since(null, ...NIST), "Version 1.16 has key templates for ML-DSA, SLH-DSA and X-Wing."),
  library("tink-cpp", "Tink for C++", { native: "tink tink_cc" }, since(null, ...NIST), "Version 2.9 has key templates for ML-DSA, SLH-DSA and X-Wing."),
  library("dotnet", ".NET", { nuget: "microsoft.bcl.cryptography" }, since("10.0.0", ...NIST), "It needs OpenSSL 3.5, or a Windows that has the algorithm."),
  library("bouncy-castle-csharp", "Bouncy Castle for C#", { nuget: "bouncycastle.cryptography" }, since("2.5.0", ...NIST)),
  library("ssh-net", "SSH.NET", { nuget: "ssh.net" }, since(null, "ml-kem", "sntrup761")),
  library("node", "Node.js", {}, { "ml-dsa": "24.6.0", "ml-kem": "24.7.0", "slh-dsa": "24.8.0" }),
  library("noble-post-quantum", "@noble/post-quantum", { npm: "@noble/post-quantum" }, since("0.2.0", ...NIST), "It has not been independently audited."),
  library("jose", "jose", { npm: "jose" }, since("6.1.0", "ml-dsa"), "The runtime must have the algorithm."),
  library("cryptography", "cryptography", { pypi: "cryptography" }, since("48.0.0", "ml-kem", "ml-dsa"), "It has no SLH-DSA."),
  library("go", "Go", {}, { "ml-kem": "1.24", "ml-dsa": "1.27" }),
  library("x-crypto", "golang.org/x/crypto", { go: "golang.org/x/crypto" }, since("0.38.0", "ml-kem"), "For SSH key exchange."),
  library("circl", "CIRCL", { go: "github.com/cloudflare/circl" }, { "ml-kem": "1.4.0", "ml-dsa": "1.5.0", "slh-dsa": "1.6.2" }),
  library("rustls", "rustls", { cargo: "rustls" }, since("0.23.22", "ml-kem"), "With the aws-lc-rs provider, not with ring."),
  library("aws-lc-rs", "aws-lc-rs", { cargo: "aws-lc-rs" }, since(null, "ml-kem", "ml-dsa")),
  library("rust-ml-kem", "RustCrypto ml-kem", { cargo: "ml-kem" }, since("0.2.0", "ml-kem"), "It has not been independently audited."),
  library("rust-ml-dsa", "RustCrypto ml-dsa", { cargo: "ml-dsa" }, since(null, "ml-dsa"), "It has not been independently audited."),
  library("rust-slh-dsa", "RustCrypto slh-dsa", { cargo: "slh-dsa" }, since("0.1.0", "slh-dsa"), "It has not been independently audited."),
];

/** Other cryptographic packages. */
const OTHER_PACKAGES: Record<Ecosystem, string> = {
  maven: `org.bouncycastle:* com.google.crypto.tink:* io.jsonwebtoken:* com.nimbusds:nimbus-jose-jwt org.bitbucket.b_c:jose4j
    com.auth0:java-jwt com.auth0:jwks-rsa org.springframework.security:spring-security-crypto
    org.springframework.security:spring-security-oauth2-jose org.springframework.security:spring-security-rsa com.jcraft:jsch
    com.github.mwiede:jsch com.hierynomus:sshj org.apache.sshd:* org.jasypt:* com.github.ulisesbocchio:jasypt-*
    org.mindrot:jbcrypt at.favre.lib:bcrypt de.mkammerer:argon2-* com.password4j:password4j com.lambdaworks:scrypt
    org.conscrypt:* software.amazon.cryptools:* io.netty:netty-tcnative* net.i2p.crypto:eddsa org.apache.santuario:xmlsec
    org.apache.commons:commons-crypto org.apache.shiro:shiro-crypto-* com.goterl:lazysodium-* org.pgpainless:*
    com.amazonaws:aws-encryption-sdk-java com.amazonaws:aws-java-sdk-kms software.amazon.awssdk:kms
    com.google.cloud:google-cloud-kms com.azure:azure-security-keyvault-keys androidx.security:security-crypto*
    ch.ethz.ganymed:ganymed-ssh2 org.connectbot:sshlib com.trilead:trilead-ssh2 cn.hutool:hutool-crypto cn.hutool:hutool-jwt
    com.eatthepath:java-otp com.warrenstrange:googleauth com.webauthn4j:webauthn4j-core com.yubico:webauthn-server-core
    com.madgag.spongycastle:* net.zetetic:*sqlcipher* io.fusionauth:fusionauth-jwt org.opensaml:opensaml-xmlsec-* org.apache.wss4j:*
    org.signal:libsignal-* org.whispersystems:curve25519-* dev.whyoleg.cryptography:*`,
  npm: `@noble/* jsonwebtoken jws jwa jwt-simple node-jose fast-jwt jsrsasign jwks-rsa node-forge crypto-js tweetnacl libsodium*
    sodium-native elliptic secp256k1 bcrypt bcryptjs argon2 @node-rs/argon2 @node-rs/bcrypt scrypt-js node-rsa jsencrypt openpgp
    ssh2 sshpk sjcl aes-js crypto-browserify md5 js-md5 spark-md5 blueimp-md5 sha.js sha1 js-sha1 js-sha256 js-sha512 js-sha3
    jssha hash.js hash-wasm pbkdf2 pkijs @peculiar/x509 @peculiar/webcrypto selfsigned xml-crypto paseto mlkem @hpke/*
    ethereum-cryptography @aws-crypto/client-* @aws-sdk/client-kms @azure/keyvault-keys @google-cloud/kms
    @nestjs/jwt @fastify/jwt passport-jwt express-jwt jwk-to-pem pem-jwk @simplewebauthn/server fido2-lib otplib otpauth notp speakeasy
    argon2-browser bcrypt-nodejs bcrypt-pbkdf browserify-aes browserify-rsa create-hash create-hmac public-encrypt js-md4 md5.js md5-file
    md5-hex node-ssh xml-encryption iron-webcrypto @hapi/iron @stablelib/* @fidm/x509 react-native-crypto-js react-native-quick-crypto
    expo-crypto @aws-crypto/sha* sm-crypto`,
  pypi: `pycryptodome pycryptodomex pycrypto pynacl pyopenssl rsa ecdsa pyjwt python-jose joserfc jwcrypto authlib paramiko asyncssh
    bcrypt argon2-cffi passlib pwdlib scrypt m2crypto pgpy python-gnupg oscrypto pysodium libnacl coincurve ed25519 pyaes pydes
    blake3 signxml xmlsec pqcrypto kyber-py dilithium-py aws-encryption-sdk azure-keyvault-keys google-cloud-kms
    argon2-cffi-bindings flask-bcrypt flask-jwt-extended djangorestframework-simplejwt josepy itsdangerous pyotp fido2 webauthn dkimpy
    python-pkcs11 pykcs11 sshpubkeys srp srptools spake2 noiseprotocol fastecdsa gmssl tlslite-ng pysequoia`,
  go: `github.com/golang-jwt/jwt* github.com/dgrijalva/jwt-go* github.com/go-jose/go-jose* gopkg.in/square/go-jose.*
    gopkg.in/go-jose/go-jose.* github.com/lestrrat-go/jwx* github.com/google/tink/go filippo.io/age filippo.io/edwards25519
    filippo.io/mlkem768 github.com/protonmail/go-crypto github.com/protonmail/gopenpgp* github.com/decred/dcrd/dcrec/secp256k1*
    github.com/btcsuite/btcd/btcec* github.com/miekg/pkcs11 go.step.sm/crypto lukechampine.com/blake3 github.com/zeebo/blake3
    github.com/minio/sio github.com/flynn/noise github.com/aws/aws-sdk-go-v2/service/kms cloud.google.com/go/kms
    github.com/azure/azure-sdk-for-go/sdk/security/keyvault/azkeys github.com/go-webauthn/webauthn
    github.com/pquerna/otp github.com/tjfoc/gmsm github.com/emmansun/gmsm github.com/refraction-networking/utls github.com/pion/dtls*
    github.com/russellhaering/goxmldsig software.sslmate.com/src/go-pkcs12 github.com/gorilla/securecookie`,
  cargo: `ring openssl openssl-sys boring native-tls rustls-post-quantum rcgen jsonwebtoken jwt-simple josekit rsa dsa ecdsa p192 p224
    p256 p384 p521 k256 secp256k1 ed25519-dalek x25519-dalek curve25519-dalek ed25519-compact aes aes-gcm aes-gcm-siv aes-siv aes-kw
    chacha20 chacha20poly1305 salsa20 crypto-box crypto-secretbox des blowfish rc2 rc4 camellia twofish sm2 sm3 sm4 md2 md4 md5 md-5
    sha1 sha-1 sha1-smol sha2 sha3 blake2 blake2b-simd blake3 ripemd tiny-keccak hmac cmac hkdf pbkdf2 scrypt bcrypt argon2
    rust-argon2 sodiumoxide dryoc orion rust-crypto pqcrypto* pqc-kyber pqc-dilithium fips203 fips204 fips205 libcrux-* x-wing hpke
    age snow russh ssh2 ssh-key pgp sequoia-openpgp aws-sdk-kms azure-security-keyvault-keys google-cloud-kms*
    openssl-src rustls-webpki webpki ed25519 elliptic-curve bcrypt-pbkdf sha1-checked cryptoki x509-cert x509-parser rusty-paseto pasetors
    totp-rs totp-lite webauthn-rs webrtc-dtls coset poly1305 xsalsa20poly1305 libsodium-sys* gpgme fernet pwhash sha-crypt sha256 hmac-sha1
    hmac-sha256 hmac-sha512 libsecp256k1 ed25519-consensus blst minisign-verify boringtun opaque-ke spake2 srp jwt httpsig* p12 p12-keystore
    blake2-rfc blake2s-simd crypto-hash shadowsocks-crypto noise-rust-crypto`,
  nuget: `bouncycastle* portable.bouncycastle system.security.cryptography.* system.identitymodel.tokens.jwt
    microsoft.identitymodel.tokens microsoft.identitymodel.jsonwebtokens microsoft.aspnetcore.cryptography.keyderivation
    microsoft.aspnetcore.authentication.jwtbearer bcrypt.net* konscious.security.cryptography.* isopoh.cryptography.argon2
    nsec.cryptography sodium.core libsodium jose-jwt jwt pgpcore awssdk.keymanagementservice azure.security.keyvault.keys
    google.cloud.kms.v1 fido2 fido2.aspnet otp.net sharpaescrypt microsoft.azure.keyvault.cryptography pkcs11interop`,
  composer: `phpseclib/phpseclib phpseclib/mcrypt_compat firebase/php-jwt lcobucci/jwt web-token/* defuse/php-encryption
    paragonie/halite paragonie/sodium_compat paragonie/paseto paragonie/ecc mdanter/ecc robrichards/xmlseclibs ext-openssl
    ext-sodium ext-mcrypt ext-gnupg google/cloud-kms lib-openssl pear/crypt_gpg spomky-labs/otphp pragmarx/google2fa
    symfony/password-hasher illuminate/encryption web-auth/webauthn-lib tymon/jwt-auth namshi/jose simplesamlphp/xml-security
    paragonie/ciphersweet paragonie/random_compat`,
  gem: `openssl jruby-openssl jwt json-jwt jose jwe rbnacl bcrypt bcrypt_pbkdf argon2 scrypt ed25519 net-ssh gpgme lockbox
    attr_encrypted encryptor symmetric-encryption aws-sdk-kms google-cloud-kms* aes_key_wrap cose openssl-signature_algorithm rotp
    webauthn sshkey ssh_data x25519 sha3 xmldsig xmlenc`,
  native: `mbedtls mbedcrypto libsodium sodium unofficial-sodium cryptopp crypto++ libcrypto++ libgcrypt gcrypt nettle hogweed libssh2
    libtomcrypt bearssl argon2 libargon2 s2n gpgme libsecp256k1 jwt-cpp crypt32 xmlsec1 qca libtls libsrtp libsrtp2 srtp2 libfido2
    liboath sqlcipher libcryptsetup libscrypt monocypher libb2 olm tss2-esys`,
};

/** PyPI and crates.io treat `-` and `_` alike, and PyPI `.` too. */
function normalise(ecosystem: Ecosystem, name: string): string {
  const lower = name.toLowerCase();
  if (ecosystem === "pypi") return lower.replace(/[-_.]+/g, "-");
  return ecosystem === "cargo" ? lower.replaceAll("_", "-") : lower;
}

function matcher(names = ""): RegExp {
  const alternatives = names.split(/\s+/).map((name) => name.replace(/[.+]/g, "\\$&").replaceAll("*", ".*"));
  return new RegExp(`^(?:${alternatives.join("|")})$`);
}

const matchers = new Map<Ecosystem, { pattern: RegExp; library?: CryptoLibrary }[]>();

function matchersOf(ecosystem: Ecosystem): { pattern: RegExp; library?: CryptoLibrary }[] {
  const built = matchers.get(ecosystem) ?? [
    ...LIBRARIES.filter(({ packages }) => packages[ecosystem]).map((entry) => ({
      pattern: matcher(entry.packages[ecosystem]),
      library: entry,
    })),
    { pattern: matcher(OTHER_PACKAGES[ecosystem]) },
  ];
  matchers.set(ecosystem, built);
  return built;
}

export interface CryptoPackage {
  /** The library's name, or the package's. */
  name: string;
  /** The first version with one of NIST's standards, where known. */
  pqcSince?: string;
}

/** Undefined for a package that is not cryptographic. */
export function cryptoPackage(ecosystem: Ecosystem, name: string): CryptoPackage | undefined {
  const normal = normalise(ecosystem, name);
  const found = matchersOf(ecosystem).find(({ pattern }) => pattern.test(normal));
  if (!found) return undefined;
  const [pqcSince] = NIST.map((id) => found.library?.postQuantum[id])
    .filter((version) => typeof version === "string")
    .sort((left, right) => left.localeCompare(right, "en", { numeric: true }));
  return { name: found.library?.name ?? name, pqcSince };
}
