import { SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

const pbkdf2 = (more?: Rule): Rule => ({ algorithm: "pbkdf2", operation: "keyderive", ...more });
const PROTECTED: Rule = {
  algorithm: "unknown",
  purpose: "encryption",
  note: "The application's Data Protection settings choose the cipher",
};
const KEY_RING: Rule = {
  defaults: { algorithm: "aes", keySize: 256, mode: "cbc", components: ["hmac", "sha256"] },
  purpose: "encryption",
  unlessFileHas: "CryptographicAlgorithms",
};
const REGISTERED_HASHER: Rule = {
  algorithm: "unknown",
  purpose: "kdf",
  note: "PBKDF2, unless the application registers its own hasher",
  unlessFileHas: "new PasswordHasher",
};
const DEVELOPMENT_KEY: Rule = { algorithm: "rsa", operation: "keygen" };

export const servers: Library = {
  id: "servers",
  name: ["ASP.NET", "IdentityServer", "OpenIddict"],
  modules: {
    "Microsoft.AspNetCore.Cryptography.KeyDerivation": {
      "KeyDerivation.Pbkdf2": pbkdf2({ components: arg("2|prf", { decoder: "hash" }) }),
    },
    "Microsoft.AspNetCore.Identity": {
      // The hash depends on the framework's version and the compatibility mode.
      PasswordHasher: pbkdf2(),
      "IPasswordHasher#{HashPassword,VerifyHashedPassword}": REGISTERED_HASHER,
      "*#HashPassword": { ...REGISTERED_HASHER, arity: 2, needs: "PasswordHasher" },
      "*#VerifyHashedPassword": { ...REGISTERED_HASHER, arity: 3 },
    },
    "Microsoft.AspNet.Identity": { PasswordHasher: pbkdf2({ components: ["sha1"] }) },
    "Microsoft.AspNetCore.DataProtection": {
      "I{,TimeLimited}DataProtector#{Protect,Unprotect}": PROTECTED,
      // The provider often comes from a container, which hides its type.
      "*#{Protect,Unprotect}": { ...PROTECTED, arity: [1, 2], needs: "CreateProtector" },
      "IPersistedDataProtector#DangerousUnprotect": PROTECTED,
      "IDataProtectionProvider#CreateProtector": { part: true, returns: "IDataProtector" },
      "IDataProtector#ToTimeLimitedDataProtector": { part: true, returns: "ITimeLimitedDataProtector" },
      "DataProtectionProvider.Create": { ...KEY_RING, returns: "IDataProtectionProvider" },
      "AuthenticatedEncryption.EncryptionAlgorithm.AES_{128,192,256}_{CBC,GCM}": { algorithm: NAME, reference: true },
      "AuthenticatedEncryption.ValidationAlgorithm.HMACSHA{256,512}": { algorithm: NAME, reference: true },
    },
    "System.Web": {
      "Security.Membership.GeneratePassword": RANDOM,
      "Security.{MachineKey.{Protect,Unprotect,Encode,Decode},FormsAuthentication.{En,De}crypt}": {
        ...PROTECTED,
        note: "machineKey chooses the cipher",
      },
      "Security.FormsAuthentication.HashPasswordForStoringInConfigFile": { algorithm: arg(1), purpose: "kdf" },
      "Helpers.Crypto.{HashPassword,VerifyHashedPassword}": pbkdf2({ components: ["sha1"] }),
    },
    "{Duende.IdentityServer,IdentityServer4}.Models": { "*#Sha{256,512}": { algorithm: NAME, arity: 0 } },
    "{Duende.IdentityServer,IdentityServer4}.Services": {
      "{ITokenService#CreateSecurityTokenAsync,ITokenCreationService#CreateTokenAsync}": {
        algorithm: "unknown",
        ...SIGN,
      },
    },
    "{,Duende.}IdentityModel": {
      "CryptoRandom.Create{UniqueId,RandomKey,RandomKeyString}": RANDOM,
      "*#ToSha{256,512}": { algorithm: arg("$name", { strip: "^To" }), operation: "digest", arity: 0 },
    },
    // Extension methods of the start-up code, whose namespaces are seldom written out.
    "": {
      "*#{AddIdentity{Core,ApiEndpoints},AddDefaultIdentity}": REGISTERED_HASHER,
      // Without type arguments, it is a principal's method.
      "*#AddIdentity": { ...REGISTERED_HASHER, needs: "services", unlessFileHas: ".AddIdentity(" },
      "*#VerifyTwoFactorTokenAsync": { algorithm: "hmac", components: ["sha1"], operation: "verify", arity: 3 },
      "*#TwoFactorAuthenticatorSignInAsync": { algorithm: "hmac", components: ["sha1"], operation: "verify" },
      "*#PasskeySignInAsync": { algorithm: "unknown", ...VERIFY },
      "*#ProtectKeysWithDpapi{,NG}": { ...PROTECTED, note: "Windows chooses the cipher" },
      "*#AddDataProtection": KEY_RING,
      "*#{ProtectKeysWithCertificate,UnprotectKeysWithAnyCertificate}": {
        algorithm: "rsa",
        purpose: "key-establishment",
      },
      "*#UseHttps": {
        algorithm: "tls",
        arity: [0, 5],
        when: { from: "0", is: ["$present", "$absent"], isNot: ["true", "false"] },
      },
      "*#ConfigureHttpsDefaults": { algorithm: "tls", unlessFileHas: "SslProtocols" },
      // The keys come from the issuer's metadata.
      "*#{AddJwtBearer,AddOpenIdConnect,AddSaml2,AddMicrosoftIdentityWeb{Api,App}{,Authentication}}": {
        ...KEY_LOAD,
        unlessFileHas: /\bIssuerSigningKey/,
      },
      "*#AddDeveloperSigningCredential": DEVELOPMENT_KEY,
      "*#Add{Development{Signing,Encryption}Certificate,Ephemeral{Signing,Encryption}Key}": {
        ...DEVELOPMENT_KEY,
        arity: 0,
      },
      "*#AddSigningCredential": {
        algorithm: arg("1|signingAlgorithm", { decoder: "jose" }),
        ...SIGN,
        onlyIfKnown: true,
      },
      "*#Add{Signing,Encryption}Certificate": { ...CERTIFICATE_LOAD, arity: [2, 3] },
    },
  },
};
