// Products name the same few settings in much the same words, so one table serves every format.
// A name only says how to read the value. Nothing is found unless the catalog knows the value too.
import { ancestors, type Directive } from "../syntax/directive";

export type SettingKind =
  | "min-version"
  | "max-version"
  | "protocols"
  | "tls-policy"
  | "ciphers"
  | "groups"
  | "signature-schemes"
  | "dh-size"
  | "rsa-size"
  | "acme-key"
  | "key-sizes"
  | "peer-authentication"
  | "suite-switch"
  | "profile"
  | "ssh-algorithms"
  | "proposals"
  | "jose"
  | "kerberos"
  | "version-switch"
  | "gnutls-priority"
  | "algorithm"
  | "full-name"
  | "mechanism"
  | "access-rule"
  | "hmac-hash"
  | "material-file"
  | "key-path"
  | "certificate"
  | "private-key";

/** Lower case, letters and digits only: `ssl-ciphers`, `SSL_CIPHERS` and `sslCiphers` are one name. */
export const squeeze = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");

export const ABOUT_TLS = /(?<!open|libre|boring|wolf|bear|polar)ssl|(?<!gnu|mbed|rus)tls/;

/** Matched against the setting's name, and against that name after those of the blocks around it. */
const SETTINGS: [kind: SettingKind, name: RegExp, path?: RegExp][] = [
  [
    "min-version",
    /(min|minimum|minimal|lowest)(allowed|supported)?(tls|ssl)?(protocol|proto)?(version|ver|protocol|tls)(enforced)?$|(versions?|protocols?|tls)min(imum)?$/,
  ],
  [
    "max-version",
    /(max|maximum|highest)(allowed|supported)?(tls|ssl)?(protocol|proto)?(version|ver|protocol|tls)$|(versions?|protocols?|tls)max(imum)?$/,
  ],
  // An IAM condition denies what is below it.
  ["min-version", /^(aws|s3)tlsversion$/],
  ["min-version", /^min$/, /(tls|ssl).*versions?min$/],
  ["max-version", /^max$/, /(tls|ssl).*versions?max$/],
  ["tls-policy", /(ssl|tls|security|negotiation|cipher)policy(name|id)?$|policyname$|referencesecuritypolicy$/],
  ["dh-size", /(dhparams?|dhkey|diffiehellman)(size|bits|length|keysize)$|dhbits$|dhparameterslength$|defaultdhparam$/],
  ["proposals", /^(ike|esp|ah|phase2alg|(esp|ah|ike)?proposals?)$/, /ipsec|swan|vpn|cipher/],
  ["rsa-size", /(?<!(min|minimum|max|maximum|required))rsa(key)?(size|bits|length)$/],
  ["acme-key", /key(type|size|length)$/, /(acmecertificate|letsencrypt|acme)key(type|size|length)$/],
  ["key-sizes", /defaultkeysize$/, /jdksecurity/],
  ["peer-authentication", /^(authby|(left|right)?auth2?)$/, /^strongswan/],
  [
    "profile",
    /^(type|profile|cacertidentifier|cacertificateidentifier)$/,
    /tlssecurityprofiletype$|pkcs12profile$|identifier$/,
  ],
  ["proposals", /(ike|esp)proposals?$/],
  ["proposals", /^(integrityalgorithm|diffiehellmangroup)$/, /securityassociationparameters/],
  ["proposals", /(phase[12]|ike|ipsec)(encryption|integrity|dhgroup)\w*$|^(dh|pfs)groups?$/],
  [
    "ssh-algorithms",
    /(kex|keyexchanges?)(algorithms|algos)?$|(hostkey|pubkeyaccepted|hostbasedaccepted|casignature)(algorithms|keytypes)$|macs$/,
  ],
  ["ssh-algorithms", /ciphers?$/, /ssh|sftp/],
  ["kerberos", /enctypes$/],
  ["version-switch", /^ssl(sslv[23]|tlsv1[0-3]?)$|^(enable)?(back|front)end(ssl30|tls1[01])(enabled)?$/],
  ["suite-switch", /^(tls\w+|tripledes)ciphersenabled$/],
  ["gnutls-priority", /(tls|cipher)priorit(y|ies)(string)?$/],
  [
    "ciphers",
    /(ciphers?|ciphersuites?|suites|cipher(list|string|spec|preferences)|(tls|ssl)\w*suite|customfeatures)(tls1[0-3]|v?1?3|preference|fallback|order)?$/,
  ],
  ["groups", /(ecdhe?curves?|ecdhegroups|curvepreferences|namedgroups|namedcurves|supportedgroups)$/],
  // The curve of a key is read with its algorithm.
  ["groups", /((?<!ecdsa|key)curves?|curveslist|curvetypes|groups|ecdhparameters)$/, ABOUT_TLS],
  ["signature-schemes", /sigalgs$|signatureschemes$|^(client)?signaturealgorithms$/],
  ["protocols", /protocols?(list|enabled)?$|versions?$|^(tls|ssl)(method)?$/],
  // Spring AMQP and RabbitMQ's client pass this to `SSLContext.getInstance`.
  ["protocols", /algorithm$/, /rabbit\w*sslalgorithm$/],
  ["profile", /^(default)?authenticationplugin$|^requesttype$/],
  ["profile", /algorithm$/, /encryptrsaalgorithm$/],
  ["jose", /(algs?|algorithms?|algo|signingmethod|encryptionmethod)$/, /jw[tsek]|jose|oauth|oidc|openid|token/],
  [
    "algorithm",
    /(algs?|algo|algorithms?|keyspec|keypairspec|keytype|digests?|digest(method|preferences)|signaturemethod|hash(er|function|method|type|name)?|encryption(method|type|mode)?|encryptmethod|cipher(method|type|name)|crypt(style|scheme)|transformation|defaultmd|password(encoder|scheme|format)|passscheme)$/,
  ],
  ["full-name", /(kdf|mac|signature|curve(name)?)$/, /^(?!curve$)/],
  ["algorithm", /^(validation|decryption)$/, /machinekey/],
  ["algorithm", /^driver$/, /hashingdriver$/],
  ["algorithm", /^encryptor$/, /devise/],
  ["mechanism", /(sasl|auth)\w*mechanisms?(inter\w+)?$|auth(method|type|host|local)$|^(method|sasl)$/],
  ["hmac-hash", /^auth$/, /^openvpn/],
  ["access-rule", /^(local|host(no)?(ssl|gssenc)?)$/],
  ["ciphers", /srtp(protection)?profiles?$|usesrtp$/],
  ["profile", /^providerid$/, /keyproviderproviderid$/],
  ["algorithm", /^(type|kty)$/, /(privatekey|keypair|secretbackendkey|properties|key|specencryption)(type|kty)$/],
  [
    "certificate",
    /^(proxy|grpc|uwsgi)?ssl(proxy)?(ca|client|trusted|machine)?certificate(chain)?(file|path)?$/,
    /^(nginx|apache)/,
  ],
  [
    "certificate",
    /ssl(key|trust)store(location)?$|^(certificate)?(key|trust)storefile$|^certificatefile$|^smtpd?tls(cert|ca)file$/,
  ],
  ["certificate", /^hostcertificate$/, /^ssh/],
  ["private-key", /^smtpd?tlskeyfile$/],
  ["private-key", /^trustedusercakeys$/, /^ssh/],
  ["private-key", /^(proxy|grpc|uwsgi)?sslcertificatekey(file)?$|^hostkey$|^ssldhparam$/, /^(nginx|apache|ssh)/],
  [
    "material-file",
    /(certs?|crt|certificate(chain)?|ca|key|pem|store)(file|filename|filepath|path|location)?$/,
    /^(?!.*defaultkeyfile$).*((?<!open)ssl|tls|jwt|(rsa|dsa)(cert|privatekey)file$)/,
  ],
  // These need no word for TLS beside them. A bare `key` needs a folder: in Kubernetes it names an entry of a Secret.
  [
    "material-file",
    /(certs?|crt|certificates?|(key|trust)store|(private|public|client|signing)key|(private|public)pem|(ca|cert)bundle|caroot|rootcas?|trustedroots?|trustanchors?|pkcs12|pfx|certificatesdefault|certificateauthorit(y|ies)|ssldh|dh\d*param(s|eters)?)(file|filename|filepath|path|location)?$|(ca|key)(file|filepath|path)$/,
    /(?<!(^|tls|req)defaultkeyfile)$/,
  ],
  ["material-file", /^(ca|key|dh|pkcs12|tls(auth|crypt(v2)?))$/, /^openvpn/],
  ["material-file", /^(identityfile|capath|sslcertdir|clientcakeys)$/],
  ["material-file", /^(pubkeys|(left|right)sigkey|file)$/, /^strongswan/],
  ["key-path", /key$/],
  [
    "material-file",
    /^(filename|location)$/,
    /(certificatechain|privatekey|trustedca|pkcs12|(key|trust)store)(filename|location)$/,
  ],
];

