// Calls that each match a rule, and together are one use.
import { algorithmById, categoryOf } from "~/catalog/algorithms";
import { judge } from "~/catalog/status";
import type { Observation } from "~/contracts/finding";
import { enclosing, type Call, type Expression, type FileFacts } from "../facts/model";
import type { Resolver } from "../resolver/resolver";
import { absorbRepeatedConnections } from "./connections";
import type { Harvest } from "./matcher";
import { siteKey } from "./observations";
import { areNeighbours, originsOf } from "./origins";

/** Where a call takes its key, and where its algorithm if neither it nor its object names that. */
type Takers = Record<string, { key: number; algorithm?: number }>;

const JWT_TAKERS: Takers = { signWith: { key: 0 }, verifyWith: { key: 0 }, setSigningKey: { key: 0 } };
/** Calls that only put a name on bytes, and the calls that are given the result. */
const KEY_WRAPPERS = new Map<string, Takers>([
  ["SecretKeySpec", { init: { key: 1 }, hmacSha256: { key: 0 }, ...JWT_TAKERS }],
  ["hmacShaKeyFor", JWT_TAKERS],
  ["SymmetricSecurityKey", { SigningCredentials: { key: 0 }, IssuerSigningKey: { key: 0 } }],
  ["importKey", { deriveKey: { key: 1 }, deriveBits: { key: 1 } }],
  ["from_secret", { encode: { key: 2, algorithm: 0 }, decode: { key: 1, algorithm: 2 } }],
]);

const isLoad = ({ operation, kind }: Observation): boolean =>
  operation === "load" && (kind === "key" || kind === "certificate");
/** .NET's `RSA.Create()` names no operation, and is a key. */
const isMaterial = ({ kind, operation, algorithm }: Observation): boolean =>
  kind === "key" ||
  kind === "certificate" ||
  (operation ? operation === "keygen" || operation === "load" : categoryOf(algorithm) === "public-key");

/** Whether `part` states nothing that one of `others` does not, and is no graver. */
function isCovered(part: Observation, others: Observation[]): boolean {
  const { algorithm, components = [], keySize, curve } = part;
  const { status } = judge(part);
  return others.some(
    (other) =>
      (algorithm === "unknown" || algorithm === other.algorithm) &&
      components.every((id) => other.components?.includes(id)) &&
      (keySize ?? other.keySize) === other.keySize &&
      (curve ?? other.curve) === other.curve &&
      (status === "unknown" || status === "quantum-safe" || [status, "broken"].includes(judge(other).status)),
  );
}

/** `new Certificate(Certificate.load(path))` is one use, and so is a random source inside another. */
function absorbWrapped(resolver: Resolver, call: Call, outer: Observation[], { found, absorbed }: Harvest): boolean {
  const [argument, other] = call.args.map(({ value }) => value);
  if (!argument || other || call.form !== "new") return false;
  const isSource = argument.kind === "name" && outer.every(({ algorithm }) => algorithm === "csprng");
  const [wrapped] = isSource ? originsOf(resolver, argument) : [argument];
  if (wrapped?.kind !== "call" || wrapped === call || !areNeighbours(call, wrapped)) return false;
  const isRepeated = (part: Observation): boolean =>
    (part.operation === "load" || part.algorithm === "csprng") &&
    outer.some(({ kind, algorithm }) => kind === part.kind && algorithm === part.algorithm);
  if (!found.get(siteKey(wrapped))?.every(isRepeated)) return false;
  absorbed.add(siteKey(wrapped));
  return true;
}

/** For each call of a wrapper in a file, the calls whose findings may describe what its key is used for. */
function usersIn(resolver: Resolver, file: FileFacts, wrapper: string): Map<Call | undefined, (Call | undefined)[]> {
  return resolver.memo(`users of ${wrapper}`, file, new Map(), () => {
    const users = new Map<Call | undefined, (Call | undefined)[]>();
    for (const [name, positions] of Object.entries(KEY_WRAPPERS.get(wrapper) ?? {})) {
      for (const taker of file.calls.get(name) ?? []) {
        // A MAC's `init` takes the key alone.
        const key = taker.args[Math.min(positions.key, taker.args.length - 1)]?.value;
        const origins = key ? resolver.memo("key origins", key, [], () => originsOf(resolver, key, "file")) : [];
        const chooser = taker.args[positions.algorithm ?? -1]?.value ?? taker.callee;
        const described = origins.some(Boolean) ? [taker, ...originsOf(resolver, chooser)] : [];
        for (const origin of origins.filter(Boolean)) users.set(origin, [...(users.get(origin) ?? []), ...described]);
      }
    }
    return users;
  });
}

