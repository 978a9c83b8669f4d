import type { FileTree, Handler } from "../engine/facts/adapter";
import { folderOf } from "../engine/file-tree";

/** Rules name a module without its major version. */
const withoutVersion = (specifier: string): string => specifier.replace(/[/.]v\d+(?=\/|$)/g, "");
export const goLibraryName = (specifier: string): string => withoutVersion(specifier).replaceAll("/", ".");

function folderFor(specifier: string, from: string, tree: FileTree): string | undefined {
  if (specifier === ".") return folderOf(from);
  const folders = tree.named("go.mod").flatMap((manifest) => {
    const module = /^module\s+"?([^\s"]+)/m.exec(tree.text(manifest) ?? "")?.[1];
    if (!module || !`${specifier}/`.startsWith(`${module}/`) || /(^|\/)vendor\//.test(manifest)) return [];
    return [folderOf(manifest), specifier.slice(module.length + 1)].filter(Boolean).join("/");
  });
  return folders.find((folder) => from.startsWith(folder.split("/")[0] ?? "")) ?? folders[0];
}

export function locateGoPackage(specifier: string, from: string, tree: FileTree): string[] | undefined {
  const folder = folderFor(specifier, from, tree);
  const seesTests = specifier === "." && from.endsWith("_test.go");
  const files =
    folder === undefined
      ? []
      : tree.inFolder(folder).filter((path) => /\.go$/i.test(path) && (seesTests || !path.endsWith("_test.go")));
  return files.length > 0 ? files : undefined;
}

/** At the top level, in a group, or as the receiver of a method. */
export function goMayDeclare(name: string, _path: string, text: () => string): boolean {
  return new RegExp(`^(func |type |var |const |\\t| {2,4}|func \\(\\w* ?\\*?)(\\w+, )*${name}\\b`, "m").test(text());
}

/** Libraries whose package is not called what their path suggests. */
const PACKAGE_NAMES = new Map([
  ["github.com/minio/sha256-simd", "sha256"],
  ["github.com/minio/blake2b-simd", "blake2b"],
  ["github.com/elithrar/simple-scrypt", "scrypt"],
  ["github.com/xhit/go-simple-mail", "mail"],
  ["github.com/russellhaering/goxmldsig", "dsig"],
  ["github.com/russellhaering/gosaml2", "saml2"],
  ["github.com/dvsekhvalnov/jose2go", "jose"],
  ["github.com/gofiber/jwt", "jwtware"],
  ["github.com/gofiber/contrib/jwt", "jwtware"],
  ["github.com/appleboy/gin-jwt", "jwt"],
  ["github.com/refraction-networking/utls", "tls"],
  ["github.com/tencentyun/cos-go-sdk-v5", "cos"],
  ["github.com/svix/svix-webhooks/go", "svix"],
]);

export const importSpecification: Handler = (node, facts) => {
  const specifier = node.field("path")?.text.slice(1, -1) ?? "";
  const usual = withoutVersion(specifier)
    .replace(/.*\//, "")
    .replace(/^go-|[-.]go$/g, "")
    .replaceAll("-", "");
  const name = node.field("name")?.text ?? PACKAGE_NAMES.get(withoutVersion(specifier)) ?? usual;
  return name === "." ? facts.wildcard(facts.module(specifier)) : facts.alias(name, facts.module(specifier));
};
