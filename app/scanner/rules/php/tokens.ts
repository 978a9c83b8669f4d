import { SIGN, VERIFY } from "../idioms";
import { KEY_LOAD } from "../shapes";
import { NAME, type Library, type Rules } from "../schema";
import { CHECK, ISSUE, RS256 } from "../services";

const jwtAuth = (owner: string): Rules => ({
  [`${owner}{attempt,fromUser,fromSubject,refresh}`]: { ...ISSUE, needs: "JWTAuth" },
  [`${owner}{parseToken,authenticate,toUser,checkOrFail,getPayload}`]: { ...CHECK, needs: "JWTAuth" },
});

export const tokens: Library = {
  id: "php-tokens",
  name: ["OAuth 2.0 Server", "OpenID Connect PHP", "jwt-auth", "LexikJWTAuthenticationBundle", "PASETO"],
  modules: {
    "League.OAuth2.Server": {
      CryptKey: KEY_LOAD,
      AuthorizationServer: { ...RS256, ...SIGN },
      ResourceServer: { ...RS256, ...VERIFY },
    },
    "{Google.Client,Google_Client}": { "#verifyIdToken": CHECK },
    Jumbojett: { "OpenIDConnectClient#{authenticate,verifyJWTSignature,verifyLogoutToken}": CHECK },
    "{Tymon,PHPOpenSourceSaver}.JWTAuth": jwtAuth("{Facades.JWTAuth.,JWTAuth#}"),
    "": jwtAuth("JWTAuth."),
    "Lexik.Bundle.JWTAuthenticationBundle": {
      "{Services.JWTTokenManagerInterface#create{,FromPayload},Encoder.JWTEncoderInterface#encode}": ISSUE,
      "{Services.JWTTokenManagerInterface#{decode,parse},Encoder.JWTEncoderInterface#decode}": CHECK,
    },
    "ParagonIE.Paseto": {
      "Protocol.Version{2,4}.{sign,verify}": { algorithm: "ed25519", operation: NAME },
      "Protocol.Version3.{sign,verify}": {
        algorithm: "ecdsa",
        curve: "P-384",
        components: ["sha384"],
        operation: NAME,
      },
      "Protocol.Version{2,4}.{en,de}crypt": { algorithm: "chacha20", keySize: 256, operation: NAME },
      "Protocol.Version{1,3}.{en,de}crypt": { algorithm: "aes", keySize: 256, mode: "ctr", operation: NAME },
      "{Builder,Parser}.getLocal": { algorithm: "unknown", purpose: "encryption" },
      "Builder.getPublic": ISSUE,
      "Parser.getPublic": CHECK,
    },
  },
};
