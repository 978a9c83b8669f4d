import { ACCOUNT_CALLS, ACCOUNTS } from "./accounts";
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
const DEVELOPMENT_KEY: Rule = { algorithm: "rsa", operation: "keygen" };

export const servers: Library = {
  id: "servers",
  name: ["ASP.NET", "IdentityServer", "OpenIddict"],
  modules: {
    "Microsoft.AspNetCore.Cryptography.KeyDerivation": {
      "KeyDerivation.Pbkdf2": pbkdf2({ components: arg("2|prf", { decoder: "hash" }) }),
    },
    ...ACCOUNTS,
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
    "{Duende.IdentityServer,IdentityServer4}.Validation": {
      "ITokenValidator#Validate{Access,Identity}TokenAsync": { algorithm: "unknown", ...VERIFY },
    },
    "{Duende.IdentityServer,IdentityServer4}": {
      "{,I}IdentityServerTools#Issue{,Client}JwtAsync": { algorithm: "unknown", ...SIGN },
    },
    "{,Duende.}IdentityModel": {
      "CryptoRandom.Create{UniqueId,RandomKey,RandomKeyString}": RANDOM,
      "*#ToSha{256,512}": { algorithm: arg("$name", { strip: "^To" }), operation: "digest", arity: 0 },
    },
    // Extension methods of the start-up code, whose namespaces are seldom written out.
    "": {
      ...ACCOUNT_CALLS,
      "*#ProtectKeysWithDpapi{,NG}": { ...PROTECTED, note: "Windows chooses the cipher" },
      "*#AddDataProtection": KEY_RING,
      "*#{ProtectKeysWithCertificate,UnprotectKeysWithAnyCertificate,ProtectKeysWithAzureKeyVault}": {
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
        algorithm: "unknown",
        operation: "verify",
        unlessFileHas: /\bIssuerSigningKey/,
      },
      "*#AddDeveloperSigningCredential": DEVELOPMENT_KEY,
      "*#AddDevelopment{Signing,Encryption}Certificate": {
        ...DEVELOPMENT_KEY,
        arity: 0,
      },
      "*#AddSigningCredential": {
        algorithm: arg("1|signingAlgorithm", { decoder: "jose" }),
        ...SIGN,
        unlessFileHas: "new SigningCredentials(",
      },
      "*#AddEphemeral{Signing,Encryption}Key": [
        { ...DEVELOPMENT_KEY, arity: 0 },
        { algorithm: arg(0, { decoder: "jose" }), operation: "keygen", arity: 1 },
      ],
      "*#Add{Signing,Encryption}Certificate": {
        ...CERTIFICATE_LOAD,
        unlessFileHas: ["new X509", "X509CertificateLoader"],
      },
      "*#Add{Signing,Encryption}Key": {
        ...KEY_LOAD,
        arity: 1,
        needs: ["AddOpenIddict", "OpenIddictServerBuilder"],
        unlessFileHas: "SecurityKey(",
      },
      // It makes and rotates its own signing keys, unless it is given one.
      "*#AddIdentityServer": { algorithm: "unknown", purpose: "signature", unlessFileHas: "SigningCredential" },
    },
  },
};
