import type { Library } from "~/contracts/refactor";

export type Topic = "signature" | "kem" | "cipher" | "password" | "hash" | "mac" | "tls" | "ssh" | "certificate";

interface Example {
  topic: Topic;
  language: string;
  /** Absent for the platform's own implementation. */
  target?: Library;
  library: string;
  code: string;
}

function examples(
  language: string,
  library: string,
  code: Partial<Record<Topic, string>>,
  target?: Library,
): Example[] {
  return (Object.entries(code) as [Topic, string][]).map(([topic, text]) => ({
    topic,
    language,
    target,
    library,
    code: text.trim(),
  }));
}

export const EXAMPLES: readonly Example[] = [
  ...examples("python", "cryptography 50", {
    signature: `
from cryptography.hazmat.primitives.asymmetric import mldsa

private_key = mldsa.MLDSA65PrivateKey.generate()
signature = private_key.sign(message)
private_key.public_key().verify(signature, message)`,
    kem: `
from cryptography.hazmat.primitives.asymmetric import mlkem

private_key = mlkem.MLKEM768PrivateKey.generate()
secret, ciphertext = private_key.public_key().encapsulate()
assert private_key.decapsulate(ciphertext) == secret`,
    cipher: `
import os
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

key = AESGCM.generate_key(256)
nonce = os.urandom(12)
sealed = nonce + AESGCM(key).encrypt(nonce, message, None)
assert AESGCM(key).decrypt(sealed[:12], sealed[12:], None) == message`,
    password: `
import hashlib, os

salt = os.urandom(16)
derived = hashlib.scrypt(password, salt=salt, n=2**17, r=8, p=1, maxmem=2**28, dklen=32)`,
    hash: `
import hashlib

digest = hashlib.sha256(message).hexdigest()`,
    mac: `
import hashlib, hmac

tag = hmac.new(key, message, hashlib.sha256).hexdigest()`,
  }),
  ...examples("javascript", "Node 24", {
    signature: `
const { privateKey, publicKey } = crypto.generateKeyPairSync("ml-dsa-65");
const signature = crypto.sign(null, message, privateKey);
const isValid = crypto.verify(null, message, publicKey, signature);`,
    kem: `
const { privateKey, publicKey } = crypto.generateKeyPairSync("ml-kem-768");
const { sharedKey, ciphertext } = crypto.encapsulate(publicKey);
const sameKey = crypto.decapsulate(privateKey, ciphertext);`,
    cipher: `
const nonce = crypto.randomBytes(12);
const cipher = crypto.createCipheriv("aes-256-gcm", key, nonce);
const sealed = Buffer.concat([nonce, cipher.update(message), cipher.final(), cipher.getAuthTag()]);`,
    password: `
const salt = crypto.randomBytes(16);
const derived = crypto.scryptSync(password, salt, 32, { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 });`,
    hash: `const digest = crypto.createHash("sha256").update(message).digest("hex");`,
    mac: `const tag = crypto.createHmac("sha256", key).update(message).digest("hex");`,
  }),
  ...examples("java", "JDK 25", {
    signature: `
KeyPair pair = KeyPairGenerator.getInstance("ML-DSA-65").generateKeyPair();
Signature signer = Signature.getInstance("ML-DSA-65");
signer.initSign(pair.getPrivate());
signer.update(message);
byte[] signature = signer.sign();`,
    kem: `
KeyPair pair = KeyPairGenerator.getInstance("ML-KEM-768").generateKeyPair();
KEM kem = KEM.getInstance("ML-KEM");
KEM.Encapsulated sent = kem.newEncapsulator(pair.getPublic()).encapsulate();
SecretKey secret = kem.newDecapsulator(pair.getPrivate()).decapsulate(sent.encapsulation());`,
    cipher: `
byte[] nonce = new byte[12];
new SecureRandom().nextBytes(nonce);
Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce));
byte[] ciphertext = cipher.doFinal(message);`,
    password: `
byte[] salt = new byte[16];
new SecureRandom().nextBytes(salt);
byte[] derived = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
    .generateSecret(new PBEKeySpec(password, salt, 600_000, 256)).getEncoded();`,
    hash: `byte[] digest = MessageDigest.getInstance("SHA-256").digest(message);`,
    mac: `
Mac mac = Mac.getInstance("HmacSHA256");
mac.init(new SecretKeySpec(key, "HmacSHA256"));
byte[] tag = mac.doFinal(message);`,
  }),
  ...examples("go", "Go 1.27", {
    signature: `
key, err := mldsa.GenerateKey(mldsa.MLDSA65())
signature, err := key.Sign(nil, message, &mldsa.Options{})
err = mldsa.Verify(key.PublicKey(), message, signature, &mldsa.Options{})`,
  }),
  ...examples("go", "Go 1.24", {
    kem: `
key, err := mlkem.GenerateKey768()
secret, ciphertext := key.EncapsulationKey().Encapsulate()
sameSecret, err := key.Decapsulate(ciphertext)`,
    cipher: `
block, err := aes.NewCipher(key) // 32 bytes
aead, err := cipher.NewGCMWithRandomNonce(block)
sealed := aead.Seal(nil, nil, message, nil)
opened, err := aead.Open(nil, nil, sealed, nil)`,
    password: `
salt := make([]byte, 16)
rand.Read(salt)
derived, err := pbkdf2.Key(sha256.New, password, salt, 600_000, 32)`,
    hash: `digest := sha256.Sum256(message)`,
    mac: `
mac := hmac.New(sha256.New, key)
mac.Write(message)
tag := mac.Sum(nil)`,
  }),
  ...examples("c", "OpenSSL 3.5", {
    signature: `
/* Check every result: an older OpenSSL compiles this, and returns NULL. */
EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ML-DSA-65");
EVP_MD_CTX *ctx = EVP_MD_CTX_new();
EVP_DigestSignInit(ctx, NULL, NULL, NULL, key);
EVP_DigestSign(ctx, signature, &signature_length, message, message_length); /* 3309 bytes */`,
    kem: `
/* Check every result: an older OpenSSL compiles this, and returns NULL. */
EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ML-KEM-768");
EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
EVP_PKEY_encapsulate_init(ctx, NULL);
EVP_PKEY_encapsulate(ctx, ciphertext, &ciphertext_length, secret, &secret_length);`,
    cipher: `
RAND_bytes(nonce, 12);
EVP_EncryptInit_ex(ctx, EVP_aes_256_gcm(), NULL, key, nonce);
EVP_EncryptUpdate(ctx, ciphertext, &length, message, message_length);
EVP_EncryptFinal_ex(ctx, ciphertext + length, &rest);
EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_GCM_GET_TAG, 16, tag);`,
    password: `
RAND_bytes(salt, 16);
PKCS5_PBKDF2_HMAC(password, password_length, salt, 16, 600000, EVP_sha256(), 32, derived);`,
    hash: `EVP_Digest(message, message_length, digest, NULL, EVP_sha256(), NULL); /* 32 bytes */`,
    mac: `HMAC(EVP_sha256(), key, key_length, message, message_length, tag, NULL); /* 32 bytes */`,
  }),
  ...examples("csharp", ".NET 10", {
    signature: `
using var key = MLDsa.GenerateKey(MLDsaAlgorithm.MLDsa65);
byte[] signature = key.SignData(message);
bool isValid = key.VerifyData(message, signature);`,
    kem: `
using var key = MLKem.GenerateKey(MLKemAlgorithm.MLKem768);
key.Encapsulate(out byte[] ciphertext, out byte[] secret);
byte[] sameSecret = key.Decapsulate(ciphertext);`,
    cipher: `
byte[] nonce = RandomNumberGenerator.GetBytes(12), tag = new byte[16], ciphertext = new byte[message.Length];
using var aes = new AesGcm(key, tag.Length);
aes.Encrypt(nonce, message, ciphertext, tag);`,
    password: `
byte[] salt = RandomNumberGenerator.GetBytes(16);
byte[] derived = Rfc2898DeriveBytes.Pbkdf2(password, salt, 600_000, HashAlgorithmName.SHA256, 32);`,
    hash: `byte[] digest = SHA256.HashData(message);`,
    mac: `byte[] tag = HMACSHA256.HashData(key, message);`,
  }),
  ...examples("rust", "RustCrypto (ml-dsa 0.1, ml-kem 0.3, aes-gcm 0.10, hmac 0.12, pbkdf2 0.12, sha2 0.10)", {
    signature: `
let key = SigningKey::<MlDsa65>::generate();
let signature = key.sign(message);
key.verifying_key().verify(message, &signature)?;`,
    kem: `
let (private_key, public_key) = MlKem768::generate_keypair();
let (ciphertext, secret) = public_key.encapsulate();
let same_secret = private_key.decapsulate(&ciphertext);`,
    cipher: `
let nonce = Aes256Gcm::generate_nonce(&mut OsRng);
let ciphertext = Aes256Gcm::new(&key).encrypt(&nonce, message)?;`,
    password: `let derived = pbkdf2::pbkdf2_hmac_array::<Sha256, 32>(password, &salt, 600_000);`,
    hash: `let digest = Sha256::digest(message);`,
    mac: `let tag = Hmac::<Sha256>::new_from_slice(key)?.chain_update(message).finalize();`,
  }),
  ...examples("php", "PHP 7.3", {
    cipher: `
$nonce = random_bytes(12);
$ciphertext = openssl_encrypt($message, 'aes-256-gcm', $key, OPENSSL_RAW_DATA, $nonce, $tag);`,
    password: `
$stored = password_hash($password, PASSWORD_ARGON2ID);
$isValid = password_verify($password, $stored);`,
    hash: `$digest = hash('sha256', $message);`,
    mac: `$tag = hash_hmac('sha256', $message, $key);`,
  }),
  ...examples("ruby", "Ruby's openssl", {
    cipher: `
cipher = OpenSSL::Cipher.new("aes-256-gcm").encrypt
cipher.key = key
nonce = cipher.random_iv
sealed = nonce + cipher.update(message) + cipher.final + cipher.auth_tag`,
    password: `derived = OpenSSL::KDF.scrypt(password, salt: salt, N: 2**17, r: 8, p: 1, length: 32)`,
    hash: `digest = OpenSSL::Digest.hexdigest("SHA256", message)`,
    mac: `tag = OpenSSL::HMAC.hexdigest("SHA256", key, message)`,
  }),
  ...examples("shell", "OpenSSL 3.5", {
    certificate: `openssl req -x509 -newkey ML-DSA-65 -keyout private.pem -out certificate.pem -subj /CN=NAME`,
    mac: `openssl mac -digest SHA256 -macopt hexkey:KEY -in message HMAC`,
    tls: `
# Succeeds only if the server agrees to TLS 1.3 with the hybrid group.
openssl s_client -connect HOST:443 -tls1_3 -groups X25519MLKEM768 -brief </dev/null`,
    signature: `
openssl genpkey -algorithm ML-DSA-65 -out private.pem
openssl pkeyutl -sign -inkey private.pem -in message -out signature`,
    kem: `
openssl genpkey -algorithm ML-KEM-768 -out private.pem
openssl pkey -in private.pem -pubout -out public.pem`,
    hash: `openssl dgst -sha256 message`,
  }),
  ...examples("shell", "OpenSSH 9.9", {
    ssh: `
# Prints what each end offers, and what they agree on.
ssh -vv HOST true 2>&1 | grep -E 'KEXINIT|algorithms|ciphers|MACs|kex:'`,
  }),
  ...examples(
    "c",
    "wolfSSL 5.9",
    {
      signature: `
wc_MlDsaKey_Init(&key, NULL, INVALID_DEVID);
wc_MlDsaKey_SetParams(&key, WC_ML_DSA_65);
wc_MlDsaKey_MakeKey(&key, &rng);
wc_MlDsaKey_SignCtx(&key, NULL, 0, signature, &signature_length, message, message_length, &rng);`,
      kem: `
wc_MlKemKey_Init(&key, WC_ML_KEM_768, NULL, INVALID_DEVID);
wc_MlKemKey_MakeKey(&key, &rng);
wc_MlKemKey_Encapsulate(&key, ciphertext, secret, &rng);`,
    },
    "wolfssl-oqs",
  ),
  ...examples(
    "c",
    "AWS-LC",
    {
      signature: `
EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_id(EVP_PKEY_PQDSA, NULL);
EVP_PKEY_CTX_pqdsa_set_params(ctx, NID_MLDSA65);
EVP_PKEY_keygen_init(ctx);
EVP_PKEY_keygen(ctx, &key);`,
      kem: `
EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_id(EVP_PKEY_KEM, NULL);
EVP_PKEY_CTX_kem_set_params(ctx, NID_MLKEM768);
EVP_PKEY_keygen_init(ctx);
EVP_PKEY_keygen(ctx, &key);`,
    },
    "aws-crypto",
  ),
  ...examples(
    "java",
    "Tink 1.23",
    {
      signature: `
SignatureConfig.register();
KeysetHandle keys = KeysetHandle.generateNew(MlDsaParameters.create(MlDsaInstance.ML_DSA_65, Variant.NO_PREFIX));
byte[] signature = keys.getPrimitive(RegistryConfiguration.get(), PublicKeySign.class).sign(message);`,
    },
    "google-tink",
  ),
];
