// Resources that make a key or set a policy even when they name none. The defaults are each provider's documented ones.
import { DECODERS } from "~/catalog/decoders/index";
import { type Directive, select, textAt } from "../syntax/directive";
import { type Settings, valuesOf } from "../values";
import type { KeyDefaults } from "./key-parameters";
import { describeKey, readNamedAlgorithms } from "./named-algorithms";
import { optionsOf } from "./nested-settings";
import type { ProductRule } from "./servers";
import { squeeze } from "./setting-names";
import { ISSUED_CERTIFICATE, LOADED_CERTIFICATE, LOADED_KEY, type Use } from "./use";
import { readProfile } from "./vendor-settings";

interface KeyResource extends KeyDefaults {
  /** Where the key is described, below the resource. */
  within?: string[];
  fields: string[];
  algorithm?: string;
  /** The resource makes no key of its own if it has one of these. */
  unless?: string[];
  /** It makes one only if this switch is on. */
  onlyIf?: string;
  /** Where earlier versions of its API have the key's size. */
  olderBlock?: string;
}

/** A key for anything but encryption cannot be of a symmetric default kind, so its algorithm is set somewhere else. */
const USAGE_PATHS = [["key_usage"], ["purpose"], ["Properties", "KeyUsage"]];

const AWS_KMS = { algorithm: "SYMMETRIC_DEFAULT" };
const VAULT_AUTHORITY = {
  fields: ["key_type"],
  algorithm: "RSA",
  bits: 2048,
  unless: ["key_ref", "managed_key_name", "managed_key_id"],
};
const ANSIBLE_KEY = { fields: ["type"], algorithm: "RSA", bits: 4096 };

/** By Terraform type, CloudFormation type, Kubernetes group and kind, or Ansible module. */
const KEY_RESOURCES: Record<string, KeyResource> = {
  aws_kms_key: { ...AWS_KMS, fields: ["customer_master_key_spec", "key_spec"] },
  aws_acm_certificate: {
    fields: ["key_algorithm"],
    algorithm: "RSA_2048",
    unless: ["private_key", "certificate_body"],
  },
  google_kms_crypto_key: {
    within: ["version_template"],
    fields: ["algorithm"],
    algorithm: "GOOGLE_SYMMETRIC_ENCRYPTION",
  },
  google_service_account_key: { fields: ["key_algorithm"], algorithm: "RSA_2048", unless: ["public_key_data"] },
  tls_private_key: { fields: ["algorithm"], bits: 2048, curve: "P-224" },
  azurerm_key_vault_key: { fields: ["key_type"], curve: "P-256" },
  vault_pki_secret_backend_root_cert: VAULT_AUTHORITY,
  vault_pki_secret_backend_intermediate_cert_request: VAULT_AUTHORITY,
  vault_transit_secret_backend_key: { fields: ["type"], algorithm: "AES_256_GCM" },
  "AWS::KMS::Key": { ...AWS_KMS, within: ["Properties"], fields: ["KeySpec"] },
  "AWS::CertificateManager::Certificate": { within: ["Properties"], fields: ["KeyAlgorithm"], algorithm: "RSA_2048" },
  "AWS::EC2::KeyPair": {
    within: ["Properties"],
    fields: ["KeyType"],
    algorithm: "RSA",
    bits: 2048,
    unless: ["Properties.PublicKeyMaterial"],
  },
  "cert-manager.io/Certificate": {
    within: ["spec", "privateKey"],
    fields: ["algorithm"],
    algorithm: "RSA",
    bits: 2048,
    curve: "P-256",
    unless: ["spec.keyAlgorithm"],
    olderBlock: "spec",
  },
  openssl_privatekey: ANSIBLE_KEY,
  openssl_privatekey_pipe: ANSIBLE_KEY,
  openssh_keypair: { ...ANSIBLE_KEY, dsaBits: 1024, curve: "P-256" },
  user: { fields: ["ssh_key_type"], algorithm: "RSA", onlyIf: "generate_ssh_key" },
  openssl_dhparam: { fields: [], algorithm: "DH", bits: 4096 },
};

interface Listener {
  within: string[];
  policy: string;
  protocol?: string;
  fallback: string;
}

const TERRAFORM_LISTENER = {
  within: [],
  policy: "ssl_policy",
  protocol: "protocol",
  fallback: "ELBSecurityPolicy-2016-08",
};
const POLICY_RESOURCES: Record<string, Listener> = {
  aws_lb_listener: TERRAFORM_LISTENER,
  aws_alb_listener: TERRAFORM_LISTENER,
  "AWS::ElasticLoadBalancingV2::Listener": { ...TERRAFORM_LISTENER, within: ["Properties"], policy: "SslPolicy" },
  google_compute_ssl_policy: { within: [], policy: "min_tls_version", fallback: "TLS_1_0" },
  google_compute_region_ssl_policy: { within: [], policy: "min_tls_version", fallback: "TLS_1_0" },
};

