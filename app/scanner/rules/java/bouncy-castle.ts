import { arg, NAME, type Clause, type Library, type Read, type Rule, type Rules } from "../schema";
import { expand } from "../table";
import { keyLoad, digestLength, hashLength, outputLength, RANDOM } from "../shapes";
import { KEY, part, SLH_DSA_SETS } from "./shared";

const keyed: Rule["then"] = {
  init: { operation: arg(0, { map: { true: "encrypt", false: "decrypt" } }), keySize: arg(1, KEY) },
};
const signs: Rule["then"] = {
  init: { operation: arg(0, { map: { true: "sign", false: "verify" } }), keySize: arg(1, KEY) },
};
const generator = (algorithm: Clause["algorithm"]): Rule => ({
  algorithm,
  operation: "keygen",
  then: { init: { parameters: arg(0) } },
});
const signer = (algorithm: string, more?: Clause): Rule => ({ algorithm, purpose: "signature", then: signs, ...more });
const derives = (algorithm: string, ...components: NonNullable<Clause["components"]>[]): Rule => ({
  algorithm,
  components: components.flat(),
  operation: "keyderive",
});
const withoutSuffix = arg("$name", { strip: "(KeyPair|(?<!ML)KEM)?(Generator|Extractor|Signer)$" });

const outputBits = (usual?: number): Read => arg(0, { default: usual });
const SHORT_BLAKE2 = { 16: { parameterSet: "128" }, 20: { parameterSet: "160" }, 28: { parameterSet: "224" } };
const BLAKE2_BITS = Object.fromEntries(
  Array.from({ length: 64 }, (_, index) => (index + 1) * 8).map((bits) => [bits, { parameterSet: String(bits) }]),
);
const SHORT_BLAKE3 = { ...SHORT_BLAKE2, 128: SHORT_BLAKE2[16], 160: SHORT_BLAKE2[20], 224: SHORT_BLAKE2[28] };
const HPKE_KEMS = {
  ...{ kem_P256_SHA256: "ECDH-P-256", kem_P384_SHA384: "ECDH-P-384", kem_P521_SHA512: "ECDH-P-521" },
  ...{ kem_X25519_SHA256: "X25519", kem_X448_SHA512: "X448" },
};

const DH_GROUPS = Object.fromEntries(
  expand("{rfc2409_{768,1024},rfc3526_{1536,2048,3072,4096,6144,8192},rfc7919_ffdhe{2048,3072,4096,6144,8192}}").map(
    (name) => [name, Number(/\d+$/.exec(name)?.[0])],
  ),
);

const MODES = {
  CBC: "cbc",
  CFB: "cfb",
  OFB: "ofb",
  SIC: "ctr",
  GCM: "gcm",
  CCM: "ccm",
  EAX: "eax",
  OCB: "ocb",
  CTS: "cts",
  GCMSIV: "gcm-siv",
  OpenPGPCFB: "cfb",
};
const modes: Rules = Object.fromEntries(
  Object.entries(MODES).map(([name, mode]) => [
    `${name}BlockCipher{,.newInstance}`,
    { algorithm: arg(0, mode === "gcm-siv" ? { default: "AES" } : {}), mode, purpose: "encryption", then: keyed },
  ]),
);

/** Each scheme's class-name prefix, and its package under `pqc.crypto`. */
const KEMS = {
  MLKEM: "mlkem",
  Kyber: "crystals.kyber",
  HQC: "hqc",
  Frodo: "frodo",
  FrodoKEM: "frodo",
  BIKE: "bike",
  CMCE: "cmce",
  NTRU: "ntru",
  SNTRUPrime: "ntruprime",
  XWing: "xwing",
};
const SIGNATURES = {
  MLDSA: "mldsa",
  SLHDSA: "slhdsa",
  Dilithium: "crystals.dilithium",
  SPHINCSPlus: "sphincsplus",
  Falcon: "falcon",
  "{LMS,HSS}": "lms",
  "{XMSS,XMSSMT}": "xmss",
};

