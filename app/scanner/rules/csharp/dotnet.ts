import { AGREE, DECRYPT, ENCRYPT, loads, named, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Clause, type Library, type Read, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, RANDOM, runsKeyTool, sizeOfKey, outputLength } from "../shapes";
import { SIGNED_DOCUMENTS } from "./dotnet-documents";
import { NETWORKING, TLS_PROPERTIES } from "./dotnet-tls";

const HASHES = "MD5 SHA1 SHA256 SHA384 SHA512 SHA3_256 SHA3_384 SHA3_512 RIPEMD160";
const OLD_HASHES = "MD5 SHA1 SHA256 SHA384 SHA512";
const ONE_SHOT = "{HashData,HashDataAsync,TryHashData}";
const hashAt = (positions: string, more?: Omit<Read, "from">): Read =>
  arg(`hashAlgorithm|${positions}`, { decoder: "hash", ...more });

const oneShot = (mode: string): [string, Clause] => [`{,Try}{En,De}crypt${mode}`, { mode: mode.toLowerCase() }];
/** A key brings its own size, so an earlier `KeySize = 256` must not make it safe. */
const FORGET_SAFE_SIZE: Clause = { keySize: 0, when: { from: "$receiver.KeySize", is: [256] } };
const SYMMETRIC: Rule = {
  purpose: "encryption",
  then: {
    KeySize: { keySize: arg(0) },
    "{Key,SetKey}": [FORGET_SAFE_SIZE, { keySize: sizeOfKey(0) }],
    Mode: { mode: arg(0) },
    "Create{En,De}cryptor": [
      { ...FORGET_SAFE_SIZE, arity: 2 },
      { keySize: sizeOfKey(0), operation: NAME },
    ],
    "{En,De,TryDe}cryptKeyWrapPadded": { mode: "kwp" },
    // The last clause that applies wins, and no other mode on the same object may hide ECB.
    ...Object.fromEntries(["Cbc", "Cfb", "Ecb"].map(oneShot)),
  },
  defaults: { mode: "cbc" },
};

const SET_TO_ECB: Rule = { mode: "ecb", purpose: "encryption", when: { from: "0", is: ["CipherMode.ECB"] } };
const AES: Rule = { ...SYMMETRIC, defaults: { mode: "cbc", keySize: 256 } };

const IMPORT =
  "{FromXmlString,Import{Parameters,CspBlob,FromPem,FromEncryptedPem,{RSA,EC}PrivateKey,RSAPublicKey,{,Encrypted}Pkcs8PrivateKey,SubjectPublicKeyInfo}}";
/** No default size is assumed: a key that is created without one is nearly always replaced by an import. */
const IMPORTS: Rule["then"] = {
  [IMPORT]: { operation: "load" },
  KeySize: { keySize: arg(0) },
  GenerateKey: { curve: arg(0) },
};
const keyPair = (algorithm: string, more?: Rule): Rule => ({
  algorithm,
  keySize: arg("0|keySizeInBits|dwKeySize"),
  then: IMPORTS,
  ...more,
});
/** A private key that is exported and was never imported is the provider's own, of 1,024 bits. */
const legacyProvider = (algorithm: string): Rule[] => [
  keyPair(algorithm, { when: { from: "0|dwKeySize|parameters", is: ["$present"] } }),
  {
    algorithm,
    when: { from: "0|dwKeySize|parameters", is: ["$absent"] },
    then: {
      "{ToXmlString,Export{Parameters,CspBlob}}": {
        keySize: arg("dwKeySize", { default: 1024 }),
        operation: "keygen",
        when: { from: "0", is: [true] },
      },
      ...IMPORTS,
      [IMPORT]: { operation: "load", keySize: 0 },
    },
  },
];
const onCurve = (algorithm: string): Rule => keyPair(algorithm, { curve: arg("0|0.Curve|curve") });

const RSA = "RSA{,Cng,OpenSsl,CryptoServiceProvider}";
const ofKey = (algorithm: string, clause: Rule): Rule => ({ algorithm, keySize: arg("$receiver"), ...clause });
const rsaSignature = (positions: string, clause: Clause): Rule =>
  ofKey("rsa", { components: hashAt(positions), padding: arg("padding|2|3|4|5"), ...clause });
const rsaCipher = (clause: Clause): Rule =>
  ofKey("rsa", { padding: arg("1|2|padding|fOAEP", { map: { true: "OAEP", false: "PKCS1" } }), ...clause });
