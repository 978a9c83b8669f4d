import { AGREE, loads, SIGN, VERIFY } from "../idioms";
import type { Library, Rule } from "../schema";

const MESSAGE: Rule = { algorithm: "aes", keySize: 256, mode: "cbc", components: ["hmac", "sha256"] };
const keygen = (algorithm: string): Rule => ({ algorithm, operation: "keygen" });

export const olm: Library = {
  id: "olm",
  name: ["libolm", "libsignal-protocol-c", "libotr"],
  modules: {
    "": {
      olm_create_account: [keygen("ed25519"), keygen("x25519")],
      "olm_{account_generate_{one_time_keys,fallback_key},create_sas}": keygen("x25519"),
      "olm_{create_{outbound_session,inbound_session{,_from}},pk_{en,de}crypt}": { algorithm: "x25519", ...AGREE },
      olm_pk_key_from_private: loads("x25519"),
      olm_pk_signing_key_from_seed: loads("ed25519"),
      olm_init_outbound_group_session: keygen("ed25519"),
      "olm_{account,pk}_sign": { algorithm: "ed25519", ...SIGN },
      olm_ed25519_verify: { algorithm: "ed25519", ...VERIFY },
      "olm_{,group_}{en,de}crypt": MESSAGE,

      "signal_protocol_key_helper_generate_{identity_key_pair,pre_keys,signed_pre_key}": keygen("x25519"),
      session_builder_process_pre_key_bundle: { algorithm: "x25519", ...AGREE },
      "session_cipher_{encrypt,decrypt{,_pre_key}_signal_message}": MESSAGE,

      "otrl_privkey_generate{,_FILEp,_calculate}": { ...keygen("dsa"), keySize: 1024 },
      "otrl_privkey_read{,_FILEp}": loads("dsa"),
      // The protocol fixes the group, for messages and for proofs of a shared secret.
      "otrl_message_{sending,receiving,initiate_smp{,_q},respond_smp}": { algorithm: "dh", keySize: 1536, ...AGREE },
    },
  },
};
