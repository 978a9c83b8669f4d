// Code builds ssh's command line piece by piece, but an option with its list of algorithms means only one thing.
import type { Observation } from "~/contracts/finding";
import type { Detector } from "../detector";
import { languageOf } from "../files/languages";
import { sourceContainsAnyOf } from "../needles";
import { wholeFile } from "./excerpt";
import { toObservation } from "./observations";
import { mayHoldSettings } from "./recognise";

const NAMES = ["HostKeyAlgorithms", "KexAlgorithms", "PubkeyAcceptedAlgorithms", "PubkeyAcceptedKeyTypes"];
/** Other programs have settings of these names, so their lists must start with one of ssh's own names. */
const SHARED_STARTS = [
  "Ciphers=aes",
  "Ciphers=3des-cbc",
  "Ciphers=chacha20-poly1305@",
  "Ciphers=arcfour",
  "MACs=hmac-",
  "MACs=umac-",
];
const hasOption = sourceContainsAnyOf([
  ...NAMES.map((name) => `${name}=`),
  ...SHARED_STARTS.flatMap((start) => [start, start.replace("=", "=+")]),
]);

const OPTION = new RegExp(String.raw`(?<=-o|["'\`]|-o )(${NAMES.join("|")}|Ciphers|MACs)=([+^]?\w[\w@.,-]*)`, "g");
const STRING_OR_COMMENT =
  /"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\/\/.*|\/\*[^]*?\*\/|(?<=^|\s)#.*/gm;
/** A literal that starts with an option or with the program. Advice to the user starts with other words. */
const COMMAND = /^["'`]+\s*(-|\w+=|\$|\{|%s|(\S*\/)?((auto)?ssh(pass|fs)?|scp|sftp|rsync|git|sudo)\s)/;
/** What is searched for or printed is not passed to ssh. */
const ONLY_MENTIONS = /\b(assert\w*|expect|toContain|includes|contains|startsWith|print\w*|log(ger)?|console)\b/i;

export const sshOptionsDetector: Detector = {
  name: "ssh-options",
  wants: (file) => languageOf(file.path) !== undefined && hasOption(file) && !mayHoldSettings(file.path),
  async detect({ path, text = "" }) {
    const { readSshList } = await import("./rules/lists");
    const excerpt = wholeFile(path, text);
    const observations: Observation[] = [];
    for (const { 0: literal, index: offset } of text.matchAll(STRING_OR_COMMENT)) {
      if (!COMMAND.test(literal)) continue;
      for (const { 0: option, 1: name = "", 2: list = "", index } of literal.matchAll(OPTION)) {
        if (ONLY_MENTIONS.test(text.slice(text.lastIndexOf("\n", offset) + 1, offset))) break;
        // The last name may be completed at run time.
        const settled = /^[${%#]/.test(literal.slice(index + option.length)) ? list.replace(/[^,]*$/, "") : list;
        const at = [{ start: offset + index, end: offset + index + option.length }];
        for (const reading of readSshList(settled)) {
          const use = { ...reading, rule: "ssh-option", at, choice: `${name}=${reading.choice ?? settled}` };
          observations.push(toObservation(excerpt, languageOf(path) ?? "", use));
        }
      }
    }
    return observations;
  },
};