/** Most settings end in none of these, and are dismissed by one test. */
const ANY_NAME = new RegExp(SETTINGS.map(([, name]) => name.source).join("|"));

/** Words that tell variants of one setting apart, as in `ssh_macs_66_default` and `ssl_options.versions.1`. */
const VARIANT = /(\d|defaults?|weak|strong|modern|intermediate|old|legacy|fips|client|server|allow(ed)?|value|new)+$/;
const NAMES_A_FILE: SettingKind[] = ["certificate", "private-key", "material-file", "key-path"];

/** A list of what is switched off, or a description of what a value could be. */
const NOT_ENABLED =
  /disabl|disallow|exclu|black|blocked|blocklist|deny|denied|reject|forbid|prohibit|banned|unsupported|deprecated|remove|legacyalgorithms|ignore|^(weak|bad|insecure)(ssl|tls)?(cipher|protocol|algo|hash|mac|kex)|(ssl|tls)no(protocol|cipher)/;
const DESCRIPTIVE_BLOCK =
  /^(examples?|enum|openapiv3schema|responses|checksums?|integrity|matrix|tags|labels|matchlabels)$/;
/** An Ansible module or Terraform resource of these is one finding, whatever files it is given. */
const KEY_MODULE =
  /^(communitycrypto|communitygeneral)?(openssl(csr|certificate|pkcs12|p\w+key)|x509c|java(cert|keystore)|awskeypair|\w*((hcloud|digitalocean)sshkey|authorizedkey|deploykey|keypairv2|cloudfrontpublickey|opensshcert)$|awsiamservercert|tls(certrequest|\w+signedcert))/;

