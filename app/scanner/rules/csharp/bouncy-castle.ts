import { named, part } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, hashLength, NAMED_RANDOM, outputLength, RANDOM, sizeOfKey } from "../shapes";
import { lastName } from "../table";

const over = (algorithm: string, more?: Rule): Rule => ({ algorithm, components: arg(0), ...more });
const KEYED: Rule["then"] = { Init: { keySize: sizeOfKey(1) } };
const mode = (name: string): Rule => ({ algorithm: arg(0), mode: name, purpose: "encryption", then: KEYED });
const GENERATOR: Rule = { operation: "keygen", then: { Init: { parameters: arg(0) } } };
const withSet = (algorithm: string): Rule => ({ algorithm, parameters: arg(0) });

/** In bits alone, or in bytes after a key. */
const SHORT_BLAKE2 = Object.fromEntries(
  [128, 160, 224].flatMap((bits) => [bits, bits / 8].map((size) => [size, { parameterSet: String(bits) }])),
);

const MODES: Rules = Object.fromEntries(
  ["Cbc", "Cfb", "Ofb", "Gcm", "Ccm", "Eax", "Ocb", "Ecb", "Cts"].map((name) => [
    `${name}BlockCipher`,
    mode(name.toLowerCase()),
  ]),
);

function postQuantum(folder: string, uses: string, name = lastName(folder)): [string, Rules] {
  const rules = {
    ...named("<>KeyPairGenerator", name, GENERATOR),
    ...named(`<>${uses}`, name),
    [`${name}KeyGenerationParameters`]: part({ parameters: arg(1) }),
  };
  return [`Org.BouncyCastle.Pqc.Crypto.${folder}`, rules];
}

const PGP_KEY_TYPES = ["RsaGeneral", "RsaSign", "Dsa", "ECDsa", "EdDsa"];
const protectsKey = (from: number): Rule => ({
  algorithm: arg(from, { map: { Null: null } }),
  purpose: "encryption",
  arity: [9, 12],
});
const PGP_KEY = arg(0, { strip: "(General|Sign|Encrypt|_Legacy)$" });

