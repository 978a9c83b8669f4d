import { jca } from "../java/jca";
import { arg, type Library, type Rule, type Rules } from "../schema";
import { RANDOM } from "../shapes";

const capitalised = (path: string): string => path.replace(/(?<=^|[.#{,])[a-z]/g, (letter) => letter.toUpperCase());
const renamed = <Value>(table: Record<string, Value>, change: (value: Value) => Value): Record<string, Value> =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [capitalised(name), change(value)]));
const bound = (rule: Rule): Rule => ({ ...rule, ...(rule.then && { then: renamed(rule.then, (clause) => clause) }) });

/** .NET for Android has the JDK's classes, with each name capitalised. */
const ANDROID = renamed(
  Object.fromEntries(Object.entries(jca.modules).filter(([module]) => /^(java\.security|javax\.crypto)/.test(module))),
  (rules): Rules => renamed(rules, (rule) => [rule].flat().map(bound)),
);

export const platforms: Library = {
  id: "platforms",
  name: "Windows Runtime and .NET for Android",
  modules: {
    "Windows.Security.Cryptography": {
      "Core.{Hash,Mac,SymmetricKey,AsymmetricKey,KeyDerivation}AlgorithmProvider.OpenAlgorithm": { algorithm: arg(0) },
      "CryptographicBuffer.GenerateRandom{,Number}": RANDOM,
      "DataProtection.DataProtectionProvider": {
        algorithm: "unknown",
        purpose: "encryption",
        note: "Windows chooses the cipher",
      },
    },
    ...ANDROID,
  },
};
