import { arg, type Library } from "../schema";
import { keyLoad, RANDOM } from "../shapes";

export const rsa: Library = {
  id: "rsa",
  name: "python-rsa",
  modules: {
    "rsa{,.key}": {
      newkeys: { algorithm: "rsa", keySize: arg("0|nbits"), operation: "keygen" },
      "{PublicKey,PrivateKey}{,.load_pkcs1,.load_pkcs1_openssl_pem,.load_pkcs1_openssl_der}": keyLoad("rsa"),
    },
    "rsa.randnum": { "{read_random_{bits,int,odd_int},randint}": RANDOM },
    "rsa.key": { gen_keys: { algorithm: "rsa", keySize: arg("0|nbits"), operation: "keygen" } },
    "rsa.core": { "{en,de}crypt_int": { algorithm: "rsa", padding: "raw" } },
    "rsa{,.pkcs1}": {
      encrypt: { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment", operation: "encrypt" },
      decrypt: { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment", operation: "decrypt" },
      "sign{,_hash}": {
        algorithm: "rsa",
        padding: "pkcs1v15",
        components: [arg("2|hash_method")],
        purpose: "signature",
        operation: "sign",
      },
      "{verify,find_signature_hash}": {
        algorithm: "rsa",
        padding: "pkcs1v15",
        purpose: "signature",
        operation: "verify",
      },
      compute_hash: { algorithm: arg("1|method_name"), purpose: "hash" },
    },
  },
};