const RSA_PADDINGS = ["RSASignaturePadding.Pkcs1", "RSASignaturePadding.Pss"];
const RSA_PADDED = { when: { from: "padding|2|3|4|5", is: RSA_PADDINGS } };
/** A signature of some kind, so that its hash does not stand alone and look safe. */
const untypedSignature = (positions: string, clause: Clause): Rule => ({
  algorithm: "unknown",
  components: hashAt(positions),
  when: {
    from: "hashAlgorithm|padding|1|2|3|4|5",
    is: HASHES.split(" ").map((name) => `HashAlgorithmName.${name}`),
    isNot: RSA_PADDINGS,
  },
  ...clause,
});
const RSA_ENCRYPTION_PADDINGS = ["Pkcs1", "OaepSHA1", "OaepSHA256", "OaepSHA384", "OaepSHA512"].map(
  (name) => `RSAEncryptionPadding.${name}`,
);

const postQuantum = (type: string, algorithm: string, keys: string): Rules => ({
  [`${type}.GenerateKey`]: { algorithm, parameters: arg(0), operation: "keygen" },
  [`${type}.Import${keys}`]: loads(algorithm, {
    parameters: arg(0),
  }),
  [`${type}.Import{FromPem,FromEncryptedPem,{,Encrypted}Pkcs8PrivateKey,SubjectPublicKeyInfo}`]: loads(algorithm),
});

const postQuantumSignature = (type: string, algorithm: string, keys = "{PrivateKey,PublicKey}"): Rules => ({
  ...postQuantum(type, algorithm, type + keys),
  [`${type}#Sign{Data,PreHash,Mu}`]: { algorithm, parameters: arg("$receiver", { keep: true }), ...SIGN },
  [`${type}#Verify{Data,PreHash,Mu}`]: { algorithm, parameters: arg("$receiver", { keep: true }), ...VERIFY },
  [`X509Certificates.X509SignatureGenerator.CreateFor${type}`]: { algorithm, ...SIGN },
});

/** `Aes.Create` may be passed as a factory. What is then set on its product is out of sight. */
const factories = (rules: Rules): Rules =>
  Object.fromEntries(
    Object.entries(rules).map(([name, rule]) => [
      name,
      [rule].flat().flatMap((called): Rule[] => [called, { algorithm: called.algorithm, reference: "only" }]),
    ]),
  );

const keyOfCertificate = (type: string, algorithm: string): Rules => ({
  [`{*,X509Certificates.X509Certificate2}#Get${type}{Private,Public}Key`]: loads(algorithm, { returns: type }),
});

/** With AES, the hash is used inside PBKDF2. */
const PASSWORD_CIPHERS = {
  TripleDes3KeyPkcs12: "3DES-CBC",
  Pkcs12TripleDesSha1: "PBEWithSHA1AndDESede",
  Pbes2Aes256Sha256: "PBEWithHmacSHA256AndAES_256",
  ...Object.fromEntries(
    [128, 192, 256].map((keySize) => [
      `Aes${keySize}Cbc`,
      { algorithm: "aes", keySize, mode: "cbc", components: ["pbkdf2"] },
    ]),
  ),
};

