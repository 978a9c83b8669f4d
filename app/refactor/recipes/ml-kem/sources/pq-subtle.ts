// pq-hpke behind the calls of Web Crypto. Its keys have a CryptoKey's properties, and work only with these functions.

import * as pqHpke from "~/scanner/helpers/sources/pq-hpke";

type Usage = "encrypt" | "decrypt" | "wrapKey" | "unwrapKey";
type Bytes = ArrayBufferLike | ArrayBufferView;
type Format = "spki" | "pkcs8";
type Handle = { type: string; extractable: boolean };
type Half = "public" | "private";
type Made<H> = { type: H; extractable: boolean; algorithm: { name: string }; usages: Usage[] };
type Usages = readonly string[];
type Inner = pqHpke.Key;

const held = new WeakMap();

export async function generateKey(extractable: boolean, usages: Usages) {
  const { publicKey, privateKey } = pqHpke.generateKeyPairSync();
  return {
    publicKey: handleFor("public", publicKey, true, usages),
    privateKey: handleFor("private", privateKey, extractable, usages),
  };
}

export async function importKey(format: Format, data: Bytes, extractable: boolean, usages: Usages) {
  const key = format === "spki" ? pqHpke.createPublicKey(bufferOf(data)) : pqHpke.createPrivateKey(bufferOf(data));
  return handleFor(format === "spki" ? "public" : "private", key, extractable, usages);
}

export async function exportKey(format: Format, handle: Handle) {
  if (!handle.extractable) throw new DOMException("The key is not extractable", "InvalidAccessError");
  return copyOf(keyOf(handle, format === "spki" ? "public" : "private").export({ format: "der" }));
}

export async function encrypt(handle: Handle, data: Bytes, label?: Bytes) {
  return copyOf(pqHpke.publicEncrypt(keyOf(handle, "public"), bufferOf(data), label && bufferOf(label)));
}

export async function decrypt(handle: Handle, data: Bytes, label?: Bytes) {
  const key = keyOf(handle, "private");
  try {
    return copyOf(pqHpke.privateDecrypt(key, bufferOf(data), label && bufferOf(label)));
  } catch {
    throw new DOMException("Decryption failed", "OperationError");
  }
}

function handleFor<H extends Half>(type: H, key: Inner, extractable: boolean, wanted: Usages) {
  const possible = type === "public" ? ["encrypt", "wrapKey"] : ["decrypt", "unwrapKey"];
  const usages = possible.filter((usage) => wanted.includes(usage));
  const handle = Object.freeze({ type, extractable, algorithm: { name: "HPKE" }, usages });
  held.set(handle, key);
  return handle as Made<H>;
}

function keyOf(handle: Handle, half: Half) {
  const key = held.get(handle);
  if (!key || key.type !== half) throw new DOMException(`A post-quantum ${half} key is needed`, "InvalidAccessError");
  return key;
}

function bufferOf(data: Bytes) {
  return ArrayBuffer.isView(data) ? Buffer.from(data.buffer, data.byteOffset, data.byteLength) : Buffer.from(data);
}

/** A Buffer may share its memory with others. */
function copyOf(bytes: Buffer) {
  return new Uint8Array(bytes).buffer;
}
