// A signing key and an encryption key that are kept together, where one RSA key did both jobs.
// An encoded key is the signing key's DER, then the encryption key's. Needs Node.js 24.8 or later.

import * as composite from "~/scanner/helpers/sources/composite-signature";
import * as pqHpke from "~/scanner/helpers/sources/pq-hpke";

type Signing = composite.CompositeKey;
type Sealing = pqHpke.Key;
type Bytes = NodeJS.ArrayBufferView;
type Data = string | Bytes;
type KeyInput = Key | string | Buffer | { key: Key | string | Buffer; [option: string]: unknown };
type Encoding = { format: "pem" | "der"; type?: string };
type Encodings = { publicKeyEncoding?: Encoding; privateKeyEncoding?: Encoding };
type Form<E> = E extends { format: "pem" } ? string : E extends { format: "der" } ? Buffer : Key;
type KeyPair<O extends Encodings> = {
  publicKey: Form<O["publicKeyEncoding"]>;
  privateKey: Form<O["privateKeyEncoding"]>;
};
type Callback<O extends Encodings> = (
  error: Error | null,
  publicKey: KeyPair<O>["publicKey"],
  privateKey: KeyPair<O>["privateKey"],
) => void;

export class Key {
  readonly signing: Signing;
  readonly sealing: Sealing;

  constructor(signing: Signing, sealing: Sealing) {
    this.signing = signing;
    this.sealing = sealing;
  }

  get type() {
    return this.sealing.type;
  }

  equals(other: Key) {
    return this.signing.equals(other.signing) && this.sealing.equals(other.sealing);
  }

  export<E extends Encoding>(encoding: E) {
    const first = this.signing.export({ format: "der", type: this.type === "private" ? "pkcs8" : "spki" });
    const bytes = Buffer.concat([first, this.sealing.export({ format: "der" })]);
    const name = `${this.type.toUpperCase()} KEY`;
    const lines = bytes.toString("base64").replace(/.{1,64}/g, "$&\n");
    return (encoding.format === "pem" ? `-----BEGIN ${name}-----\n${lines}-----END ${name}-----\n` : bytes) as Form<E>;
  }
}

export function generateKeyPairSync<O extends Encodings = Record<string, undefined>>(encodings?: O) {
  const signing = composite.generateKeyPairSync();
  const privateKey = new Key(signing.privateKey, pqHpke.generateKeyPairSync().privateKey);
  const publicKey = createPublicKey(privateKey);
  return {
    publicKey: encodings?.publicKeyEncoding ? publicKey.export(encodings.publicKeyEncoding) : publicKey,
    privateKey: encodings?.privateKeyEncoding ? privateKey.export(encodings.privateKeyEncoding) : privateKey,
  } as KeyPair<O>;
}

export function generateKeyPair<O extends Encodings>(encodings: O, callback: Callback<O>) {
  const { publicKey, privateKey } = generateKeyPairSync(encodings);
  process.nextTick(callback, null, publicKey, privateKey);
}

export function createPrivateKey(input: KeyInput) {
  const key = readKey(input);
  if (key.type !== "private") throw new Error("A private key is needed");
  return key;
}

export function createPublicKey(input: KeyInput) {
  const key = readKey(input);
  if (key.type === "public") return key;
  return new Key(composite.createPublicKey(key.signing), pqHpke.createPublicKey(key.sealing));
}

export function publicEncrypt(recipient: KeyInput, plaintext: Data, label?: Data) {
  return pqHpke.publicEncrypt(readKey(recipient).sealing, plaintext, label);
}

export function privateDecrypt(recipient: KeyInput, message: Data, label?: Data) {
  return pqHpke.privateDecrypt(readKey(recipient).sealing, message, label);
}

export function sign(data: Bytes, privateKey: KeyInput) {
  return composite.sign(data, createPrivateKey(privateKey).signing);
}

export function verify(data: Bytes, publicKey: KeyInput, signature: Uint8Array) {
  return composite.verify(data, createPublicKey(publicKey).signing, signature);
}

function readKey(input: KeyInput) {
  const given = typeof input === "object" && "key" in input ? input.key : input;
  if (given instanceof Key) return given;
  const pem = /-----BEGIN [A-Z ]+-----([^-]*)-----END/.exec(given.toString())?.[1];
  const bytes = pem ? Buffer.from(pem, "base64") : Buffer.from(given);
  const count = Math.max(bytes.readUInt8(1) - 0x80, 0);
  const end = 2 + count + (count ? bytes.readUIntBE(2, count) : bytes.readUInt8(1));
  const [first, second] = [bytes.subarray(0, end), bytes.subarray(end)];
  // A private encryption key is a seed, and a public one is far longer.
  if (second.length < 128)
    return new Key(
      composite.createPrivateKey({ key: first, format: "der", type: "pkcs8" }),
      pqHpke.createPrivateKey(second),
    );
  return new Key(
    composite.createPublicKey({ key: first, format: "der", type: "spki" }),
    pqHpke.createPublicKey(second),
  );
}
