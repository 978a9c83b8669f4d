import { part } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { CHACHA20_POLY1305, RANDOM } from "../shapes";
import { KEYED, types } from "./rustcrypto-traits";

const USES: Rule["then"] = {
  "{en,de}crypt{,_in_place,_in_place_detached}": { operation: NAME },
  // A bare block cipher treats each block on its own.
  "{en,de}crypt_{block{,s}{,_b2b,_inout},padded{,_vec,_b2b}}{,_mut}": { mode: "ecb" },
};
const ciphers = (names: string): Rules => types(names, KEYED, { purpose: "encryption", then: USES });
const aeads = (names: string): Rules => ({
  ...ciphers(names),
  [`{${names.replaceAll(" ", ",")}}.generate_nonce`]: RANDOM,
});
const inMode = (names: string, mode: string): Rules => ({
  [`${names}.{${KEYED},inner_iv_init}`]: { algorithm: arg("$type0"), mode, purpose: "encryption" },
  [names]: part({ algorithm: arg("$type0"), mode, purpose: "encryption" }),
});

/** Ciphers and their modes. */
export const CIPHERS: Library["modules"] = {
  aes: {
    ...ciphers("Aes128 Aes192 Aes256"),
    ...Object.assign(
      {},
      ...[128, 192, 256].map((keySize) => ({
        [`Aes${keySize}{Enc,Dec}{,.{${KEYED}}}`]: { algorithm: "aes", keySize, then: USES },
      })),
    ),
  },
  "aes_gcm.aes": ciphers("Aes128 Aes192 Aes256"),
  aes_gcm: { ...aeads("Aes128Gcm Aes256Gcm"), ...inMode("AesGcm", "gcm") },
  "{aes_gcm_siv,aes_siv}": aeads("Aes128GcmSiv Aes256GcmSiv Aes128SivAead Aes256SivAead"),
  "{chacha20,chacha20poly1305}": {
    ...aeads("ChaCha20 XChaCha20 ChaCha20Poly1305 XChaCha20Poly1305"),
    [`{,X}ChaCha{8,12}Poly1305.{${KEYED}}`]: CHACHA20_POLY1305,
    [`{ChaCha20Legacy,{,X}ChaCha{8,12}}.{${KEYED}}`]: { algorithm: "chacha20" },
  },
  "{salsa20,crypto_secretbox,xsalsa20poly1305}": aeads("Salsa20 XSalsa20 XSalsa20Poly1305"),
  des: { ...ciphers("Des"), [`TdesE{de,ee}{2,3}{,.{${KEYED}}}`]: { algorithm: "3des", reference: true } },
  "{blowfish,rc2,rc4,twofish,sm4,idea,cast5,camellia,serpent,aria}": ciphers(
    "Blowfish Rc2 Rc4 Twofish Sm4 Idea Cast5 Serpent {Camellia,Aria}{128,192,256}",
  ),
  cbc: inMode("{En,De}cryptor", "cbc"),
  ecb: inMode("{En,De}cryptor", "ecb"),
  "{cfb_mode,cfb8}": inMode("{,Buf}{En,De}cryptor", "cfb"),
  ctr: inMode("Ctr{32,64,128}{BE,LE}", "ctr"),
  xts_mode: inMode("Xts128", "xts"),
  ofb: inMode("Ofb", "ofb"),
  ccm: inMode("Ccm", "ccm"),
  block_modes: { ...inMode("Cbc", "cbc"), ...inMode("Ecb", "ecb"), ...inMode("Cfb", "cfb") },

  aes_kw: {
    "K{ek,w}Aes{128,192,256}.{new,from,try_from}": { algorithm: arg("$owner", { strip: "^K(ek|w)" }), mode: "kw" },
  },
  "aes_siv.siv": ciphers("Aes128Siv Aes256Siv"),
  xaes_256_gcm: { [`Xaes256Gcm.{${KEYED}}`]: { algorithm: "aes", keySize: 256, mode: "gcm" } },
  "{ascon_aead,ascon_aead128}": { [`Ascon{128,128a,Aead128}.{${KEYED}}`]: { algorithm: "ascon" } },
  ocb3: inMode("Ocb3", "ocb"),
  eax: inMode("Eax", "eax"),
};
