import { createHash } from "node:crypto";
import { categoryOf } from "~/catalog/algorithms";
import { displayName } from "~/catalog/names";
import { judge, purposeOf } from "~/catalog/status";
import type { Crypto, Finding, Operation } from "~/contracts/finding";
import { labelOf } from "~/catalog/label";
import { algorithmAssetName, algorithmProperties, type SpecVersion } from "./algorithm";

export interface Asset {
  ref: string;
  /** The component without its reference and its evidence. */
  component: object;
  dependsOn: string[];
  occurrences: { location: string; line: number; symbol: string }[];
}

const PROTOCOL_TYPES: Record<SpecVersion, Record<string, string>> = {
  "1.6": { tls: "tls", ssl: "tls", ssh: "ssh", ipsec: "ipsec" },
  "1.7": { tls: "tls", ssl: "tls", ssh: "ssh", ipsec: "ipsec", dtls: "dtls" },
};

/** What the format has no field for, under our own prefix. An import reads it back. */
function propertiesOf(values: Record<string, string | number | undefined>): object[] {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  return given.map(([name, value]) => ({ name: `cyberseq:${name}`, value: String(value) }));
}

/** Collects the distinct components of a BOM. Findings that describe the same asset become its occurrences. */
export class AssetIndex {
  readonly #assets = new Map<string, Asset>();

  constructor(private readonly version: SpecVersion) {}

  get assets(): Iterable<Asset> {
    return this.#assets.values();
  }

  add(finding: Finding): void {
    this.#assetOf(finding).occurrences.push({ location: finding.file, line: finding.line, symbol: finding.pattern });
  }

  #intern(component: object, parts: Asset[] = [], distinguisher = ""): Asset {
    const dependsOn = [...new Set(parts.map(({ ref }) => ref))];
    const identity = JSON.stringify([component, dependsOn, distinguisher]);
    let asset = this.#assets.get(identity);
    if (!asset) {
      const ref = `crypto-${createHash("sha256").update(identity).digest("hex").slice(0, 24)}`;
      this.#assets.set(identity, (asset = { ref, component, dependsOn, occurrences: [] }));
    }
    return asset;
  }

  #cryptoAsset(name: string, crypto: Crypto, cryptoProperties: object): object {
    const { algorithm, components, maxVersion, runTimeLength, runTimeMode } = crypto;
    const { status } = judge(crypto);
    const properties = {
      algorithm,
      components: components?.join(" "),
      maxVersion,
      runTimeLength: runTimeLength ? "true" : undefined,
      runTimeMode: runTimeMode ? "true" : undefined,
      purpose: purposeOf(crypto),
      status,
    };
    return { type: "cryptographic-asset", name, cryptoProperties, properties: propertiesOf(properties) };
  }

  #parts({ components = [] }: Crypto): Asset[] {
    return components.map((algorithm) => this.#algorithm({ algorithm }));
  }

  #algorithm(crypto: Crypto, operation?: Operation): Asset {
    const properties = {
      assetType: "algorithm",
      algorithmProperties: algorithmProperties(crypto, operation, this.version),
    };
    return this.#intern(this.#cryptoAsset(algorithmAssetName(crypto), crypto, properties), this.#parts(crypto));
  }

  #keyAlgorithm({ algorithm, keySize, curve, parameterSet, purpose }: Crypto): Asset {
    return this.#algorithm({ algorithm, keySize, curve, parameterSet, purpose });
  }

  /** 1.7 replaces each named reference with one list. */
  #references(targets: Record<string, Asset | undefined>): object {
    const given = Object.entries(targets).flatMap(([field, asset]) => (asset ? [[field, asset.ref] as const] : []));
    if (this.version === "1.6") return Object.fromEntries(given);
    const typeOf = (field: string): string => (field === "subjectPublicKeyRef" ? "publicKey" : "algorithm");
    return { relatedCryptographicAssets: given.map(([field, ref]) => ({ type: typeOf(field), ref })) };
  }

  #key(finding: Finding, type: string, format: string | undefined): Asset {
    const algorithm = this.#keyAlgorithm(finding);
    const material = { type, size: finding.keySize, format, ...this.#references({ algorithmRef: algorithm }) };
    const properties = { assetType: "related-crypto-material", relatedCryptoMaterialProperties: material };
    const crypto: Finding = finding.kind === "key" ? finding : { ...finding, kind: "key", components: undefined };
    // Two keys of one size are still two keys.
    return this.#intern(
      this.#cryptoAsset(`${displayName(crypto)} key`, crypto, properties),
      [algorithm],
      finding.fingerprint,
    );
  }

  #certificate(finding: Finding): Asset {
    const { certificate, components = [] } = finding;
    const signer = components.find((id) => categoryOf(id) !== "hash") ?? finding.algorithm;
    const hashes = components.filter((id) => categoryOf(id) === "hash");
    const signature =
      components.length > 0
        ? this.#algorithm({ algorithm: signer, components: hashes, purpose: "signature" })
        : undefined;
    const publicKey = finding.algorithm === "unknown" ? undefined : this.#key(finding, "public-key", undefined);
    const certificateProperties = {
      serialNumber: this.version === "1.7" ? certificate?.serialNumber : undefined,
      subjectName: certificate?.subject,
      issuerName: certificate?.issuer,
      notValidBefore: certificate?.notBefore,
      notValidAfter: certificate?.notAfter,
      certificateFormat: certificate && (certificate.isRequest ? "PKCS#10" : "X.509"),
      ...this.#references({ signatureAlgorithmRef: signature, subjectPublicKeyRef: publicKey }),
    };
    const name = certificate?.subject || labelOf(finding);
    const component = this.#cryptoAsset(name, finding, { assetType: "certificate", certificateProperties });
    return this.#intern(
      component,
      [signature, publicKey].filter((part) => part !== undefined),
    );
  }

  #protocol(finding: Finding): Asset {
    const type = PROTOCOL_TYPES[this.version][finding.algorithm ?? ""] ?? "other";
    const properties = { assetType: "protocol", protocolProperties: { type, version: finding.version } };
    return this.#intern(this.#cryptoAsset(displayName(finding), finding, properties), this.#parts(finding));
  }

  #assetOf(finding: Finding): Asset {
    const { kind, dependency, key } = finding;
    if (kind === "library") {
      const properties = propertiesOf({ ecosystem: dependency?.ecosystem, pqcSince: dependency?.pqcSince });
      const name = dependency?.name ?? finding.library ?? finding.pattern;
      return this.#intern({ type: "library", name, version: dependency?.version?.slice(0, 1024), properties });
    }
    if (kind === "certificate") return this.#certificate(finding);
    if (kind === "key")
      return this.#key(finding, !key || key.type === "keystore" ? "key" : `${key.type}-key`, key?.format);
    return categoryOf(finding.algorithm) === "protocol"
      ? this.#protocol(finding)
      : this.#algorithm(finding, finding.operation);
  }
}
