import { arg, NAME, type Library } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM, sizeOfKey } from "../shapes";
import { TLS } from "./shapes";

export const transports: Library = {
  id: "transports",
  name: [
    "gRPC",
    "Gin",
    "Echo",
    "Fiber",
    "fasthttp",
    "CertMagic",
    "Pion DTLS",
    "gliderlabs/ssh",
    "Wish",
    "go-git",
    "WireGuard",
    "golib",
    "memberlist",
  ],
  modules: {
    // NewTLS takes a tls.Config, which is the finding.
    "google.golang.org/grpc/credentials": { "New{Client,Server}TLSFrom{File,Cert}": TLS },
    "github.com/gin-gonic/gin": { "*#RunTLS": TLS },
    "github.com/labstack/echo": { "*#Start{,Auto}TLS": TLS },
    "github.com/gofiber/fiber": { "*#Listen{,Mutual}TLS{,WithCertificate}": TLS },
    "github.com/valyala/fasthttp": { "{,Server#}{ListenAndServe,Serve}TLS{,Embed}": TLS },
    "github.com/caddyserver/certmagic": {
      "{HTTPS,TLS,Listen}": TLS,
      "New{,Default}": { part: true, returns: "Config" },
      "Config#CacheUnmanagedCertificatePEM{File,Bytes}": CERTIFICATE_LOAD,
      // The key's type is a setting of the Config, which other code may have changed.
      "{NewACMEIssuer,Manage{Sync,Async}}": { kind: "certificate", algorithm: "unknown" },
      "Config#TLSConfig": TLS,
      "{ED25519,P256,P384,RSA{2048,4096,8192}}": { algorithm: NAME, operation: "keygen", reference: true },
    },
    "github.com/pion/dtls": {
      Config: { algorithm: "dtls" },
      "TLS_*": { algorithm: arg("$name", { decoder: "cipher-suite" }), reference: true, onlyIfKnown: true },
    },
    "{github.com/gliderlabs,github.com/charmbracelet,charm.land}/ssh": {
      "{Server,ListenAndServe}": { algorithm: "ssh" },
      "{HostKeyFile,HostKeyPEM,ParseAuthorizedKey,ParsePublicKey}": KEY_LOAD,
    },
    "{github.com/charmbracelet,charm.land}/wish": {
      NewServer: { algorithm: "ssh" },
      "WithHostKey{Path,PEM}": KEY_LOAD,
    },
    "{github.com/go-git,gopkg.in/src-d}/go-git/plumbing/transport/ssh": {
      "New{PublicKeys{,FromFile},KnownHostsCallback}": KEY_LOAD,
    },
    "tailscale.com/tsnet": { "*#Listen{TLS,Funnel}": TLS },
    "github.com/skeema/knownhosts": { "New{,DB}": KEY_LOAD },
    "github.com/schollz/pake": { InitCurve: { algorithm: "spake2" } },
    "github.com/fatedier/golib": {
      "{crypto.{NewReader,NewWriter,Encode,Decode},io.WithEncryption}": { algorithm: "aes", keySize: 128 },
      "crypto.NewAEADStream{Reader,Writer}": { algorithm: "unknown", purpose: "encryption" },
    },
    "golang.zx2c4.com/wireguard/wgctrl/wgtypes": {
      GeneratePrivateKey: { algorithm: "x25519", operation: "keygen" },
      GenerateKey: RANDOM,
      ParseKey: KEY_LOAD,
    },
    "github.com/hashicorp/memberlist": {
      NewKeyring: { algorithm: "aes", mode: "gcm", keySize: sizeOfKey(1) },
      "*#SecretKey": { algorithm: "aes", mode: "gcm", keySize: sizeOfKey(0), arity: 1 },
    },
  },
};
