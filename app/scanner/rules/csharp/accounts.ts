// ASP.NET Identity, whose managers hash passwords and issue tokens with the services that the application registers.
import { VERIFY } from "../idioms";
import type { Library, Rule, Rules } from "../schema";
import { RANDOM } from "../shapes";

const PASSWORD: Rule = {
  algorithm: "unknown",
  purpose: "kdf",
  note: "PBKDF2, unless the application registers its own hasher",
};
const REGISTERED_HASHER: Rule = { ...PASSWORD, unlessFileHas: "new PasswordHasher" };
const TOKEN: Rule = { algorithm: "unknown", note: "The registered token provider chooses the algorithm" };
const ONE_TIME_CODE: Rule = { algorithm: "hmac", components: ["sha1"], operation: "verify" };

export const ACCOUNTS: Library["modules"] = {
  "Microsoft.AspNetCore.Identity": {
    // The hash depends on the framework's version and the compatibility mode.
    PasswordHasher: { algorithm: "pbkdf2", operation: "keyderive" },
    "IPasswordHasher#{HashPassword,VerifyHashedPassword}": REGISTERED_HASHER,
    "*#HashPassword": { ...REGISTERED_HASHER, arity: 2, needs: "PasswordHasher" },
    "*#VerifyHashedPassword": { ...REGISTERED_HASHER, arity: 3 },
    "UserManager#{CreateAsync,AddPasswordAsync,CheckPasswordAsync}": { ...PASSWORD, arity: 2, needs: "UserManager" },
    "UserManager#{Change,Reset}PasswordAsync": PASSWORD,
    "UserManager#{ConfirmEmail,ChangeEmail,ChangePhoneNumber}Async": TOKEN,
    "UserManager#ResetAuthenticatorKeyAsync": RANDOM,
  },
  "Microsoft.AspNet.Identity": {
    PasswordHasher: { algorithm: "pbkdf2", components: ["sha1"], operation: "keyderive" },
  },
};

/** Their names are Identity's alone, and a manager often comes from a container or a base class that hides its type. */
export const ACCOUNT_CALLS: Rules = {
  "*#{AddIdentity{Core,ApiEndpoints},AddDefaultIdentity}": REGISTERED_HASHER,
  // Without type arguments, it is a principal's method.
  "*#AddIdentity": { ...REGISTERED_HASHER, needs: "services", unlessFileHas: ".AddIdentity(" },
  "*#{,Check}PasswordSignInAsync": { ...PASSWORD, arity: [3, 4] },
  "*#{Generate{User,PasswordReset,EmailConfirmation,ChangeEmail,ChangePhoneNumber,TwoFactor},VerifyUser}TokenAsync":
    TOKEN,
  "*#VerifyTwoFactorTokenAsync": { ...ONE_TIME_CODE, arity: 3 },
  "*#TwoFactorAuthenticatorSignInAsync": ONE_TIME_CODE,
  "*#TwoFactorSignInAsync": { ...TOKEN, arity: 4 },
  "*#PasskeySignInAsync": { algorithm: "unknown", ...VERIFY },
  // Codes for mail, phones and authenticators follow RFC 6238. Other tokens use Data Protection.
  "*#AddDefaultTokenProviders": { algorithm: "unknown", note: "Data Protection, and one-time codes by HMAC-SHA-1" },
};
