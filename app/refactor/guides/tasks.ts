// The steps for each kind of manual work. A step assumes nothing that the finding or its judgement has not shown.
import type { Topic } from "./examples";

interface Steps {
  steps: string[];
  /** None where no code would fit. */
  example?: Topic;
}

const WIDEN = "A SHA-256 digest takes 32 bytes or 64 hex digits: widen any field or buffer that holds a whole one.";
const HYBRID_TLS =
  "Allow TLS 1.3, and put the group X25519MLKEM768 before the classical ones. A runtime that is too old refuses that name, so test the settings before a restart.";
const STORE_PASSWORDS = [
  "Where this program checks the passwords, hash them with Argon2id, scrypt or PBKDF2-HMAC-SHA256, and a random salt for each. Store the algorithm's name and parameters beside the result.",
  "Keep the old check for old records, and hash each password anew when it is next entered correctly.",
];

const STEPS = {
  hash: {
    steps: [
      "Find what takes this digest, and whether anything else computes the same one or has saved it.",
      "If nothing does, change the call to SHA-256. Otherwise change all of them together, and accept both forms until saved ones are replaced.",
      WIDEN,
    ],
    example: "hash",
  },
  /** The judgement's own steps follow. */
  "followed hash": { steps: ["Check the uses named above, then change the call to SHA-256."], example: "hash" },
  "local hash": { steps: ["Change the call to SHA-256."], example: "hash" },
  "signed digest": {
    steps: [
      "Find everything that makes or checks these signatures, released versions included.",
      "Change this digest and the hash that the signing or verifying call names to SHA-256, together.",
      "Make both signatures for as long as an old verifier is in use.",
    ],
    example: "hash",
  },
  offer: {
    steps: [
      "Find who asks for this algorithm: callers, settings or users.",
      "Move those that are free to SHA-256. Those that check someone else's digests must keep it.",
      "Remove this choice once nobody asks for it.",
    ],
    example: "hash",
  },
  implementation: {
    steps: [
      "If this file is a copy of a library, update or remove that library, and do not edit the copy.",
      "Otherwise move each caller that is free to change to the platform's SHA-256, and delete this code once none is left.",
    ],
    example: "hash",
  },
  "cipher code": {
    steps: [
      "If this file is a copy of a library, update or remove that library, and do not edit the copy.",
      "Otherwise find what each caller encrypts or signs. Move those that no format or peer binds to a quantum-safe algorithm from a maintained library.",
      "Keep this code while anything that was made with it must be read.",
    ],
  },
  library: {
    steps: [
      "Look in the library's documentation for a setting that picks the hash, or for a release that uses another.",
      "If there is neither, replace the library, or record the use as accepted.",
      "Values that it made with the old hash will no longer match after a change.",
    ],
  },
  generated: {
    steps: [
      "Find the source or the dependency that this file is made from.",
      "Change or update that, and generate the file again.",
    ],
  },
  mac: {
    steps: [
      "Find what checks or has saved these tags. If that is another party's API, it chooses the algorithm.",
      "If both sides are yours, make tags with HMAC-SHA256, and accept both forms until the old ones have expired.",
      "A whole tag then takes 32 bytes.",
    ],
    example: "mac",
  },
  password: {
    steps: [
      ...STORE_PASSWORDS,
      "If a client or a service computes this digest too, it must change with it, or the digest must stay as the new hash's input.",
    ],
    example: "password",
  },
  "sent password": {
    steps: [
      "Find the code that receives this digest. If it is another party's, that party sets the algorithm.",
      "If it is yours, the digest now works as the password, and SHA-256 would be no better. Send the password itself over TLS, and have the server keep an Argon2id, scrypt or PBKDF2-HMAC-SHA256 hash of it.",
      "Change every page and client that logs in together, and keep the old check for old records.",
    ],
  },
  "format option": {
    steps: [
      "Check that the programs which open this format support AES-256.",
      "Name AES-256 in place of this cipher, in the same call or setting. The format records which cipher was used, so old data still opens.",
      "Encrypt old data again where it must stay secret.",
    ],
  },
  "possible password": {
    steps: [
      "Find whether the digest makes a key. If so, decrypt the old data before any change, and expect old signatures to fail.",
      "Find whether the digest is sent to log in somewhere. If so, leave it, and ask that service for another method.",
      `If it is kept to check passwords, use a password hash. ${STORE_PASSWORDS[1]}`,
      "If it only tells records apart, leave the password out of it or change to SHA-256, and recompute any saved values.",
    ],
    example: "password",
  },
  "cipher key": {
    steps: [
      "Find whether another program derives the same key. If so, the two must change together.",
      "Decrypt any saved data with the old key first: a key that is derived in another way cannot read it.",
      "Derive the key with HKDF-SHA256 from a random secret, or with scrypt or PBKDF2-HMAC-SHA256 from a password.",
      "Keep the old derivation for reading, until any data saved under the old key has been encrypted again.",
    ],
    example: "password",
  },
  derivation: {
    steps: [
      "Find whether a format or another program fixes this derivation.",
      "If not, derive from passwords with Argon2id, scrypt or PBKDF2-HMAC-SHA256, and from random secrets with HKDF-SHA256.",
      "Keep the old derivation for anything that was saved under it, until that has been made anew.",
    ],
    example: "password",
  },
  random: { steps: ["If these values must be unpredictable, draw them from the system's secure generator."] },
  signature: {
    steps: [
      "List everything that verifies these signatures, and check that each can use ML-DSA.",
      "Make a new key pair, and give verifiers the public key beside the old one.",
      "Sign the whole message, with no digest argument. An ML-DSA-65 signature takes 3,309 bytes, so widen what holds it.",
      "Once old signatures have expired or been made again, remove the old key.",
    ],
    example: "signature",
  },
  "raw signature": {
    steps: [
      "Encrypting with a private key hides nothing, since the public key undoes it. Find whether it is meant to prove who wrote the data.",
      "If so, send the data beside an ML-DSA signature of it, and have its readers verify that. If it is meant to hide the data, encrypt to the reader's ML-KEM key.",
      "Keep the old code for reading until nothing in the old form is left.",
    ],
    example: "signature",
  },
  "key of a cipher": {
    steps: [
      "Move the cipher that takes this key to AES-256-GCM, with a new key of 32 random bytes.",
      "Keep this key while data that was encrypted with it must be read, and then remove it.",
    ],
    example: "cipher",
  },
  verification: {
    steps: [
      "Find who makes these signatures, and agree on an ML-DSA key with them.",
      "Accept signatures under that key beside the old one. Verify the whole message, with no digest argument.",
      "Stop accepting the old key once the signatures made with it are no longer needed.",
    ],
    example: "signature",
  },
  kem: {
    steps: [
      "Make an ML-KEM key pair for each receiver.",
      "A KEM makes a new secret and cannot carry yours: derive an AES-256-GCM key from it with HKDF, as HPKE does, and send the KEM ciphertext beside the data.",
      "A tampered KEM ciphertext gives a different secret and no error, so rely on the cipher's tag.",
      "If encrypted data is kept, keep the old private key for reading until that has been encrypted again.",
    ],
    example: "kem",
  },
  agreement: {
    steps: [
      "Check that the peer can change too: both ends need the same exchange.",
      "Add ML-KEM beside it: one side sends an ML-KEM public key, and the other answers with a ciphertext.",
      "Derive the session key from both secrets with HKDF. If the old keys also prove who the peer is, that needs ML-DSA signatures.",
    ],
    example: "kem",
  },
  key: {
    steps: [
      "Find out whether this key signs, or protects secrets. One post-quantum key cannot do both.",
      "Where its readers allow it, replace a signing key with ML-DSA, and an encryption or agreement key with ML-KEM.",
      "Give out the new public key beside the old one, then retire the old key.",
    ],
    example: "signature",
  },
  cipher: {
    steps: [
      "List everything that reads or writes this data, and check that each can change.",
      "Encrypt with AES-256-GCM, a 256-bit key from outside the code, and a fresh 12-byte nonce for each message. Start the output with a version byte.",
      "If encrypted data is kept, go on reading the old format until all of it has been encrypted again.",
    ],
    example: "cipher",
  },
  decryption: {
    steps: [
      "Find what encrypts this data. It must change first, or at the same time.",
      "Add a reader for AES-256-GCM, and tell the two formats apart by a version byte.",
      "Remove this reader once no data in the old format is left.",
    ],
    example: "cipher",
  },
  "old reader": {
    steps: [
      "Check that nothing still writes this format, and that what it reads is encrypted again with AES-256-GCM.",
      "Remove this reader once no data in the old format is left.",
    ],
    example: "cipher",
  },
  "tls suite": {
    steps: ["Log which suites peers agree on, and remove this one once none needs it."],
    example: "tls",
  },
  "tls key exchange": {
    steps: [HYBRID_TLS, "Keep this for older peers until the logs show that none needs it."],
    example: "tls",
  },
  "tls version": {
    steps: [
      "Log which versions peers use, and raise the lowest version to TLS 1.2 once none needs less.",
      "Allow TLS 1.3 too: only it has a post-quantum key exchange.",
    ],
    example: "tls",
  },
  ssh: {
    steps: [
      "Check which algorithms the peers offer, and take this one off the list once none needs it.",
      "Where both ends have it, as OpenSSH has from 9.9, put mlkem768x25519-sha256 first among the key exchanges.",
    ],
    example: "ssh",
  },
  negotiated: {
    steps: [
      "Check which algorithms the peers offer, and take this one off the list once none needs it.",
      "Ask the program's makers which version has a hybrid key exchange with ML-KEM.",
    ],
  },
  setting: {
    steps: [
      "Look up which other values the program that reads this accepts, and whether any is stronger or post-quantum.",
      "Before you change it, find what was made under the old value, and who else must accept the new one.",
    ],
  },
  certificate: {
    steps: [
      "Check that every client that validates this certificate accepts ML-DSA.",
      "Have the holder of its private key make a new key, and a certificate for it.",
      "Use both until the clients have moved, then retire the old one.",
    ],
    example: "certificate",
  },
  "public key": {
    steps: [
      "Find who holds the private half.",
      "If that is another party, keep this key until they publish a post-quantum one.",
      "If it is you, change the code that uses the key first, and then put a new key here.",
    ],
  },
  "private key": {
    steps: [
      "Find what uses this key. If it protects anything real, replace it now, and keep the new one out of the repository.",
      "Make that one post-quantum only if its users and their peers accept such keys.",
    ],
  },
  "stored secret": {
    steps: [
      "Find what uses this file or value, and whether it holds a secret that protects anything real.",
      "If so, replace that secret, and keep the new one out of the repository.",
    ],
  },
  unknown: {
    steps: [
      "Find which algorithms and key sizes can reach this call when the program runs.",
      "Where the choice is yours, allow only quantum-safe ones, and name them in the code so that a scan can see them.",
    ],
  },
} satisfies Record<string, Steps>;

export type Task = keyof typeof STEPS;
export const TASKS: Record<Task, Steps> = STEPS;
