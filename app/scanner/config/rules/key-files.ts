// Settings whose value is the file that holds a key or a certificate.
import { UNSETTLED } from "../values";
import { ABOUT_TLS } from "./setting-names";
import { LOADED_CERTIFICATE, LOADED_KEY, type Reading } from "./use";

export const isPath = (text: string): boolean =>
  text !== "" && !/^(true|false|none|null|~)$/i.test(text) && !text.includes("-----");

/** Dovecot reads a file's content with `<`. A template may add more options after the name. */
const MATERIAL_FILE =
  /^<[^\s>]+$|^\S+\.(pem|crt|cert?|der|key|pub|private|p7b|p8|pk8|ppk|p12|pfx|jks|jceks|bcfks|(key|trust)store|ca-bundle)\uE000?$|\/id_(rsa|(ec)?dsa|ed25519)$/i;
/** These name such a file, or a folder of trusted certificates, whatever it is called. */
const CERTAIN_NAME =
  /(cert|certificate(chain|key)?|trustedca|jwtkey|cacerts?|(key|trust)store|(private|public)key|identity)file(name|path)?$|(ca(cert)?path|sslcertdir|cafile|clientcakeys)$|(private|public)keypath$/;
const CERTAIN_WITH_TLS = /keyfile(name|path)?$|(ssl|tls)(ca|cert|key)$/;
const ANY_FILE = /^([~.]?\/|\uE000)[^\s:]*$/;
const FOLDER_OF_KEYS = /\/((keys?|private|ssl|tls|\.ssh|secrets?)\/?)?$|^\/dev\//;
const NAMES_KEY =
  /(keys?|identity|tls(auth|crypt(v2)?)|secrets(private|rsa|ecdsa|pkcs8)\w*|(private|public)pem|dh\d*(param(s|eters)?)?)(file|filename|filepath|path|location)?$/;

/** The entry of a Kubernetes Secret or ConfigMap, which is named like a file. */
const SECRET_ENTRY = /(secret|configmap)(key)?(ref)?key$/;

function isCertain(text: string, path: string): boolean {
  // Ansible's `vars` hand a role the folder or the stem of names that it builds.
  if (/vars[a-z]*(ca|path)$/.test(path)) return false;
  // A value that is all unknown could be the key itself, or a switch.
  if (!ANY_FILE.test(text) || FOLDER_OF_KEYS.test(text) || (text === UNSETTLED && !/file$/.test(path))) return false;
  return CERTAIN_NAME.test(path) || (CERTAIN_WITH_TLS.test(path) && ABOUT_TLS.test(path));
}

const NAMES_DH_PARAMETERS = /(?<!ec)dh\d*(param(s|eters)?)?(file|filename|filepath|path|location)?$/;

/** A setting's name says what a file of Diffie-Hellman parameters holds, though not its size. */
export const keyFileAt = (path: string): Reading =>
  NAMES_DH_PARAMETERS.test(path) ? { ...LOADED_KEY, algorithm: "dh" } : LOADED_KEY;

/** Many settings end in `key` or `cert`, so unless the name is certain, the value must look like such a file. */
export function readMaterialFile(value: string, path: string): Reading[] {
  // OpenVPN puts a direction after the file, and a flag may hold a list of one.
  const text = value.replace(/( [01]|;)$|^\["?|"?\]$/g, "");
  if (SECRET_ENTRY.test(path) && !text.includes("/")) return [];
  if (!MATERIAL_FILE.test(text) && !isCertain(text, path)) return [];
  const isKey =
    NAMES_KEY.test(path) && !/(?<!https)certificatekeyfile$|cakeys$/.test(path) && !/\.(crt|cert?)\b/i.test(text);
  return [isKey ? keyFileAt(path) : LOADED_CERTIFICATE];
}

/** Caddy's `tls CERTIFICATE KEY`. */
export const readFilePair = (files: string[]): Reading[] =>
  files.length === 2 ? [LOADED_CERTIFICATE, LOADED_KEY] : [];