/** These make or hold a certificate, for a key that is described elsewhere. */
const CERTIFICATE_RESOURCE =
  /^(tls_(self_signed_cert|locally_signed_cert|cert_request)|aws_(iam_server|iot)_certificate|AWS::IAM::ServerCertificate|google_compute_managed_ssl_certificate|openssh_cert|(x509_certificate|openssl_(csr|certificate))(_pipe)?|openssl_pkcs12|x509_crl|(community\.general\.)?java_(cert|keystore))$/;

const ISSUING_RESOURCE = /^(tls_|openssh_cert|x509_|openssl_(csr|certificate)|google_compute_managed)/;

/** These take a key that was made elsewhere. */
const LOADED_KEY_RESOURCE =
  /^(aws_(key_pair|lightsail_key_pair|cloudfront_public_key)|(hcloud|digitalocean)_ssh_key|AWS::CloudFront::PublicKey|openstack_compute_keypair_v2|github_repository_deploy_key|openssl_publickey|(ansible\.posix\.)?authorized_key)$/;

/** The providers of a Kubernetes EncryptionConfiguration. */
const SECRET_PROVIDERS: Record<string, string> = {
  aescbc: "AES-CBC",
  aesgcm: "AES-GCM",
  secretbox: "XSalsa20-Poly1305",
};

const ENVOY_CONTEXT = /\.(Down|Up)streamTlsContext$/;

const entry = <Value>(table: Record<string, Value>, name: string): Value | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** The type of a resource, and the place that stands for it. */
function typeOf(block: Directive): { type: string; at: Directive } {
  const heading = {
    ...block,
    shown: block.name === "resource" ? undefined : block.name,
    end: block.args.at(-1)?.end ?? block.start + block.name.length,
  };
  if (block.name === "resource") return { type: block.args[0]?.text ?? "", at: heading };
  const [type] = select(block, "Type");
  if (type?.args[0]?.text.startsWith("AWS::")) return { type: type.args[0].text, at: type };
  const [kind] = select(block, "kind");
  if (kind) return { type: `${textAt(block, "apiVersion")?.split("/")[0]}/${kind.args[0]?.text}`, at: kind };
  return { type: block.name.replace(/^(community\.crypto|ansible\.builtin)\./, ""), at: heading };
}

/** What a Kustomize patch leaves out stays as its base has it, and is no default. */
function isKubernetesPatch({ excerpt }: Settings, resource: Directive): boolean {
  const has = (...path: string[]): boolean => select(resource, ...path).length > 0;
  const isPartial =
    /patch|kustomization/i.test(excerpt.path) && !has("spec", "privateKey") && !has("spec", "issuerRef");
  return has("kind") && (has("$patch") || isPartial);
}

function keyUses(settings: Settings, resource: Directive, at: Directive, key: KeyResource): Use[] {
  const [block] = select(resource, ...(key.within ?? []));
  const [field] = block ? key.fields.flatMap((name) => select(block, name)) : [];
  const unsettled = { kind: "key", algorithm: "unknown", rule: "key" } as const;
  if (field?.args.length) {
    const uses = readNamedAlgorithms(settings, field, key);
    return uses.length > 0
      ? uses.map((use) => ({ ...use, rule: "key", operation: "keygen" }))
      : [{ ...unsettled, at: [field] }];
  }
  if (key.unless?.some((path) => select(resource, ...path.split(".")).length > 0)) return [];
  if (isKubernetesPatch(settings, resource)) return [];
  // A block that a template fills, or that Terraform builds at run time, may name any algorithm.
  const isDynamic = select(resource, "dynamic").some(({ args }) => args[0]?.text === key.within?.[0]);
  const isIncluded = [resource, block].some((part) => part && select(part, "Fn::Transform").length > 0);
  const hasOtherUsage =
    key.algorithm !== "RSA" &&
    USAGE_PATHS.flatMap((path) => select(resource, ...path))
      .flatMap((usage) => valuesOf(settings, usage))
      .some(({ text }) => text !== "ENCRYPT_DECRYPT");
  const isOpen =
    isDynamic ||
    isIncluded ||
    hasOtherUsage ||
    Boolean(field?.children.length) ||
    (key.within && block?.children.length === 0);
  const described = block ?? (key.olderBlock ? select(resource, key.olderBlock)[0] : undefined);
  if (isOpen) return [{ ...unsettled, at: [at] }];
  return DECODERS["kms-key-spec"](key.algorithm ?? "")
    .map((crypto): Use => ({ ...crypto, rule: "key", operation: "keygen", defaulted: ["algorithm"], at: [] }))
    .flatMap((use) => describeKey(settings, described, use, { defaults: key }))
    .map((use) => (use.at.length > 0 ? use : { ...use, at: [at] }));
}

function defaultPolicy(settings: Settings, resource: Directive, at: Directive, listener: Listener): Use[] {
  const field = (name: string): Directive[] => select(resource, ...listener.within, name);
  const protocols = field(listener.protocol ?? "").flatMap((protocol) => valuesOf(settings, protocol));
  const speaksTls = !listener.protocol || protocols.some(({ text }) => /^(HTTPS|TLS)$/i.test(text));
  if (!speaksTls || field(listener.policy).length > 0) return [];
  return DECODERS["tls-policy"](listener.fallback).map((crypto) => ({
    ...crypto,
    rule: "tls-policy",
    defaulted: ["version"],
    at: [at],
  }));
}