/** The standardised schemes have moved from their own packages to those of the classical ones. */
function postQuantum([name, folder]: [string, string]): [string, Rule][] {
  const classes = (home: string, suffix: string): string => `{pqc.crypto.${folder},crypto.${home}}.${name}${suffix}`;
  const rows: [string, Rule][] = [
    [classes("generators", "KeyPairGenerator"), generator(withoutSuffix)],
    [classes("params", "KeyGenerationParameters"), part({ parameters: arg(1, { map: SLH_DSA_SETS }) })],
    [
      classes("params", "{Public,Private}KeyParameters"),
      {
        ...keyLoad("unknown"),
        algorithm: arg("$name", { strip: "P(ublic|rivate)Key.*" }),
        parameters: arg(0, { map: SLH_DSA_SETS }),
      },
    ],
  ];
  if (name in SIGNATURES) return [...rows, [classes("signers", "Signer"), { algorithm: withoutSuffix, then: signs }]];
  const kem = name.endsWith("KEM") ? "" : "KEM";
  return [
    ...rows,
    [classes("kems", `${kem}Generator`), { algorithm: withoutSuffix, operation: "encapsulate" }],
    [classes("kems", `${kem}Extractor`), { algorithm: withoutSuffix, operation: "decapsulate" }],
  ];
}

