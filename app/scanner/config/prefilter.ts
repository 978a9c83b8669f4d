// Parsing is the cost, so a text is parsed only if it has something that a rule could report.

const anyOf = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join("|")})`;

const PROGRAM = anyOf(
  /(?:openssl|keytool|ssh[-_]?keygen)(?![-_/.](?!exe|bin|cmd|path|cli|privatekey|dhparam))/,
  /openssh_keypair|certbot |acme\.sh"? |htpasswd [-$."]|(?:md5|sha1|sha)sum\b|luksformat|wg genkey|age-keygen|-gen(?:erate)?-key/,
  /certutil |certtool |pki --gen|easyrsa[^\n]{0,200} (?:build-|gen-req|gen-dh)|--kty|(?:dnssec|ldns|tsig)-keygen|\| ?argon2 |mkpasswd-pbkdf2|opendkim-genkey|new-selfsignedcert/,
  /dropbearkey |puttygen |mkcert |mkpasswd |signtool|doveadm"? pw |--genkey/,
  /gpgv |gpg2? [^\n]{0,200}--(?:verify|(?:detach-|clear-?)?sig|(?:en|de)crypt|symmetric)|(?:cosign|minisign|apksigner) [-a-z]|\bage -[-a-z]/,
  /slappasswd|security import |chpasswd -|dkim_keygen|crypto-policies --set|\bstep (?:ca|certificate|crypto) |(?:ssh|scp) [^\n]{0,200}?-i |\/dev\/u?random|encrypt=['"]?\w+_crypt/,
  /gen(?:ca|(?:self)?signedcert|privatekey) |cryptaes|password_hash|\| ?(?:md5|sha1|bcrypt|hash\()|(?:md5|sha1|bcrypt|uuidv5|rsadecrypt)\(/,
  /(?:openssl|keytool)_(?:binary|csr|certificate|pkcs12|publickey)|ssh [^\n]{0,200}-[cm] \w+-/,
);

/** Settings that give a finding whatever their value is. */
const SETTING = anyOf(
  /ssl[-_]?(?:proxy)?(?:protocols?\b|engine\s|certificate|cacertificate|min-|default-|policy|ciphers?|ecdh)/,
  /ssl.enabled.protocols|ssl\.protocol|tls[-_.]?(?:min|max|version|protocol|cert_file)|min\w{0,5}[-_.]?(?:tls|protocol)/,
  /(?:listen|bind|server)[ \t][^\n]{0,200}[ \t](?:ssl|quic)\b|(?:ssl\.|[ \t]|certificate)(?:key|trust)-?store(?:\.location|file)?[ \t]*[=:]/,
  /hostkey[ \t]|default_(?:bits|md)|dh[-_.]?(?:param|key|group|bits)|protocol[ \t]+[\d,]*1\b/,
  /\.(?:pem|crt|key|pub|p12|pfx|jks)\b(?<=(?:ssl|tls|jwt)[^]{1,400})/,
  /\.(?:pem|crt|cert?|key|pub|private|p12|pfx|jks|jceks|p8|ppk|keystore)\b(?<=(?:certs?|crt|certificates?|authorit(?:y|ies)|cakeys|root|anchor|pkcs12|pfx|default__|pem|store|key|\bca|[-_]ca|rootca|ca[-_]?(?:root|bundle))[-_.]?(?:file|filename|filepath|path|location)?["']?[ \t]*[=: ][^\n]{1,200})/,
  /file(?<=(?:cert|certificate|(?:private|public|certificate|tls|ssl|jwt)[-_.]?key|[\W_]ca|store|identity)[-_.]?file)(?:name|path)?["']?[ \t]*[=: ]/,
  /path\b(?<=(?:ca|(?:private|public)[-_]?key)[-_]?path)|ssl[-_](?:(?:ca|cert|key)\b|cert_dir|trusted_cert)|rsa\.algorithm|tls(?:-auth|-crypt| \S+\.(?:crt|pem) )/,
  /VERS-|_password(?<=(?:native|sha2)_password)|aws:kms|origin-(?:rsa|ecc)|(?:acme|letsencrypt)_key/,
  /rsa[-_]?(?:key)?[-_]?(?:size|bits|length)|defaultkeysize|secure_link_md5|set_(?:md5|sha1|hmac_sha)|rds-ca-|legacy(?:rc2|des)\b|_ciphers_enabled|authby[ \t]*=/,
  /\[interface\]|enctypes|tlsprotocolmin|s?cram-(?:sha|md5)|streamtlscontext/,
  /_sha1_(?:32|80)\b|aead_a\w+_[gc]cm|securityprotocoltype\]|\/id_(?:rsa|(?:ec)?dsa|ed25519)\b|(?:sa|enc|aes)-generated|[ \t]md5[ \t]*(?:[\r\n'"]|$)/,
);

/** Resources that have a documented default. */
const RESOURCE = anyOf(
  /(?:kms_(?:crypto_)?key|acm_certificate|lb_listener|tls_private_key|vault_key)"|kms::key|manager::certificate|v2::listener|ec2::keypair|::servercertificate|front::publickey/,
  /(?:signed_cert|cert_request|service_account_key|server_certificate|aws_key_pair)"|x509_(?:certificate|crl)|tlssecurityprofile|securityassociationparameters|java_(?:cert|keystore):/,
  /(?:vault_(?:pki|transit)_\w+|_ssh_key|_keypair_v2|_deploy_key|lightsail_key_pair|cloudfront_public_key|(?:iot|managed_ssl|acme)_certificate)"|(?:authorized_key|openssh_cert|htpasswd):/,
  /kind: "?certificate|generate_ssh_key|encoders:|cloudfront_?default_?certificate|aescbc|aesgcm|secretbox/,
);

const MARKER = anyOf(
  /\$(?:1|apr1|2[abxy]|5|6|y)\$\$?[\w./=]{1,40}\$|\$(?:argon2|pbkdf2-)|\{s?(?:sha\d*|md5)\}|ENC\[AES|\$ANSIBLE_VAULT|\bage1\w{58}/,
  /pam_unix\.so|createUser \S+ /,
);

const TLS_NAME = anyOf(
  /diffie-hellman-group|hmac-(?:md5|sha1|sha2-)|(?:gcm|poly1305)@openssh/,
  /(?:tls|ssl)[-_ ]?v?[123]|SecurityPolicy[-_]|AppGwSsl|ecdhe?[-_]|tls_\w+_sha|[\d5]-sha\b|min_?version["']?[ \t]*[=:][ \t"']*1[._][0-3]["']?\s/,
);

const ALGORITHM_SETTING = anyOf(
  /alg|algo|algorithms?|cipher\w*|curves?\w*|groups|spec|key[-_]?type|kty|type|digest\w*|hash\w*|encryption\w*|schemes?|encoder/,
  /macs|keytypes|exchanges?|proposals?|\bike|\besp|(?:\b|left|right)auth|method|transformation|validation|decryption|format|crypt_style|preferences|driver|encryptor|mechanisms?|sigalgs|integrity|kdf|mac|signature/,
);
/** A digest's value, as in `sha256:…`, is not a choice of algorithm. */
const ALGORITHM = anyOf(
  /(?:scram-|curve)?(?:sha-?\d+\b(?![:-][\w+/]{20})|p-?\d{3}|25519)|md[45]|ssha|smd5|plain-md5|blf-crypt|[bs]crypt|yescrypt|aliyun_|argon|pb[ek]|blake|blowfish|bf-|[3xt]?des(?:\b|ede|_)|rc[24]|arcfour/,
  /aes|x?chacha|rsa|dsa|ec(?:c|dsa)?(?:\b|_)|ed(?:25519|448|dsa)|x25519|x448|ml[-_]?(?:kem|dsa)|slh|sntrup|sec[pt]\d|prime\d|brainpool|ffdhe/,
  /[hu]mac|diffie|ssh-|[hrep]s(?:256|384|512)|a\d{3}[gck]|sm[234]|camellia|sha\d+with|symmetric_|pq_sign|http:\/\/www\.w3/,
);
const REFERENCE = anyOf(/var\.|local\.|each\.|!(?:Ref|If|FindInMap)|Ref"?:|Fn::|\$\{?\w/);
const NAMED_ALGORITHM = String.raw`${ALGORITHM_SETTING}(?:\[\d+\]|\.\d+|_\w{1,20})?["']?\]?(?:[ \t]*(?:=>|[=:>])|[ \t]|\s+value[=:]|</name>\s*<value>)(?:[\s"':{[+^*?-]|\$\{[\w.]+:-?|env\('\w+',){0,60}${ALGORITHM}`;
const ALGORITHM_VARIABLE = String.raw`(?:algorithms?|\balg|ciphers?|cipher_?suites|key_?spec)["']?[ \t]*[=: ][\s"'[{]{0,60}${REFERENCE}`;

const WORTH_PARSING = new RegExp(
  [PROGRAM, SETTING, RESOURCE, MARKER, TLS_NAME, NAMED_ALGORITHM, ALGORITHM_VARIABLE].join("|"),
  "i",
);

/** Our own results, bills of materials, API descriptions, and Wycheproof's and ACVP's test vectors configure nothing. */
const INVENTORY =
  /^[\s[]*\{[^]{0,1000}?"(?:bomFormat|spdxVersion|(?:numberOfTests|vsId)":\s*\d|testGroups":|engine":\s*"CyberSeq|(?:openapi|swagger)":\s*"\d|\$schema":\s*"[^"]*(?:sarif|json-schema\.org))/;

export function isWorthParsing(text: string): boolean {
  return !INVENTORY.test(text) && WORTH_PARSING.test(text);
}
