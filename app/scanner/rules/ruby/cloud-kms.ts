import { arg, NAME, type Library, type Read } from "../schema";
import { KEY_LOAD, RANDOM } from "../shapes";

const spec = (names: string[], more?: Partial<Read>): Read =>
  arg(names.flatMap((name) => [name, `0.${name}`]).join("|"), { decoder: "kms-key-spec", ...more });
const SYMMETRIC = { default: "SYMMETRIC_DEFAULT" };

export const cloudKms: Library = {
  id: "ruby-kms",
  name: "AWS KMS SDK",
  modules: {
    "Aws.KMS": {
      "Client#create_key": {
        algorithm: spec(["key_spec", "customer_master_key_spec"], SYMMETRIC),
        operation: "keygen",
      },
      "Client#generate_data_key{,_without_plaintext}": {
        algorithm: spec(["key_spec"]),
        operation: "keygen",
        onlyIfKnown: true,
      },
      "Client#generate_data_key_pair{,_without_plaintext}": { algorithm: spec(["key_pair_spec"]), operation: "keygen" },
      "Client#{sign,verify}": { algorithm: spec(["signing_algorithm"]), purpose: "signature", operation: NAME },
      "Client#{encrypt,decrypt}": {
        algorithm: spec(["encryption_algorithm"], SYMMETRIC),
        purpose: "encryption",
        operation: NAME,
      },
      "Client#re_encrypt": { algorithm: spec(["destination_encryption_algorithm"], SYMMETRIC), purpose: "encryption" },
      "Client#get_parameters_for_import": {
        algorithm: spec(["wrapping_algorithm"]),
        parameters: spec(["wrapping_key_spec"]),
      },
      "Client#generate_random": RANDOM,
      "Client#get_public_key": KEY_LOAD,
      "Client#derive_shared_secret": { algorithm: "ecdh", operation: "keyderive" },
      "Client#{generate_mac,verify_mac}": { algorithm: spec(["mac_algorithm"]), purpose: "mac", operation: "tag" },
    },
  },
};