/** Android applications use the same classes under the name Spongy Castle. */
export const bouncyCastle: Library = {
  id: "bouncy-castle",
  name: "Bouncy Castle (provider and lightweight API)",
  modules: {
    "org.{bouncy,spongy}castle.crypto.digests": {
      "*Digest": { algorithm: NAME, operation: "digest", purpose: "hash" },
      "*Digest.newInstance": { algorithm: arg("$owner"), operation: "digest", purpose: "hash" },
      SHA3Digest: { algorithm: NAME, parameterSet: outputBits(256), operation: "digest" },
      KeccakDigest: { algorithm: NAME, parameterSet: outputBits(), operation: "digest" },
      "{SHAKE,CSHAKE,SHA512t}Digest": {
        algorithm: arg("$name", { strip: "t(?=D)" }),
        parameterSet: arg(0),
        operation: "digest",
        then: { "{doFinal,doOutput}": { parameters: outputLength(2) } },
      },
      "Blake2{b,s}Digest": [
        { algorithm: NAME, parameters: hashLength(0, BLAKE2_BITS), operation: "digest", arity: [0, 2] },
        // The keyed constructor takes the length second, in bytes.
        { algorithm: NAME, parameters: digestLength(1), operation: "digest", arity: [4, 5] },
      ],
      // It takes a small number for bytes, and a large one for bits.
      Blake3Digest: { algorithm: "blake3", parameters: hashLength(0, SHORT_BLAKE3), operation: "digest" },
      "{Null,Shortened,NonMemoable,General,Long,Encodable}Digest": [],
    },
    "org.{bouncy,spongy}castle.crypto.util": {
      "DigestFactory.create{MD5,SHA1,SHA224,SHA256,SHA384,SHA512,SHA512_224,SHA512_256,SHA3_224,SHA3_256,SHA3_384,SHA3_512,SHAKE128,SHAKE256}":
        {
          algorithm: arg("$name", { strip: "create" }),
          operation: "digest",
        },
      "{Private,Public}KeyFactory.createKey": keyLoad("unknown"),
      "OpenSSH{PrivateKeyUtil.parsePrivateKeyBlob,PublicKeyUtil.parsePublicKey}": keyLoad("unknown"),
    },
    "org.{bouncy,spongy}castle.crypto.engines": {
      "*Engine": {
        algorithm: arg("$name", { strip: "Light|Fast|Blinded|Blinding|7539|(?<=RC5)(32|64)" }),
        purpose: "encryption",
        then: { ...keyed, processBlock: { arity: 4, mode: "ecb" } },
      },
      "AESEngine.newInstance": { algorithm: "aes", then: keyed },
      RFC3394WrapEngine: { algorithm: arg(0), mode: "kw", then: keyed },
      RFC5649WrapEngine: { algorithm: arg(0), mode: "kwp", then: keyed },
      IESEngine: { algorithm: "ecies", components: arg(0) },
      NullEngine: [],
    },
    "org.{bouncy,spongy}castle.crypto.modes": {
      ...modes,
      "{,X}ChaCha20Poly1305": { algorithm: "chacha20", components: ["poly1305"], then: keyed },
    },
    "org.{bouncy,spongy}castle.crypto": {
      "{paddings.Padded,Default,}BufferedBlockCipher": {
        algorithm: arg(0),
        purpose: "encryption",
        defaults: { mode: "ecb" },
        then: keyed,
      },
      "encodings.OAEPEncoding": {
        algorithm: arg(0, { otherwise: "rsa" }),
        padding: "oaep",
        components: arg(1, { default: "SHA-1" }),
        purpose: "encryption",
        then: keyed,
      },
      "encodings.PKCS1Encoding": {
        algorithm: arg(0, { otherwise: "rsa" }),
        padding: "pkcs1v15",
        purpose: "encryption",
        then: keyed,
      },
      "hpke.HPKE": { algorithm: arg(1, { map: HPKE_KEMS }), purpose: "key-establishment" },
      "kems.{RSA,ECIES}{KEMGenerator,KEMExtractor,KeyEncapsulation}": {
        algorithm: arg("$name", { strip: "K.*" }),
        purpose: "key-establishment",
      },
      "CryptoServicesRegistrar.getSecureRandom": RANDOM,
      "prng.{SP800SecureRandomBuilder,DigestRandomGenerator}": RANDOM,
    },
    "org.{bouncy,spongy}castle.crypto.macs": {
      HMac: { algorithm: "hmac", components: arg(0), operation: "tag" },
      "{CMac,GMac}": {
        algorithm: NAME,
        components: arg(0),
        operation: "tag",
        then: { init: { keySize: arg(0, KEY) } },
      },
      "{CBCBlockCipherMac,CFBBlockCipherMac,ISO9797Alg3Mac}": {
        algorithm: "cbc-mac",
        components: arg(0),
        operation: "tag",
      },
      "{Poly1305,SipHash}": { algorithm: NAME, operation: "tag" },
      KMAC: { algorithm: "kmac", parameterSet: arg(0), operation: "tag" },
    },
    "org.{bouncy,spongy}castle.crypto.signers": {
      RSADigestSigner: signer("rsa", { components: arg(0), padding: "pkcs1v15" }),
      PSSSigner: signer("rsa", {
        parameters: arg(0, { map: { RSAEngine: {}, RSABlindedEngine: {} } }),
        components: arg(1),
        padding: "pss",
      }),
      "{ISO9796d2,ISO9796d2PSS,X931,Generic}Signer": signer("rsa", {
        parameters: arg(0, { map: { RSAEngine: {}, RSABlindedEngine: {} } }),
        components: arg(1),
      }),
      DSADigestSigner: { algorithm: arg(0), components: arg(1), purpose: "signature", then: signs },
      DSASigner: signer("dsa"),
      ECDSASigner: signer("ecdsa", { components: arg(0) }),
      HMacDSAKCalculator: part({ components: arg(0) }),
      "Ed25519{,ctx,ph}Signer": signer("ed25519"),
      "Ed448{,ph}Signer": signer("ed448"),
      SM2Signer: signer("sm2"),
      "{GOST3410,ECGOST3410{,_2012}}Signer": signer("gost3410"),
      BIP340Signer: signer("schnorr", { curve: "secp256k1" }),
      BLSSigner: signer("bls"),
      "Hash{MLDSA,SLHDSA}Signer": { algorithm: withoutSuffix, then: signs },
    },
    "org.{bouncy,spongy}castle.crypto.agreement": {
      "DH{,Basic,Unified}Agreement": { algorithm: "dh" },
      "EC{{DH,DHC,MQV}{Basic,Raw},DHC{Unified,Staged}}Agreement": {
        algorithm: "ecdh",
        then: { init: { curve: arg(0, { nearby: true }) } },
      },
      "{X25519,X448}Agreement": { algorithm: arg("$name", { strip: "Agreement" }) },
      "XDH{Basic,Unified}Agreement": { algorithm: "x25519" },
      SM2KeyExchange: { algorithm: "sm2", purpose: "key-establishment" },
      "srp.SRP6{Client,Server,VerifierGenerator}": { algorithm: "srp" },
      "jpake.JPAKEParticipant": { algorithm: "dh" },
      "kdf.ConcatenationKDFGenerator": derives("concat-kdf", arg(0)),
    },
    "org.{bouncy,spongy}castle.crypto.generators": {
      "{RSA,DSA,DH,EC,ElGamal,Ed25519,Ed448,X25519,X448,SM2,GOST3410}KeyPairGenerator": generator(withoutSuffix),
      DHBasicKeyPairGenerator: generator("dh"),
      "{DH,DSA,ElGamal}ParametersGenerator": {
        algorithm: arg("$name", { strip: "ParametersGenerator" }),
        operation: "keygen",
        then: { init: { keySize: arg(0) } },
      },
      "{DES,DESede}KeyGenerator": { algorithm: arg("$name", { strip: "KeyGenerator" }), operation: "keygen" },
      PKCS5S2ParametersGenerator: derives("pbkdf2", ["hmac"], arg(0, { default: "SHA-1" })),
      "{PKCS5S1,PKCS12}ParametersGenerator": derives("pbkdf1", arg(0)),
      OpenSSLPBEParametersGenerator: derives("pbkdf1", arg(0, { default: "MD5" })),
      HKDFBytesGenerator: derives("hkdf", arg(0)),
      "KDF{1,2}BytesGenerator": derives("x963-kdf", arg(0)),
      "KDF{Counter,Feedback,DoublePipelineIteration}BytesGenerator": derives("kbkdf", arg(0)),
      Argon2BytesGenerator: derives("argon2"),
      "SCrypt.generate": derives("scrypt"),
      "{BCrypt.generate,OpenBSDBCrypt.{generate,checkPassword}}": derives("bcrypt"),
    },
    "org.{bouncy,spongy}castle.crypto.params": {
      "{KeyParameter,ParametersWithIV,ParametersWithRandom,AEADParameters}": part({ keySize: arg(0, KEY) }),
      DHKeyGenerationParameters: part({ keySize: arg(1, { map: DH_GROUPS }) }),
      RSAKeyGenerationParameters: part({ keySize: arg(2) }),
      "{ECKeyGenerationParameters,ECDomainParameters,ECNamedDomainParameters}": part({ curve: arg(0) }),
      "{Ed25519,Ed448,X25519,X448}{Private,Public}KeyParameters": {
        ...keyLoad("unknown"),
        algorithm: arg("$name", { strip: "Parameters" }),
      },
      "RSA{,PrivateCrt}KeyParameters": keyLoad("rsa"),
      "EC{Private,Public}KeyParameters": { ...keyLoad("ec"), curve: arg(1, { nearby: true }) },
    },
    "org.{bouncy,spongy}castle.math.ec": {
      "{rfc8032.Ed25519,rfc8032.Ed448}.{sign,verify,generatePrivateKey}": { algorithm: arg("$owner") },
      "{rfc7748.X25519,rfc7748.X448}.{calculateAgreement,generatePrivateKey}": { algorithm: arg("$owner") },
    },
    "org.bouncycastle": Object.fromEntries(Object.entries({ ...KEMS, ...SIGNATURES }).flatMap(postQuantum)),
    "org.{bouncy,spongy}castle": {
      "{jce.ECNamedCurveTable.getParameterSpec,{asn1.x9.ECNamedCurveTable,crypto.ec.CustomNamedCurves,asn1.sec.SECNamedCurves,asn1.nist.NISTNamedCurves}.getBy{Name,OID}}":
        {
          algorithm: "ec",
          curve: arg(0),
        },
      "jce.spec.{ECNamedCurveGenParameterSpec,ECNamedCurveSpec,ECParameterSpec}": part({ curve: arg(0) }),
      "tls.Tls{Client,Server}Protocol": { algorithm: "tls" },
      "tls.DTLS{Client,Server}Protocol": { algorithm: "dtls" },
      "asn1.pkcs.RSA{Private,Public}Key.getInstance": keyLoad("rsa"),
      "asn1.sec.ECPrivateKey.getInstance": keyLoad("ec"),
      "jcajce.spec.{XDH,EdDSA}ParameterSpec": part({ parameters: arg(0) }),
      "jcajce.spec.{MLKEM,MLDSA,SLHDSA}ParameterSpec.fromName": part({ parameters: arg(0) }),
    },
    "org.{bouncy,spongy}castle.jcajce.provider.digest": {
      "{SHA3,Keccak}.Digest{224,256,384,512}": {
        algorithm: arg("$owner"),
        parameterSet: arg("$name", { map: { Digest224: 224, Digest256: 256, Digest384: 384, Digest512: 512 } }),
        operation: "digest",
      },
      "{MD2,MD4,MD5,SHA1,SHA224,SHA256,SHA384,SHA512,RIPEMD160,SM3,Whirlpool}.Digest": {
        algorithm: arg("$owner"),
        operation: "digest",
      },
      "{Blake2b.Blake2b{160,256,384,512},Blake2s.Blake2s{128,160,224,256}}": { algorithm: NAME, operation: "digest" },
    },
  },
};