/** In `cipher.init(mode, new SecretKeySpec(key, name))`, the key says nothing that the cipher's finding does not. */
function absorbWrappedKey(resolver: Resolver, call: Call, keys: Observation[], { found, absorbed }: Harvest): void {
  // WebCrypto fixes a key's hash and uses at its import, but for a KDF it only takes the password.
  if (call.name === "importKey" && !keys.every(({ algorithm }) => categoryOf(algorithm) === "kdf")) return;
  // A broken cipher's key outlives the patch that replaces the cipher, and would then read as a new use.
  if (keys.some((key) => judge(key).status === "broken")) return;
  const users = usersIn(resolver, call.scope.file, call.name).get(call) ?? [];
  const uses = users.flatMap((use) => (use && found.get(siteKey(use))) || []);
  if (keys.every((key) => isCovered(key, uses))) absorbed.add(siteKey(call));
}

/** What a call is made from: its first argument, or else that of the `init` of the variable that it fills. */
function inputOf(resolver: Resolver, call: Call): Expression | undefined {
  const init = call.scope.file.calls
    .get("init")
    ?.find((other) => areNeighbours(call, other) && originsOf(resolver, other.callee).includes(call));
  return (init ?? call).args[0]?.value;
}

/** `ParseCertificate(der)` loads nothing new, where the same function has just made or loaded `der`. */
function absorbReload(resolver: Resolver, call: Call, loads: Observation[], { found, absorbed }: Harvest): void {
  // ring takes the algorithm first.
  const input = call.name === "from_pkcs8" && call.args.length > 1 ? call.args[1]?.value : inputOf(resolver, call);
  const origins = input && input.kind !== "constant" ? originsOf(resolver, input) : [];
  const isInSight = ({ scope }: Call): boolean => {
    const body = enclosing(scope, "function");
    return scope.file === call.scope.file && (!body || (body.start <= call.start && call.end <= body.end));
  };
  // A certificate is made by signing it.
  const isMade = (made: Observation): boolean =>
    isMaterial(made) || (made.operation === "sign" && loads.every(({ kind }) => kind === "certificate"));
  const isSource = (origin: Call | undefined): boolean => {
    const made = origin && origin !== call && isInSight(origin) ? found.get(siteKey(origin)) : undefined;
    // A variable that a loop fills again must not let two calls absorb each other.
    if (!origin || !made?.every(isMade) || origin.end > (input && "end" in input ? input.end : 0)) return false;
    return !absorbed.has(siteKey(origin)) && loads.every((load) => isCovered(load, made));
  };
  if (origins.length > 0 && origins.every(isSource)) absorbed.add(siteKey(call));
}

const PEM_WRITERS = ["PrivateKey", "RSAPrivateKey", "PKCS8PrivateKey", "X509"].map((name) => `PEM_write_bio_${name}`);

/** OpenSSL hands a new key or certificate to another library as PEM, through a buffer in memory. */
function absorbBufferReload(call: Call, loads: Observation[], calls: Call[], { found, absorbed }: Harvest): void {
  const { file } = call.scope;
  const isEarlier = (other: Call): boolean => other.end < call.start && areNeighbours(call, other);
  const earlier = (name: string): Call[] => file.calls.get(name)?.filter(isEarlier) ?? [];
  const namesIn = ({ start, end }: Call): string[] => file.text.slice(start, end).match(/\w+/g)?.slice(1) ?? [];
  const read = earlier("BIO_get_mem_data").at(-1);
  const [memory, buffer = ""] = read ? namesIn(read) : [];
  if (!namesIn(call).includes(buffer)) return;
  if (!PEM_WRITERS.flatMap(earlier).some((writer) => namesIn(writer)[0] === memory)) return;
  const made = calls
    .flatMap((other) => (isEarlier(other) && found.get(siteKey(other))) || [])
    .filter(({ operation }) => operation === "keygen");
  if (loads.every((load) => isCovered(load, made))) absorbed.add(siteKey(call));
}

/** In `parse_ecdsa(Der::from(bytes))`, the inner load only passes the bytes on. */
function absorbInnerLoad(call: Call, loads: Observation[], calls: Call[], { found, absorbed }: Harvest): void {
  const [inner, other] = calls.filter(({ start, end }) => call.nameStart < start && end < call.end);
  const said = inner && !other && areNeighbours(call, inner) ? found.get(siteKey(inner)) : undefined;
  const isPassed = (load: Observation): boolean =>
    isLoad(load) && load.algorithm === "unknown" && loads.every(({ kind }) => kind === load.kind);
  if (inner && said?.every(isPassed) && !absorbed.has(siteKey(call))) absorbed.add(siteKey(inner));
}

const HEADER_TAKER = /^((MAC|RSASSA|ECDSA|Ed25519)Signer|(ECDH|RSA|AES|PasswordBased)Encrypter)$/;

/** Nimbus's signers and encrypters take their algorithm from the header that they are given. */
function absorbSigner(call: Call, signers: Observation[], { found, absorbed }: Harvest): void {
  const headers = ["JWSHeader", "JWEHeader", "Builder"]
    .flatMap((name) => call.scope.file.calls.get(name) ?? [])
    .flatMap((header) => (areNeighbours(call, header) && found.get(siteKey(header))) || [])
    .filter(({ operation }) => operation === "sign" || operation === "encrypt");
  if (signers.every((signer) => isCovered(signer, headers))) absorbed.add(siteKey(call));
}

