// Objects that a PHP framework hands over, whose class is named only in a docblock or to a container.
import type { FactsBuilder } from "../engine/facts/builder";
import { typed } from "../engine/facts/expressions";
import { UNKNOWN, type Call, type Expression, type Span } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { nameOf } from "./php-names";

/** Other classes are left untyped: following them would parse more files and find nothing. */
const ABOUT_SECURITY = /crypt|hash|password|sign|otp|2fa|factor|auth|random|jw[tse]|secur|verif|saml|openid|csrf/i;
const MAX_DOCBLOCK = 1200;

const SYMFONY_SECURITY = "Symfony.Component.Security";
/** The classes that containers hold under these names. */
const SERVICES = new Map([
  ["hash", "Illuminate.Contracts.Hashing.Hasher"],
  ["encrypter", "Illuminate.Contracts.Encryption.Encrypter"],
  ["pragmarx.google2fa", "PragmaRX.Google2FA.Google2FA"],
  ["security.password_encoder", `${SYMFONY_SECURITY}.Core.Encoder.UserPasswordEncoderInterface`],
  ["security.password_hasher", "Symfony.Component.PasswordHasher.Hasher.UserPasswordHasherInterface"],
  ["lexik_jwt_authentication.encoder", "Lexik.Bundle.JWTAuthenticationBundle.Encoder.JWTEncoderInterface"],
  ["lexik_jwt_authentication.jwt_manager", "Lexik.Bundle.JWTAuthenticationBundle.Services.JWTTokenManagerInterface"],
]);
const LOOKS_UP = /^(app|resolve|make|get|query)$/;
/** A request or a cache has a `get` too, and `hash` is a likely key of either. */
const isPlainGet = ({ name }: Call, key: string): boolean => (name === "get" || name === "query") && !key.includes(".");

export function serviceNamed(at: Span, key: Expression | undefined, facts: FactsBuilder): Expression | undefined {
  const type = key?.kind === "constant" ? SERVICES.get(String(key.value)) : undefined;
  return type ? typed(facts.qualified(at, type.split(".")), UNKNOWN) : undefined;
}

/** What `app(Hasher::class)` or `$container->get("security.password_hasher")` returns. */
export function lookedUp(call: Call, facts: FactsBuilder): Expression | undefined {
  const key = call.args.length === 1 && LOOKS_UP.test(call.name) ? call.args[0]?.value : undefined;
  if (key?.kind === "constant") return isPlainGet(call, String(key.value)) ? undefined : serviceNamed(call, key, facts);
  const type = key?.kind === "member" && key.name === "class" ? key.object : undefined;
  return type && "name" in type && ABOUT_SECURITY.test(type.name) ? typed(type, UNKNOWN) : undefined;
}

/** The comment that stands directly before a declaration or a statement. */
export function docblockOf({ start }: Syntax, { file: { text } }: FactsBuilder): string {
  let end = start;
  while (end > 0 && text.charCodeAt(end - 1) <= 32) end--;
  if (!text.startsWith("*/", end - 2)) return "";
  const before = text.slice(Math.max(0, end - MAX_DOCBLOCK), end);
  return before.slice(Math.max(0, before.lastIndexOf("/*")));
}

/** The class that `@var` or `@param` gives to this variable. A `@var` need not repeat the name. */
export function documentedType(
  docblock: string,
  variable: string,
  at: Span,
  facts: FactsBuilder,
): Expression | undefined {
  if (!ABOUT_SECURITY.test(docblock)) return undefined;
  const tags = docblock.matchAll(/@(var|param) +(?:\?|null\|)?(\\?[A-Z][\w\\]*)(?:\|null)?(?: +(\$\w+)|(?=\s))/g);
  const text = [...tags].find(([, tag, , name]) => name === variable || (tag === "var" && !name))?.[2];
  return text && ABOUT_SECURITY.test(text) ? nameOf({ start: at.start, end: at.start, text }, facts) : undefined;
}
