import type { Standard } from "./standards";

const FIXED =
  "Nothing: the standard fixes this algorithm. Record the use as accepted, and do not rely on it for security.";
const newer = (what: string): string => `Whether they accept ${what}, and from when.`;

export const THUMBNAILS: Standard = {
  name: "The freedesktop.org thumbnail standard",
  hash: "md5",
  pattern:
    /freedesktop[^\n]*thumb|xdg[^\n]{0,20}thumb|thumbnail-spec|\.thumbnails|thumbnails\W{1,6}(normal|large)|Thumb::URI/i,
  ask: FIXED,
  namesFiles: true,
};

export const HASH_STANDARDS: Standard[] = [
  {
    name: "The WebSocket handshake (RFC 6455)",
    hash: "sha1",
    pattern: /258EAFA5-E914|Sec-?_?WebSocket-?_?(Accept|Key)|(websocket|\bws)_?(guid|magic|accept)/i,
    ask: FIXED,
  },
  {
    name: "Git's object format",
    hash: "sha1",
    pattern:
      /["'`](blob|tree|commit) (%|\{|\$|["'`] ?[+,.])|["'`](blob|tree|commit) \d*\\0|git[-_ ]?(object|blob|hash|sha|oid)|hash-object|\.git\/objects/i,
    ask: "Whether the repositories can move to Git's SHA-256 object format.",
    namesFiles: true,
  },
  { name: "The Mobile-OTP scheme", hash: "md5", pattern: /(?<![a-z])motp|MOTP/, ask: FIXED },
  {
    name: "One-time passwords (RFC 4226 and 6238)",
    pattern:
      /(?<![a-z])[th]otp|[TH]OTP|[TH]otp|otpauth|[gG]oogle_?[aA]uthenticator|[sS]team_?[gG]uard|(RFC|rfc) ?(4226|6238)|\[\w*(19|-1|- 1)\] & (0x0?[fF]|15)\b/,
    ask: "Whether your users' authenticator apps accept SHA-256. Every user would have to enrol again.",
  },
  {
    name: "Name-based UUIDs (RFC 9562)",
    pattern:
      /uuid_?v?[35]\b|nameUUIDFromBytes|\bUUID\([^\n]*version ?= ?[35]|uuid\.(NewMD5|NewSHA1)|NAMESPACE_(DNS|URL|OID)|\[6\][^\n]{0,30}\|=? *0x[35]0\b|\brfc ?4122|OfflinePlayer:/i,
    ask: "Whether the ids may change. Version 8 UUIDs can be made from SHA-256.",
  },
  {
    name: "HTTP's Content-MD5 header",
    hash: "md5",
    pattern: /content[-_]?md5/i,
    ask: newer("a SHA-256 checksum header, such as Content-Digest"),
  },
  {
    name: "S3's check of a customer's encryption key (SSE-C)",
    hash: "md5",
    pattern: /SSE_?Customer_?Key_?MD5|customer-key-md5/i,
    ask: FIXED,
  },
  { name: "Amazon SQS's message checksums", hash: "md5", pattern: /md5OfMessage|md5OfBody/i, ask: FIXED },
  {
    name: "HTTP Digest authentication (RFC 7616)",
    pattern: /\b(ha1|cnonce|qop)\b|digest[-_ ]?auth|htdigest/i,
    ask: newer("Digest with SHA-256"),
  },
  {
    name: "Gravatar's address format",
    hash: "md5",
    pattern: /gravatar|libravatar|cravatar|\/avatar\/(%s|\$?\{|["'`] ?\+)[^\n]*[?&](d|s|size|default)=/i,
    ask: "Nothing: Gravatar also accepts the SHA-256 of an address. Check any mirror that you use, then overrule this.",
  },
  {
    name: "The Pwned Passwords API",
    pattern: /pwned|\bhibp\b|k-anonymity/i,
    ask: "Nothing: the service is indexed by SHA-1. Record the use as accepted.",
  },
  {
    name: "BitTorrent's file format",
    pattern: /info_?hash|(?<!we)bencod|torrent|piece_?(length|hash)|urn:btih/i,
    ask: newer("version 2 torrents, which use SHA-256"),
    namesFiles: true,
  },
  THUMBNAILS,
  {
    name: "nginx's cache and secure-link formats",
    pattern: /nginx|proxy_cache|fastcgi_cache|secure_link/i,
    ask: FIXED,
    namesFiles: true,
  },
  {
    name: "A package repository's layout",
    pattern: /\b(maven|gradle|nupkg)\b|["'.]shasum\b(?!\()|\bshasum:|\b(SHA1-Digest|Checksums-Sha1)\b|["'`]sha1-/i,
    ask: newer("SHA-256 checksums"),
    namesFiles: true,
  },
  {
    name: "The readers of a checksum file",
    pattern: /\.(md5|sha1)["'`]|["'`](md5|sha1)sums["'`. ]/i,
    ask: newer("SHA-256 checksums"),
    namesFiles: true,
    isChecksum: true,
  },
  {
    name: "The object store's ETag",
    pattern:
      /\b(s3|boto3?|minio|gcs|bucket|swift|qiniu)\b[^]{0,600}?e_?tag|e_?tag[^]{0,600}?\b(s3|boto3?|minio|gcs|bucket|swift|qiniu)\b/i,
    ask: "Whether the store can return SHA-256 checksums, as S3 does.",
  },
  {
    name: "OAuth 1.0 (RFC 5849)",
    pattern: /oauth_(signature|consumer|body_hash)/i,
    ask: newer("OAuth 2.0 or HMAC-SHA256"),
  },
  { name: "The Subsonic API", hash: "md5", pattern: /subsonic/i, ask: newer("OpenSubsonic's API keys") },
  {
    name: "The Last.fm API",
    hash: "md5",
    pattern: /last\.?_?fm|audioscrobbler|scrobbler/i,
    ask: "Whether the API will offer a request signature other than MD5.",
  },
  {
    name: "GitHub's older webhook signature",
    pattern: /x[-_]hub[-_]signature(?![-_]256)/i,
    ask: "Nothing: GitHub also sends X-Hub-Signature-256. Verify that header instead.",
  },
  {
    name: "A password or key file's format",
    pattern:
      /\$apr1\$|["'`]\$1\$|md5_?[cC]rypt|crypt_?[mM][dD]5|putty|PuTTY|(?<!\$)\{S?(SHA|MD5)\}|[hH]tpasswd|AuthenticationMD5/,
    ask: newer("bcrypt or SCRAM-SHA-256"),
  },
  {
    name: "MySQL's native password login",
    pattern: /native_?password/i,
    ask: "Whether the server and every client can use caching_sha2_password.",
  },
  {
    name: "A login protocol",
    pattern: /\b(cram[-_]?md5|apop|scram[-_]sha|radius[-_ ]?(secret|server|packet|client)|ntlm\w*|m?s?chap)\b/i,
    ask: newer("a SHA-256 mechanism, or a login over TLS"),
  },
  {
    name: "A certificate or key fingerprint format",
    pattern:
      /thumbprint|\bx5t\b|\b(subject|authority)_?key_?id|\bocsp|(cert\w*|ssh|host_?key)[^\n]{0,40}fingerprint|known_hosts|(public|pub)_?key[^\n]{0,40}fingerprint|fingerprint[^\n]{0,60}(cert|pub(lic)?_?key|getEncoded)|issuer_?(name|key)_?hash/i,
    ask: newer("SHA-256 fingerprints"),
  },
  {
    name: "The Fever API",
    hash: "md5",
    pattern: /(?<![a-z])fever|Fever/,
    ask: "Whether your users' readers can move to another API.",
  },
  {
    name: "A vendor's API signature",
    pattern:
      /alipay|wechat|wxbiz|weixin|wxpay|jsapi_ticket|dingtalk|unionpay|\bpayu|payfast|robokassa|\bepay\b|twilio|mandrill|bilibili|\bw_rid\b|baidu|youdao|qobuz|deezer|flickr/i,
    ask: "Whether the API has a SHA-256 signature type.",
  },
  {
    name: "An object store's request signature",
    pattern:
      /AWSAccessKeyId|["'`](AWS|OSS|QBox|Qiniu|UPYUN) [%{$"'`]|OSSAccessKeyId|q-sign-algorithm|temp_url_sig|SignatureMethod/i,
    ask: newer("its SHA-256 signature version"),
  },
  {
    name: "Mailchimp's subscriber ids",
    hash: "md5",
    pattern: /mailchimp|subscriber_?hash/i,
    ask: "Nothing: the API is indexed by MD5. Record the use as accepted.",
  },
  {
    name: "A service that looks up files by their digest",
    pattern:
      /virus_?total|malware_?bazaar|opensubtitles|napiprojekt|screenscraper|retroachievements|modrinth|curseforge|musicbrainz|\bdisc_?id\b|\bimphash|\bja3s?\b|\bhassh\b/i,
    ask: newer("look-ups by SHA-256"),
  },
  {
    name: "A TURN server's credentials (RFC 8489)",
    pattern: /coturn|(?<![a-z])(turn|stun)_?(secret|server|credential|password|shared)|MESSAGE.INTEGRITY/i,
    ask: newer("MESSAGE-INTEGRITY-SHA256"),
  },
  {
    name: "XMPP's extensions",
    pattern: /\bxep[-_ ]?\d{3,4}|entity[-_ ]?caps|vcard-temp/i,
    ask: newer("the extension's SHA-256 successor"),
    namesFiles: true,
  },
  { name: "The server that sets a Hashcash challenge", hash: "sha1", pattern: /hash_?cash/i, ask: FIXED },
  { name: "KOReader's progress sync", hash: "md5", pattern: /koreader|kosync/i, ask: FIXED, namesFiles: true },
  { name: "A DRM system's licence server", pattern: /widevine|playready|fairplay/i, ask: FIXED },
  { name: "The FOAF vocabulary", hash: "sha1", pattern: /mbox_sha1sum/i, ask: FIXED },
  {
    name: "The PAR2 recovery format",
    hash: "md5",
    pattern: /(?<![a-z])par2|(hash|md5of)16k/i,
    ask: FIXED,
    namesFiles: true,
  },
  { name: "Redis's script ids", hash: "sha1", pattern: /evalsha|script_?(load|exists)/i, ask: FIXED },
  {
    name: "The PDF format",
    pattern:
      /\/(CheckSum|ID)\b|["']CheckSum["']|Standard security handler|\b(owner|user)_?(key|entry)\b[^]{0,400}\bpdf|PDF(Standard)?Security/,
    ask: FIXED,
  },
  { name: "The FLAC format", pattern: /streaminfo/i, needs: /flac/i, ask: FIXED, namesFiles: true },
  {
    name: "A file format's own checksum or key",
    pattern:
      /\bdex_?(file|header)|classes\.dex|idpf[^\n]{0,40}(embedding|obfusc)|font[-_ ]?obfuscat|win_?zip|zip_?aes|\bcab(inet)?_?file|\brpm_?(tag|sig|header)|\bxar\b|\.pkpass|CodeResources|\bcdhash|Manifest\.mbdb|public_?key_?token|(?<![a-z])rar_?([35]|volume|reader)/i,
    ask: FIXED,
    namesFiles: true,
  },
  {
    name: "A device or directory protocol's login",
    pattern:
      /UsernameToken|PasswordDigest|\bonvif|\bwsse\b|\bsnmp\w*|\btacacs|\bipmi|\bnsec3|\btsig\b|\brtsp\b|fritz_?box|routeros|mikrotik|\btuya|\bmiio|\bwpa2?[-_ ]?(psk|passphrase)|hasJoined/i,
    ask: newer("a SHA-256 mechanism"),
  },
  {
    name: "SSH's key exchange and MAC names",
    pattern: /diffie-hellman-group\S*-sha1|hmac-(sha1|md5)-(96|etm)|\bssh-(rsa|dss)\b|\bkex_?(group|gex|gss)/i,
    ask: "Whether every peer offers a SHA-2 method. Then stop offering this one.",
  },
  {
    name: "Wikimedia's and MediaWiki's file paths",
    pattern: /wikimedia|mediawiki/i,
    ask: FIXED,
    namesFiles: true,
  },
  {
    name: "The other programs that read OpenSSL's `enc` format",
    pattern: /Salted__/,
    ask: newer("PBKDF2 or another current format"),
  },
];

/** A hidden folder that is named for a program, unlike `.cache` and `.config`. */
export const FOREIGN_FOLDER = /(?:^|["'`/~])(\.(?!(cache|config|local|te?mp|build)\b)[a-z][\w-]{1,20})(?=\/|["'`], )/;