/** What fills an empty store of certificates: with objects that are loaded by other calls, or by itself. */
const STORE_ADDERS = ["add_cert", "AddCert"];
const STORE_LOADERS = ["add_file", "add_path", "set_default_paths", "AppendCertsFromPEM"];

/** A store that only holds certificates which have findings of their own loads nothing. */
function absorbStore(resolver: Resolver, call: Call, { found, absorbed }: Harvest): void {
  const madeOnIt = (names: string[]): Call[] =>
    names
      .flatMap((name) => call.scope.file.calls.get(name) ?? [])
      .filter((later) => originsOf(resolver, later.callee).includes(call));
  const added = madeOnIt(STORE_ADDERS).flatMap(({ args }) => args.flatMap(({ value }) => originsOf(resolver, value)));
  const isReported = (origin: Call | undefined): boolean =>
    origin !== undefined && areNeighbours(call, origin) && found.has(siteKey(origin));
  if (added.length > 0 && added.every(isReported) && madeOnIt(STORE_LOADERS).length === 0) absorbed.add(siteKey(call));
}

/** Go falls back on an empty pool where the system has none, and fills whichever it got. */
function absorbFallbackPool(call: Call, { found, absorbed }: Harvest): void {
  if (!call.scope.file.text.endsWith(" = ", call.start)) return;
  const system = call.scope.file.calls.get("SystemCertPool") ?? [];
  if (system.some((other) => other.end < call.start && areNeighbours(call, other) && found.has(siteKey(other))))
    absorbed.add(siteKey(call));
}

const isBareBlockCipher = ({ algorithm, mode, kind, operation }: Observation): boolean =>
  kind === "algorithm" && !mode && !operation && algorithmById(algorithm)?.primitive === "block-cipher";

/** A block cipher that is kept in a field is reported where another method gives it a mode. */
function absorbBlockCipher(call: Call, ciphers: Observation[], calls: Call[], { found, absorbed }: Harvest): void {
  const moded = calls.flatMap((other) => found.get(siteKey(other)) ?? []).filter(({ mode }) => mode);
  const isWrapped = (cipher: Observation): boolean =>
    moded.some(
      (other) =>
        isCovered(cipher, [other]) &&
        judge(other).status === judge(cipher).status &&
        other.trace?.some(({ file, line }) => file === cipher.file && line === cipher.line),
    );
  if (ciphers.every(isWrapped)) absorbed.add(siteKey(call));
}

/** These only return the curve, where other calls that name one make a key on it. */
const GO_CURVE = /^P\d{3}$/;
const isBareCurve = ({ algorithm, curve, operation, kind }: Observation): boolean =>
  algorithm === "ec" && kind === "algorithm" && curve !== undefined && operation === undefined;

/** A curve that is named again, to encode a key that the same function makes or uses. */
function absorbCurve(call: Call, curves: Observation[], calls: Call[], { found, absorbed }: Harvest): void {
  const uses = calls
    .filter((other) => areNeighbours(call, other) && !absorbed.has(siteKey(other)))
    .flatMap((other) => found.get(siteKey(other)) ?? [])
    .filter((use) => !isBareCurve(use));
  if (curves.every(({ curve }) => uses.some((use) => use.curve === curve))) absorbed.add(siteKey(call));
}

/** Call with a file's matched calls, once all of them are. */
export function absorbRepeats(resolver: Resolver, calls: Call[], harvest: Harvest): void {
  absorbRepeatedConnections(resolver, calls, harvest);
  for (const call of calls) {
    const own = harvest.found.get(siteKey(call));
    if (own?.every(isBareCurve) && GO_CURVE.test(call.name) && enclosing(call.scope, "function"))
      absorbCurve(call, own, calls, harvest);
    if (own?.every(isBareBlockCipher)) absorbBlockCipher(call, own, calls, harvest);
    if (own && call.name === "NewCertPool") absorbFallbackPool(call, harvest);
    if (own && HEADER_TAKER.test(call.name)) absorbSigner(call, own, harvest);
    if (!own || absorbWrapped(resolver, call, own, harvest) || !own.every(isLoad)) continue;
    if (KEY_WRAPPERS.has(call.name)) absorbWrappedKey(resolver, call, own, harvest);
    else if (call.args.length === 0 && own.every(({ kind }) => kind === "certificate") && !inputOf(resolver, call))
      absorbStore(resolver, call, harvest);
    else absorbReload(resolver, call, own, harvest);
    absorbInnerLoad(call, own, calls, harvest);
    if (call.scope.file.calls.has("BIO_get_mem_data")) absorbBufferReload(call, own, calls, harvest);
  }
}
