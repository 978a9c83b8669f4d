import { arg, type Library, type Rule } from "../schema";
import { KEY_LOAD } from "../shapes";

const choices = (option: string): Rule => ({
  algorithm: arg(`${option}|2.${option}`, { decoder: "ssh" }),
  onlyIfKnown: true,
});

export const netSsh: Library = {
  id: "net-ssh",
  name: "Net::SSH",
  modules: {
    "Net.SSH.KeyFactory": { "load_{,data_}{private,public}_key": KEY_LOAD },
    Net: {
      "{{SSH,SFTP,SCP}.start,SSH.Gateway.new}": [
        { algorithm: "ssh" },
        ...["kex", "encryption", "hmac", "host_key"].map(choices),
      ],
    },
  },
};
