import { arg, NAME, type Library, type Rule } from "../schema";
import { KEY_LOAD, RANDOM } from "../shapes";

const spec = (from: string): Rule => ({ algorithm: arg(from, { decoder: "kms-key-spec" }), onlyIfKnown: true });

/** A boto client has no type, so a keyword that only KMS takes tells its calls from others of the same name. */
const calledWith = (keyword: string, from: string, fallback?: string): Rule => ({
  algorithm: arg(from, { decoder: "kms-key-spec", default: fallback }),
  when: { from: keyword, is: ["$present"] },
  needs: keyword,
});

export const cloudKms: Library = {
  id: "cloud-kms",
  name: ["AWS KMS", "Azure Key Vault and Google Cloud KMS"],
  modules: {
    "{boto3,botocore,aioboto3}": {
      "*#create_key": [
        { ...spec("KeySpec|CustomerMasterKeySpec"), operation: "keygen" },
        { ...calledWith("Description", "KeySpec|CustomerMasterKeySpec", "SYMMETRIC_DEFAULT"), operation: "keygen" },
      ],
      "*#generate_data_key{,_pair}{,_without_plaintext}": [
        {
          algorithm: arg("KeySpec|KeyPairSpec", { decoder: "kms-key-spec" }),
          operation: "keygen",
          when: { from: "KeySpec|KeyPairSpec", is: ["$present"] },
        },
        { ...RANDOM, when: { from: "KeySpec|KeyPairSpec", is: ["$absent"] } },
      ],
      "*#{sign,verify}": { ...calledWith("SigningAlgorithm", "SigningAlgorithm"), purpose: "signature" },
      // An asymmetric key must be given its algorithm, so an absent one means a symmetric key.
      "*#encrypt": calledWith("Plaintext", "EncryptionAlgorithm", "SYMMETRIC_DEFAULT"),
      "*#decrypt": calledWith("CiphertextBlob", "EncryptionAlgorithm", "SYMMETRIC_DEFAULT"),
      "*#re_encrypt": calledWith("CiphertextBlob", "DestinationEncryptionAlgorithm", "SYMMETRIC_DEFAULT"),
      "*#get_parameters_for_import": {
        ...spec("WrappingAlgorithm"),
        parameters: arg("WrappingKeySpec", { decoder: "kms-key-spec" }),
      },
      "*#generate_random": { ...RANDOM, when: { from: "NumberOfBytes", is: ["$present"] } },
      "*#{generate_mac,verify_mac}": spec("MacAlgorithm"),
      "*#derive_shared_secret": spec("KeyAgreementAlgorithm"),
      "*#request_certificate": spec("KeyAlgorithm"),
    },
    "azure.keyvault.keys": {
      "{,aio.}KeyClient#get_random_bytes": RANDOM,
      "{,aio.}KeyClient#import_key": KEY_LOAD,
      "*#create_rsa_key": { algorithm: "rsa", keySize: arg("size"), operation: "keygen" },
      "*#create_ec_key": { algorithm: "ec", curve: arg("curve"), operation: "keygen" },
      "*#create_oct_key": { algorithm: "aes", keySize: arg("size"), operation: "keygen" },
      "{,aio.}KeyClient#create_key": {
        ...spec("1|key_type"),
        keySize: arg("size"),
        curve: arg("curve"),
        operation: "keygen",
      },
      "crypto{,.aio}.CryptographyClient#{sign,verify,encrypt,decrypt,wrap_key,unwrap_key}": {
        algorithm: arg("0|algorithm", { decoder: "jose" }),
      },
    },
    "google.cloud.{kms,kms_v1}": {
      // The key's version, which the call only names, has the algorithm.
      "*#asymmetric_sign": { algorithm: "unknown", purpose: "signature", operation: "sign" },
      "*#asymmetric_decrypt": { algorithm: "rsa", padding: "oaep", purpose: "key-establishment", operation: "decrypt" },
      "*#mac_{sign,verify}": { algorithm: "hmac" },
      "*#raw_{en,de}crypt": { algorithm: "aes", operation: NAME },
      "*#generate_random_bytes": RANDOM,
      "KeyManagementService{,Async}Client#decapsulate": { algorithm: "unknown", purpose: "key-establishment" },
      "KeyManagementService{,Async}Client#get_public_key": KEY_LOAD,
      "KeyManagementService{,Async}Client#{encrypt,decrypt}": { algorithm: "unknown", purpose: "encryption" },
    },
    "google.cloud.{kms,kms_v1}{,.types,.enums}": {
      "CryptoKeyVersion.CryptoKeyVersionAlgorithm.*": { ...spec("$name"), reference: true },
    },
  },
};