const CRYPTOGRAPHY: Rules = {
  // Often passed as a factory, without a call.
  ...named("<>.{Create,HashDataAsync,TryHashData}", HASHES, { operation: "digest", reference: true }),
  ...named("<>.HashData", HASHES, { operation: "digest", reference: true }),
  ...named("<>{Managed,Cng,CryptoServiceProvider}{,.Create,.HashData}", OLD_HASHES, { operation: "digest" }),
  // A digest is often used as a key.
  "MD5.HashData": { algorithm: "md5", operation: "digest", reference: true, bytes: 16 },
  "SHA256.HashData": { algorithm: "sha256", operation: "digest", reference: true, bytes: 32 },
  "MD5{,CryptoServiceProvider}#ComputeHash": { part: true, bytes: 16 },
  "SHA256{,Managed,CryptoServiceProvider}#ComputeHash": { part: true, bytes: 32 },
  "RIPEMD160Managed{,.Create}": { algorithm: "ripemd160", operation: "digest" },
  ...named("<>{,.HashData,.HashDataAsync}", "Shake128 Kmac128 Kmac256"),
  ...named("<>{,.HashData,.HashDataAsync}", "Shake256", {
    parameters: outputLength("1|outputLength"),
    then: { "{Get{HashAndReset,CurrentHash},Read}": { parameters: outputLength(0) } },
  }),
  ...named(`<>{,.${ONE_SHOT}}`, `HMAC{${HASHES.replaceAll(" ", ",")}}`, { operation: "tag" }),
  [`HashAlgorithmName.{${HASHES.replaceAll(" ", ",")}}`]: { algorithm: NAME, reference: true },
  "HashAlgorithmName{,.FromOid}": { algorithm: arg(0), purpose: "hash", arity: 1 },
  "RSAEncryptionPadding.CreateOaep": { padding: "oaep", components: hashAt("0"), part: true },
  "HashAlgorithm.Create": { algorithm: arg(0, { default: "SHA1" }), purpose: "hash", operation: "digest" },
  // `HMACSHA256.Create()` is the inherited method, and gives HMAC-SHA-1.
  [`{HMAC{,${OLD_HASHES.replaceAll(" ", ",")}},KeyedHashAlgorithm}.Create`]: {
    algorithm: arg(0, { default: "HMACSHA1" }),
    purpose: "mac",
    operation: "tag",
  },
  "SymmetricAlgorithm.Create": { algorithm: arg(0, { default: "Rijndael" }), then: SYMMETRIC.then },
  "AsymmetricAlgorithm.Create": { algorithm: arg(0, { default: "RSA" }), then: SYMMETRIC.then },
  "CryptoConfig.CreateFromName": { algorithm: arg(0, { strip: "^.*#" }) },
  [`{IncrementalHash.CreateHash,CryptographicOperations.${ONE_SHOT}}`]: {
    algorithm: hashAt("0"),
    purpose: "hash",
    operation: "digest",
  },
  "{IncrementalHash.CreateHMAC,CryptographicOperations.{HmacData{,Async},TryHmacData}}": {
    algorithm: "hmac",
    components: hashAt("0"),
    operation: "tag",
  },
  PbeParameters: {
    algorithm: arg(0, { map: PASSWORD_CIPHERS }),
    components: hashAt("1"),
    purpose: "encryption",
  },
  "Protected{Data,Memory}.{Protect,Unprotect}": {
    algorithm: "unknown",
    purpose: "encryption",
    note: "Windows chooses the cipher",
  },
  "KmacXof128{,.HashData,.HashDataAsync}": { algorithm: "kmac", parameterSet: "128" },
  "KmacXof256{,.HashData,.HashDataAsync}": { algorithm: "kmac", parameterSet: "256" },
  "MLKem{Cng,OpenSsl}": loads("ml-kem"),
  "{MLDsa{Cng,OpenSsl},CompositeMLDsaCng}": loads("ml-dsa"),
  "SlhDsa{Cng,OpenSsl}": loads("slh-dsa"),
  "DSASignature{F,Def}ormatter": { algorithm: "dsa", purpose: "signature" },
  ...keyOfCertificate("ECDiffieHellman", "ecdh"),
  ...keyOfCertificate("MLKem", "ml-kem"),
  ...keyOfCertificate("SlhDsa", "slh-dsa"),
  MACTripleDES: { algorithm: "cbc-mac", components: ["3des"] },

  Rfc2898DeriveBytes: { algorithm: "pbkdf2", components: hashAt("3", { default: "SHA1" }), operation: "keyderive" },
  "Rfc2898DeriveBytes.Pbkdf2": {
    algorithm: "pbkdf2",
    components: hashAt("3|4"),
    operation: "keyderive",
    bytes: arg("4|outputLength"),
  },
  PasswordDeriveBytes: { algorithm: "pbkdf1", components: hashAt("2", { default: "SHA1" }), operation: "keyderive" },
  "HKDF.{DeriveKey,Extract,Expand}": {
    algorithm: "hkdf",
    components: hashAt("0|hashAlgorithmName"),
    operation: "keyderive",
    bytes: arg("2|outputLength"),
  },
  "SP800108HmacCounterKdf{,.DeriveBytes}": { algorithm: "kbkdf", components: hashAt("1"), operation: "keyderive" },
  "Rfc2898DeriveBytes#GetBytes": { part: true, bytes: arg(0) },
  "RandomNumberGenerator.GetBytes": { ...RANDOM, bytes: arg(0) },
  "{RNGCryptoServiceProvider{,.Create},RandomNumberGenerator.{Create,Fill,GetInt32,GetItems,GetString,GetHexString,Shuffle}}":
    RANDOM,

  ...named("<>{Managed,Cng,CryptoServiceProvider}{,.Create}", "Aes Rijndael", AES),
  ...named("<>{Cng,CryptoServiceProvider,CryptoServiceProvider.Create}", "DES TripleDES RC2", SYMMETRIC),
  ...factories({
    ...named("<>.Create", "Aes Rijndael", AES),
    ...named("<>.Create", "DES TripleDES RC2", SYMMETRIC),
    "RSA.Create": keyPair("rsa"),
    "DSA.Create": keyPair("dsa"),
    "ECDsa.Create": onCurve("ecdsa"),
    "ECDiffieHellman.Create": onCurve("ecdh"),
  }),
  // On a cipher that another file makes, where this mode is out of sight.
  ...named("<>{,Managed,CryptoServiceProvider}#Mode", "Aes Rijndael", SET_TO_ECB),
  "SymmetricAlgorithm#Mode": { algorithm: "unknown", ...SET_TO_ECB },
  ...named("<>", "AesGcm AesCcm", { keySize: sizeOfKey("0|key"), then: { "{En,De}crypt": { operation: NAME } } }),
  ChaCha20Poly1305: { algorithm: "chacha20", components: ["poly1305"] },

  "{RSA{Cng,OpenSsl}{,.Create},RSACryptoServiceProvider.Create}": keyPair("rsa"),
  RSACryptoServiceProvider: legacyProvider("rsa"),
  "{DSA{Cng,OpenSsl}{,.Create},DSACryptoServiceProvider.Create}": keyPair("dsa"),
  DSACryptoServiceProvider: legacyProvider("dsa"),
  "ECDsa{Cng,OpenSsl}{,.Create}": onCurve("ecdsa"),
  "ECDiffieHellman{Cng,OpenSsl}{,.Create}": onCurve("ecdh"),
  "ECDiffieHellmanCngPublicKey.From{ByteArray,XmlString}": loads("ecdh"),
  "ECCurve.CreateFrom{FriendlyName,Value,Oid}": { curve: arg(0), part: true },
  "CngKey.Create": { algorithm: arg(0), operation: "keygen" },
  "{CngKey.{Import,Open},SafeEvpPKeyHandle.Open{{Private,Public}KeyFromEngine,KeyFromProvider}}": loads("unknown"),
  [`${RSA}#{,Try}Sign{Data,Hash}`]: rsaSignature("1|2|3", SIGN),
  [`${RSA}#Verify{Data,Hash}`]: rsaSignature("2|1|4", VERIFY),
  [`${RSA}#{,Try}Encrypt`]: rsaCipher(ENCRYPT),
  [`${RSA}#{,Try}Decrypt`]: rsaCipher(DECRYPT),
  // The curve stays with the key's own finding: code that picks curve and hash together would give every pairing.
  "ECDsa{,Cng,OpenSsl}#{,Try}Sign{Data,Hash}": { algorithm: "ecdsa", components: hashAt("1|2|3"), ...SIGN },
  "ECDsa{,Cng,OpenSsl}#Verify{Data,Hash}": { algorithm: "ecdsa", components: hashAt("2|4"), ...VERIFY },
  "DSA{,Cng,OpenSsl,CryptoServiceProvider}#{SignData,SignHash,CreateSignature}": ofKey("dsa", {
    components: hashAt("1|3"),
    ...SIGN,
  }),
  "DSA{,Cng,OpenSsl,CryptoServiceProvider}#{VerifyData,VerifyHash,VerifySignature}": ofKey("dsa", {
    components: hashAt("2|4"),
    ...VERIFY,
  }),
  "ECDiffieHellman{,Cng,OpenSsl}#Derive{KeyMaterial,KeyFromHash,KeyFromHmac,KeyTls,RawSecretAgreement}": {
    algorithm: "ecdh",
    components: hashAt("1"),
    ...AGREE,
  },
  "RSAPKCS1Signature{F,Def}ormatter": {
    algorithm: "rsa",
    padding: "pkcs1v15",
    purpose: "signature",
    then: { SetHashAlgorithm: { components: arg(0) } },
  },
  "RSAOAEPKeyExchange{F,Def}ormatter": { algorithm: "rsa", padding: "oaep", purpose: "key-establishment" },
  "RSAPKCS1KeyExchange{F,Def}ormatter": { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment" },

  ...keyOfCertificate("RSA", "rsa"),
  ...keyOfCertificate("DSA", "dsa"),
  ...keyOfCertificate("ECDsa", "ecdsa"),
  ...keyOfCertificate("MLDsa", "ml-dsa"),
  ...keyOfCertificate("CompositeMLDsa", "ml-dsa"),
  ...postQuantum("MLKem", "ml-kem", "{PrivateSeed,{En,De}capsulationKey}"),
  "MLKem#Encapsulate": { algorithm: "ml-kem", parameters: arg("$receiver", { keep: true }), operation: "encapsulate" },
  "MLKem#Decapsulate": { algorithm: "ml-kem", parameters: arg("$receiver", { keep: true }), operation: "decapsulate" },
  ...postQuantumSignature("MLDsa", "ml-dsa", "{PrivateKey,PrivateSeed,PublicKey}"),
  ...postQuantumSignature("SlhDsa", "slh-dsa"),
  ...postQuantumSignature("CompositeMLDsa", "ml-dsa"),
};

export const dotnet: Library = {
  id: "dotnet",
  name: "System.Security.Cryptography",
  modules: {
    "System.Security.Cryptography": CRYPTOGRAPHY,
    "System.Security.Cryptography.X509Certificates": {
      "X509Certificate{,2}": { ...CERTIFICATE_LOAD, arity: [1, 3] },
      "{X509Store,X509Certificate2.CreateFrom{Pem,PemFile,EncryptedPem,EncryptedPemFile,CertFile,SignedFile},X509Certificate2Collection#Import{,FromPem,FromPemFile},X509Certificate{,2}#Import}":
        CERTIFICATE_LOAD,
      "X509Chain#Build": { algorithm: "unknown", ...VERIFY, needs: "X509Chain" },
      "X509CertificateLoader.Load{Certificate,Pkcs12,Pkcs12Collection}{,FromFile}": CERTIFICATE_LOAD,
      "{CertificateRequest.LoadSigningRequest{,Pem},X509Certificate.CreateFrom{CertFile,SignedFile}}": CERTIFICATE_LOAD,
      "Pkcs12ExportPbeParameters.{Pkcs12TripleDesSha1,Pbes2Aes256Sha256}": {
        algorithm: arg("$name", { map: PASSWORD_CIPHERS }),
        purpose: "encryption",
        reference: true,
      },
      "PublicKey.CreateFromSubjectPublicKeyInfo": loads("unknown"),
      "CertificateRevocationListBuilder#Build": { algorithm: "unknown", components: hashAt("3|4"), ...SIGN },
      "X509SignatureGenerator.CreateForRSA": { algorithm: "rsa", padding: arg(1), ...SIGN },
      "X509SignatureGenerator.CreateForECDsa": { algorithm: "ecdsa", ...SIGN },
      CertificateRequest: { algorithm: arg(1, { keep: true }), components: hashAt("2"), padding: arg(3), ...SIGN },
    },
    ...SIGNED_DOCUMENTS,
    ...NETWORKING,
    "System.IO": {
      "File.{En,De}crypt": {
        algorithm: "unknown",
        purpose: "encryption",
        note: "Windows chooses the cipher",
        arity: 1,
      },
    },
    "System.Diagnostics": { "{Process.Start,ProcessStartInfo}": runsKeyTool() },
    // On objects whose type the source does not show.
    "": {
      ...TLS_PROPERTIES,
      "*#Export": {
        algorithm: arg("$name", { map: { Export: PASSWORD_CIPHERS.Pkcs12TripleDesSha1 } }),
        purpose: "encryption",
        operation: "encrypt",
        needs: "X509ContentType",
        arity: 2,
        when: { from: "0|contentType", is: ["X509ContentType.Pkcs12", "X509ContentType.Pfx"] },
        note: "This PKCS#12 export has no choice of cipher. ExportPkcs12 can use AES.",
      },
      "*#GetCertHash{,String}": { algorithm: hashAt("0", { default: "SHA1" }), purpose: "hash", operation: "digest" },
      "*#{,Try}Sign{Data,Hash}": [{ ...rsaSignature("1|2|3", SIGN), ...RSA_PADDED }, untypedSignature("1|2|3", SIGN)],
      "*#Verify{Data,Hash}": [{ ...rsaSignature("2|4", VERIFY), ...RSA_PADDED }, untypedSignature("2|4", VERIFY)],
      "*#DeriveKeyFrom{Hash,Hmac}": { algorithm: "ecdh", components: hashAt("1"), ...AGREE, arity: [2, 5] },
      "*#{En,De}crypt": {
        ...rsaCipher({ purpose: "encryption", operation: NAME }),
        when: { from: "1", is: RSA_ENCRYPTION_PADDINGS },
      },
    },
  },
};