export interface SettingName {
  kind: SettingKind;
  /** The squeezed names from the product's down to the setting's own. */
  path: string;
}

const TABLE_OF_LISTS = /(ciphers|suites?|macs|kexalgorithms)_*(map|sets|profiles|by_?\w+)?$/i;

/** In `ssl_ciphers: {modern: …, old: …}` and `macs_map: {"6.5": […]}`, each entry is such a setting. */
function nameOfTable({ name, parent }: Directive, product: string): SettingName | undefined {
  const found = parent && TABLE_OF_LISTS.exec(parent.name);
  if (!found || NOT_ENABLED.test(squeeze(name))) return undefined;
  // These describe one item, and may switch it off.
  if (parent.children.some((entry) => /^(name|description|type|enabled?|state)$/i.test(entry.name))) return undefined;
  const named = settingNameOf({ ...parent, name: parent.name.slice(0, found.index) + found[1] }, product);
  return named?.kind === "ciphers" || named?.kind === "ssh-algorithms" ? named : undefined;
}

/** `product` is what the file's format says about all its settings, such as `ssh`. */
export function settingNameOf(directive: Directive, product: string): SettingName | undefined {
  const written = squeeze(directive.name.replace(/\[\d+\]$/, ""));
  if (written.length > 200) return undefined;
  const name = ANY_NAME.test(written) ? written : written.replace(VARIANT, "");
  if (!ANY_NAME.test(name)) return nameOfTable(directive, product);
  const blocks = ancestors(directive).slice(0, 8);
  // A Terraform resource's type is its first label.
  const outer = blocks.map((block) => squeeze(block.name === "resource" ? (block.args[0]?.text ?? "") : block.name));
  const isOff = NOT_ENABLED.test(name) || (blocks[0]?.name !== "resource" && NOT_ENABLED.test(outer[0] ?? ""));
  if (isOff || outer.some((block) => DESCRIPTIVE_BLOCK.test(block))) return undefined;
  const path = product + outer.reverse().join("") + name;
  const kind = SETTINGS.find(([, ownName, fullPath]) => ownName.test(name) && (fullPath?.test(path) ?? true))?.[0];
  if (kind === "material-file" && KEY_MODULE.test(outer.at(-1) ?? "")) return undefined;
  return kind && (name === written || !NAMES_A_FILE.includes(kind)) ? { kind, path } : undefined;
}
