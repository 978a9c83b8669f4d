import { arg, type Library, type Rule } from "../schema";
import { KEY_LOAD } from "../shapes";

const SESSION: Rule[] = [
  { algorithm: "ssh" },
  ...["kex", "cipher", "hmac", "serverHostKey"].map((list) => ({
    algorithm: arg(`0.algorithms.${list}|0.algorithms.${list}.append|0.algorithms.${list}.prepend`, { decoder: "ssh" }),
    onlyIfKnown: true,
  })),
];

export const ssh2: Library = {
  id: "ssh2",
  name: "ssh2",
  modules: {
    ssh2: {
      "{Client#connect,Server}": SESSION,
      "utils.generateKeyPair{,Sync}": { algorithm: arg(0), keySize: arg("1.bits"), operation: "keygen" },
      "utils.parseKey": KEY_LOAD,
    },
    "{tunnel-ssh.createTunnel,ssh2-promise}": { "": { algorithm: "ssh" } },
    "{ssh2-sftp-client,node-ssh.NodeSSH}": { "#connect": SESSION },
  },
};