export const bouncyCastle: Library = {
  id: "bouncy-castle",
  name: "Bouncy Castle",
  modules: {
    "Org.BouncyCastle.Crypto.Digests": {
      ...named("<>Digest", "MD2 MD4 MD5 Sha1 Sha224 Sha256 Sha384 Sha512 RipeMD160 SM3 Whirlpool Tiger", {
        operation: "digest",
      }),
      ...named("<>Digest", "Shake CShake Keccak", {
        parameterSet: arg(0),
        operation: "digest",
        then: { "{DoFinal,Output,OutputFinal}": { parameters: outputLength("2|0") } },
      }),
      // The catalog has none of these.
      "{Gost3411,RipeMD{128,256,320},Skein,Dstu7564}Digest": { algorithm: "unknown", purpose: "hash" },
      Sha3Digest: { algorithm: "sha3", parameterSet: arg(0, { default: 256 }), operation: "digest" },
      Sha512tDigest: { algorithm: "sha512", parameterSet: arg(0), operation: "digest" },
      "Blake{2b,2s,3}Digest": { algorithm: NAME, parameters: hashLength("1|0", SHORT_BLAKE2), operation: "digest" },
      "Gost3411_2012_{256,512}Digest": { algorithm: "streebog", operation: "digest" },
    },
    "Org.BouncyCastle.Crypto.Engines": {
      ...named(
        "<>Engine",
        "Aes Rijndael Des DesEde Blowfish Twofish Serpent Camellia Aria Idea RC2 RC4 SM4 Seed Cast5 ChaCha XChaCha20 Salsa20 XSalsa20 RC6 Skipjack Tea Xtea Gost28147",
        { then: { ...KEYED, ProcessBlock: { arity: 4, mode: "ecb" } } },
      ),
      "Aes{Light,Fast}Engine": { algorithm: "aes", then: KEYED },
      CamelliaLightEngine: { algorithm: "camellia", then: KEYED },
      ...named("<>WrapEngine", "DesEde RC2 Camellia Aria Seed", { mode: "kw", then: KEYED }),
      "{Cast6,HC128,HC256,Isaac,Noekeon,Threefish,Vmpc,Dstu7624}Engine": {
        algorithm: "unknown",
        purpose: "encryption",
      },
      ChaCha7539Engine: { algorithm: "chacha20" },
      AesWrapEngine: { algorithm: "aes", mode: "kw", then: KEYED },
      AesWrapPadEngine: { algorithm: "aes", mode: "kwp", then: KEYED },
      Rfc3394WrapEngine: mode("kw"),
      Rfc5649WrapEngine: mode("kwp"),
      "RC5{32,64}Engine": { algorithm: "rc5" },
      IesEngine: over("ecies"),
      "Rsa{,Blinded}Engine": { algorithm: "rsa" },
      ...named("<>Engine", "ElGamal SM2"),
    },
    "Org.BouncyCastle.Crypto.Modes": {
      IBlockCipherMode: part({}),
      ...MODES,
      SicBlockCipher: mode("ctr"),
      "{,X}ChaCha20Poly1305": { algorithm: "chacha20", components: ["poly1305"] },
    },
    "Org.BouncyCastle.Crypto": {
      // A bare engine under a buffer works block by block, which is ECB.
      "{Paddings.Padded,}BufferedBlockCipher": {
        algorithm: arg(0),
        purpose: "encryption",
        then: KEYED,
        defaults: { mode: "ecb" },
        onlyIfKnown: true,
      },
      // Known types are followed to the callers that pass them.
      "I{BlockCipher,StreamCipher,AsymmetricBlockCipher,Digest,CipherParameters}": part({}),
      "AesUtilities.CreateEngine": { algorithm: "aes", then: KEYED },
      KeyGenerationParameters: part({ keySize: arg(1) }),
      "Encodings.OaepEncoding": {
        algorithm: arg(0),
        padding: "oaep",
        components: arg(1, { default: "SHA1" }),
        purpose: "key-establishment",
      },
      "Encodings.Pkcs1Encoding": { algorithm: arg(0), padding: "pkcs1v15", purpose: "key-establishment" },
      "Macs.HMac": over("hmac"),
      "Macs.CMac": over("cmac"),
      "Macs.GMac": over("gmac"),
      "Macs.{CbcBlockCipherMac,CfbBlockCipherMac,ISO9797Alg3Mac}": over("cbc-mac"),
      "Macs.KMac": { algorithm: "kmac", parameterSet: arg(0) },
      ...named("Macs.<>", "Poly1305 SipHash"),
      "Utilities.OpenSsh{PrivateKeyUtilities.ParsePrivateKeyBlob,PublicKeyUtilities.ParsePublicKey}": KEY_LOAD,
      "Prng.{DigestRandomGenerator,SP800SecureRandomBuilder}": RANDOM,
      "Operators.Asn1{Signature,Verifier}Factory": { algorithm: arg(0), purpose: "signature" },
      "Kems.MLKem{En,De}capsulator": withSet("ml-kem"),
    },
    "Org.BouncyCastle.Crypto.Parameters": {
      KeyParameter: part({ keySize: sizeOfKey(0) }),
      "{ParametersWithIV,ParametersWithRandom,AeadParameters}": part({ keySize: sizeOfKey(0) }),
      RsaKeyGenerationParameters: part({ keySize: arg(2) }),
      "{ECKeyGenerationParameters,EC{,Named}DomainParameters}": part({ curve: arg(0) }),
      "{MLKem,MLDsa,SlhDsa}KeyGenerationParameters": part({ parameters: arg(1) }),
      ...named("<>{Private,Public}KeyParameters", "Ed25519 Ed448 X25519 X448 EC Dsa", { kind: "key" }),
      ...named("<>{Private,Public}KeyParameters.From{Encoding,Seed}", "MLKem MLDsa SlhDsa", {
        kind: "key",
        operation: "load",
        parameters: arg(0),
      }),
      "Rsa{,PrivateCrt}KeyParameters": { algorithm: "rsa", kind: "key" },
    },
    "Org.BouncyCastle.Crypto.Generators": {
      ...named("<>KeyPairGenerator", "Rsa Dsa DH ElGamal Ed25519 Ed448 X25519 X448 MLKem MLDsa SlhDsa", GENERATOR),
      Pkcs5S2ParametersGenerator: { algorithm: "pbkdf2", components: arg(0, { default: "SHA1" }) },
      "Pkcs{5S1,12}ParametersGenerator": over("pbkdf1"),
      OpenSslPbeParametersGenerator: { algorithm: "pbkdf1", components: arg(0, { default: "MD5" }) },
      "Kdf{1,2}BytesGenerator": over("x963-kdf"),
      "Kdf{Counter,Feedback,DoublePipelineIteration}BytesGenerator": over("kbkdf"),
      ...named("<>ParametersGenerator", "Dsa DH ElGamal", { operation: "keygen", then: { Init: { keySize: arg(0) } } }),
      ...named("<>KeyGenerator", "Des DesEde", { operation: "keygen" }),
      ECKeyPairGenerator: { algorithm: arg(0, { default: "EC", otherwise: "ec" }), ...GENERATOR },
      DHBasicKeyPairGenerator: { algorithm: "dh", ...GENERATOR },
      HkdfBytesGenerator: over("hkdf"),
      Argon2BytesGenerator: { algorithm: "argon2" },
      "SCrypt.Generate": { algorithm: "scrypt" },
      "{BCrypt.Generate,OpenBsdBCrypt.{Generate,CheckPassword}}": { algorithm: "bcrypt" },
    },
    "Org.BouncyCastle.Crypto.Signers": {
      ...named("<>Signer", "ECDsa Dsa Ed25519{,ctx,ph} Ed448{,ph} SM2 {,EC}Gost3410", { purpose: "signature" }),
      ...named("<>Signer", "{,Hash}MLDsa {,Hash}SlhDsa", { parameters: arg(0) }),
      RsaDigestSigner: over("rsa", { padding: "pkcs1v15", purpose: "signature" }),
      PssSigner: { algorithm: "rsa", components: arg(1), padding: "pss", purpose: "signature" },
      "{Iso9796d2,Iso9796d2Pss,X931,Generic}Signer": { algorithm: "rsa", components: arg(1), purpose: "signature" },
      DsaDigestSigner: { algorithm: arg(0), components: arg(1), purpose: "signature" },
    },
    "Org.BouncyCastle.Crypto.Agreement": {
      "EC{{DH,DHC,Mqv}{,WithKdf}Basic,DHRaw,DhcRaw}Agreement": { algorithm: "ecdh" },
      SM2KeyExchange: { algorithm: "sm2", purpose: "key-establishment" },
      "Kdf.ConcatenationKdfGenerator": over("concat-kdf"),
      "DH{,Basic}Agreement": { algorithm: "dh" },
      ...named("<>Agreement", "X25519 X448"),
    },
    "Org.BouncyCastle.Math.EC.Rfc8032": named("<>.{Sign,Verify,GeneratePrivateKey,GeneratePublicKey}", "Ed25519 Ed448"),
    "Org.BouncyCastle.Math.EC.Rfc7748": named(
      "<>.{GeneratePrivateKey,GeneratePublicKey,CalculateAgreement}",
      "X25519 X448",
    ),
    ...Object.fromEntries([
      ...["Crystals.Dilithium", "Falcon", "SphincsPlus"].map((folder) => postQuantum(folder, "Signer")),
      ...["Crystals.Kyber", "Hqc", "Bike", "Cmce", "Ntru"].map((folder) =>
        postQuantum(folder, "Kem{Generator,Extractor}"),
      ),
      postQuantum("Frodo", "KEM{Generator,Extractor}"),
      postQuantum("NtruPrime", "Kem{Generator,Extractor}", "SNtruPrime"),
    ]),
    "Org.BouncyCastle.Pqc.Crypto.Lms": { "{Lms,Hss}{KeyPairGenerator,Signer}": { algorithm: "lms" } },
    "Org.BouncyCastle.Security": {
      "DigestUtilities.{GetDigest,CalculateDigest}": { algorithm: arg(0), purpose: "hash", operation: "digest" },
      "MacUtilities.{GetMac,CalculateMac}": { algorithm: arg(0), purpose: "mac", operation: "tag" },
      "CipherUtilities.GetCipher": { algorithm: arg(0, { decoder: "jca-cipher" }), purpose: "encryption", then: KEYED },
      "SignerUtilities.{GetSigner,InitSigner}": { algorithm: arg(0), purpose: "signature" },
      "AgreementUtilities.Get{Basic,Raw}Agreement": { algorithm: arg(0), purpose: "key-establishment" },
      "GeneratorUtilities.GetKey{,Pair}Generator": { algorithm: arg(0), ...GENERATOR },
      "{PrivateKeyFactory.{CreateKey,DecryptKey},PublicKeyFactory.CreateKey,JksStore}": KEY_LOAD,
      "{WrapperUtilities.GetWrapper,PbeUtilities.CreateEngine}": { algorithm: arg(0), purpose: "encryption" },
      "ParameterUtilities.CreateKeyParameter": { ...KEY_LOAD, algorithm: arg(0), keySize: sizeOfKey(1) },
      "DotNetUtilities.{ToRSA,GetRsaKeyPair,GetRsaPublicKey}": { ...KEY_LOAD, algorithm: "rsa" },
      SecureRandom: RANDOM,
      "SecureRandom.GetInstance": NAMED_RANDOM,
    },
    "Org.BouncyCastle": {
      "Pkcs.Pkcs12StoreBuilder#Set{Key,Cert}Algorithm": { algorithm: arg(0, { strip: "^Id" }), onlyIfKnown: true },
      "{OpenSsl.PemReader,Pkcs.Pkcs12Store{,Builder}}": KEY_LOAD,
      "Bcpg.OpenPgp.Pgp{Public,Secret}KeyRing{,Bundle}": KEY_LOAD,
      "Bcpg.OpenPgp.PgpEncryptedDataGenerator": { algorithm: arg(0), purpose: "encryption" },
      "Bcpg.OpenPgp.PgpSignatureGenerator": { algorithm: PGP_KEY, components: arg(1), purpose: "signature" },
      "Bcpg.OpenPgp.PgpKeyRingGenerator": protectsKey(3),
      "Bcpg.OpenPgp.PgpSecretKey": [
        { ...protectsKey(3), when: { from: "1", is: ["$present"], isNot: PGP_KEY_TYPES } },
        { ...protectsKey(6), when: { from: "1", is: PGP_KEY_TYPES } },
      ],
      "OpenSsl.PemWriter#WriteObject": { algorithm: arg(1), purpose: "encryption", arity: 4 },
      "OpenSsl.Pkcs8Generator": {
        algorithm: arg(1, { map: { PbeSha1_2DES: "PBE-SHA1-3DES" } }),
        purpose: "encryption",
        arity: 2,
      },
      "Bcpg.OpenPgp.PgpKeyPair": { ...KEY_LOAD, algorithm: PGP_KEY, arity: [3, 4] },
      "Bcpg.OpenPgp.PgpPublicKeyEncryptedData#GetDataStream": { algorithm: "unknown", purpose: "key-establishment" },
      "Bcpg.OpenPgp.Pgp{,OnePass}Signature#InitVerify": {
        algorithm: "unknown",
        purpose: "signature",
        operation: "verify",
      },
      "Cms.CmsEnvelopedDataGenerator#Generate": { algorithm: arg(1), purpose: "encryption" },
      "Cms.CmsEnvelopedDataGenerator#AddKeyTransRecipient": { algorithm: "rsa", purpose: "key-establishment" },
      "Cms.CmsSignedDataGenerator#AddSigner": { algorithm: "unknown", components: arg("2|3"), purpose: "signature" },
      "X509.X509V{1,3}CertificateGenerator#SetSignatureAlgorithm": { algorithm: arg(0), purpose: "signature" },
      "{Asn1.{X9.ECNamedCurveTable,Sec.SecNamedCurves,Nist.NistNamedCurves},Crypto.EC.CustomNamedCurves}.GetBy{Name,Oid}":
        {
          algorithm: "ec",
          curve: arg(0),
        },
      "Crypto.Agreement.Srp.Srp6{Client,Server,VerifierGenerator}": { algorithm: "srp" },
      "Crypto.Modes.GcmSivBlockCipher": { algorithm: arg(0, { default: "AES" }), mode: "gcm-siv", then: KEYED },
      "Crypto.Prng.CryptoApiRandomGenerator": RANDOM,
      "Tsp.TimeStampRequestGenerator#Generate": { algorithm: arg(0), purpose: "hash" },
      "Ocsp.CertificateID": { algorithm: arg(0), purpose: "hash", arity: 3 },
      "Tls.Dtls{Client,Server}Protocol": { algorithm: "dtls" },
      "X509.X509CertificateParser": CERTIFICATE_LOAD,
      "Pkcs.Pkcs10CertificationRequest": { algorithm: arg(0), purpose: "signature", arity: [5, 6] },
      "Tls.Tls{Client,Server}Protocol": { algorithm: "tls" },
    },
  },
};
