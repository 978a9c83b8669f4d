import { NATIVE_NAMESPACE } from "~/scanner/languages/csharp/native-calls";
import { libsodium } from "../c/libsodium";
import { mbedtls } from "../c/mbedtls";
import { openssl } from "../c/openssl";
import { windows } from "../c/windows";
import type { Library, Rule } from "../schema";

/** Macros have no entry point, and a name such as `SHA256` would let most of a project through the prefilter. */
const isImportable = ([name, rules]: [string, Rule | Rule[]]): boolean =>
  /^(crypto|mbedtls|RSA)_/.test(name) || (/_|Crypt|Cert/.test(name) && ![rules].flat().every((rule) => rule.reference));

/** An import only declares a function, which C would take for a pointer to it. */
const whenCalled = ([name, rules]: [string, Rule | Rule[]]): [string, Rule[]] => [
  name,
  [rules].flat().map((rule) => ({ ...rule, reference: false })),
];

const functions = [openssl, libsodium, mbedtls, windows].flatMap(({ modules }) => Object.entries(modules[""] ?? {}));

export const native: Library = {
  id: "native",
  name: ["P/Invoke into OpenSSL", "libsodium", "Mbed TLS and Windows CNG"],
  modules: { [NATIVE_NAMESPACE]: Object.fromEntries(functions.filter(isImportable).map(whenCalled)) },
};