/** With its own certificate CloudFront admits TLS 1.0, whatever minimum stands beside it. */
function cloudFrontPolicy(settings: Settings, directive: Directive): Use[] | undefined {
  if (!directive.parent || !/^viewer_?certificate$/i.test(directive.parent.name)) return undefined;
  const own = directive.parent.children.find(({ name }) => squeeze(name) === "cloudfrontdefaultcertificate");
  const values = own ? valuesOf(settings, own).map(({ text }) => /^true$/i.test(text)) : [];
  if (directive === own && values.includes(true))
    return [{ algorithm: "tls", version: "1.0", rule: "tls-policy", defaulted: ["version"], at: [own] }];
  return values.length > 0 && !values.includes(false) ? [] : undefined;
}

/** cert-manager protects a PKCS#12 file with its oldest profile unless it is given another. */
function defaultStoreProfile(store: Directive, at: Directive): Use[] {
  if (textAt(store, "create") !== "true" || select(store, "profile").length > 0) return [];
  return readProfile("LegacyRC2").map((cipher) => ({ ...cipher, rule: "profile", defaulted: ["algorithm"], at: [at] }));
}

/** Ansible's module hashes with `apr_md5_crypt` unless it is given a scheme. */
const isDefaultHtpasswd = (task: Directive): boolean =>
  select(task, "password").length > 0 && !task.children.some(({ name }) => name.endsWith("_scheme"));

/** The setting that names a key resource's algorithm is read with its resource, which knows the defaults. */
function belongsToKeyResource(directive: Directive): boolean {
  let resource = directive.parent;
  for (let depth = 0; resource && depth < 3; depth++, resource = resource.parent) {
    const key = entry(KEY_RESOURCES, typeOf(resource).type);
    if (key && (key.within?.length ?? 0) === depth && key.fields.includes(directive.name)) return true;
  }
  return false;
}

const KEY_FIELDS = new Set(Object.values(KEY_RESOURCES).flatMap(({ fields }) => fields));

export const resourceRule: ProductRule = (settings, directive) => {
  if (directive.children.length === 0 && /^(community\.crypto\.)?openss[lh]_/.test(directive.name)) {
    // Ansible's short form: `openssl_privatekey: path=… size=2048`.
    const words = directive.args.flatMap((word) =>
      word.text.split(/\s+/).map((text) => ({ ...word, text, shown: text })),
    );
    const children = optionsOf(directive, words);
    if (children.length > 0) return resourceRule(settings, { ...directive, children });
  }
  if (directive.children.length === 0 && directive.name !== "resource") {
    if (KEY_FIELDS.has(directive.name) && belongsToKeyResource(directive)) return [];
    return cloudFrontPolicy(settings, directive);
  }
  const { type, at } = typeOf(directive);
  if (type === "pkcs12" && directive.parent?.name === "keystores") return defaultStoreProfile(directive, at);
  const key = entry(KEY_RESOURCES, type);
  if (key?.onlyIf && !/^(yes|true)$/i.test(textAt(directive, key.onlyIf) ?? "")) return undefined;
  // Symfony names a hasher after the class of user that it serves.
  if (/^(password_hashers|encoders)$/.test(type) && directive.parent?.name === "security")
    return directive.children.flatMap((hasher) => readNamedAlgorithms(settings, hasher));
  if (key) return textAt(directive, "state") === "absent" ? [] : keyUses(settings, directive, at, key);
  if (textAt(directive, "state") === "absent") return [];
  if (/^(community\.general\.)?htpasswd$/.test(type) && isDefaultHtpasswd(directive))
    return [{ algorithm: "crypt", components: ["md5"], rule: "algorithm", defaulted: ["algorithm"], at: [at] }];
  const certificate = ISSUING_RESOURCE.test(type) ? ISSUED_CERTIFICATE : LOADED_CERTIFICATE;
  if (CERTIFICATE_RESOURCE.test(type)) return [{ ...certificate, rule: "certificate", choice: type, at: [at] }];
  if (LOADED_KEY_RESOURCE.test(type)) return [{ ...LOADED_KEY, rule: "private-key", choice: type, at: [at] }];
  if (
    ENVOY_CONTEXT.test(textAt(directive, "@type") ?? "") &&
    select(directive, "common_tls_context", "tls_params").length === 0
  )
    return [{ algorithm: "tls", rule: "listener", at: select(directive, "@type") }];
  const listener = entry(POLICY_RESOURCES, type);
  if (listener) return defaultPolicy(settings, directive, at, listener);
  const provider = directive.parent?.name === "providers" ? entry(SECRET_PROVIDERS, type) : undefined;
  return DECODERS.algorithm(provider ?? "").map((crypto) => ({ ...crypto, rule: "algorithm", at: [at] }));
};
