import type { Library } from "../schema";

export const bcrypt: Library = {
  id: "bcrypt",
  name: ["bcrypt", "bcryptjs"],
  modules: {
    bcrypt: { "*#bcrypt.{hash,compare}{,Sync}": { algorithm: "bcrypt" } },
    "{bcrypt,bcryptjs,bcryptjs-then,bcrypt-nodejs,dcodeIO.bcrypt,bcrypt-ts,bcrypt-edge,@node-rs/bcrypt}": {
      "{hash,compare,verify}{,Sync,Async}": { algorithm: "bcrypt" },
    },
  },
};
