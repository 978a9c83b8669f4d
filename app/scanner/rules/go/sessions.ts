import { arg, type Library, type Rule } from "../schema";
import { randomBytes, sizeOfKey } from "../shapes";

const COOKIE_MAC: Rule = { algorithm: "hmac", components: ["sha256"] };
const cookieCipher = (position: number): Rule => ({
  algorithm: "aes",
  mode: "ctr",
  keySize: sizeOfKey(position),
  arity: [position + 1, 20],
  when: { from: String(position), is: ["$present"] },
});
/** The keys come in pairs from this position on: the first signs, and the second, if there is one, encrypts. */
const keyPairs = (position: number): Rule[] => [COOKIE_MAC, cookieCipher(position + 1)];

export const sessions: Library = {
  id: "sessions",
  name: ["Gorilla's cookies and CSRF tokens", "redistore", "gin-contrib/sessions", "Fiber"],
  modules: {
    "github.com/gorilla/securecookie": {
      New: [
        { algorithm: "hmac", then: { HashFunc: { components: [arg(0)] } }, defaults: { components: ["sha256"] } },
        cookieCipher(1),
      ],
      CodecsFromPairs: keyPairs(0),
      GenerateRandomKey: randomBytes(arg(0)),
    },
    "github.com/gorilla/sessions": { NewCookieStore: keyPairs(0), NewFilesystemStore: keyPairs(1) },
    "github.com/gorilla/csrf": { Protect: COOKIE_MAC },
    "{github.com,gopkg.in}/boj/redistore": { "NewRediStore{,WithDB}": COOKIE_MAC, NewRediStoreWithPool: keyPairs(1) },
    "github.com/{gin-contrib,hertz-contrib}/sessions": {
      "{cookie,memstore}.NewStore": keyPairs(0),
      "{redis,postgres,gorm}.NewStore{,WithDB,WithPool}": COOKIE_MAC,
    },
    "github.com/gofiber/fiber/middleware/encryptcookie": {
      "{New,EncryptCookie,DecryptCookie}": { algorithm: "aes", mode: "gcm", unlessFileHas: "Encryptor:" },
      GenerateKey: randomBytes(arg(0)),
    },
  },
};
