import { arg, type Library } from "../schema";
import { RANDOM, randomBytes } from "../shapes";

export const secrets: Library = {
  id: "secrets",
  name: ["secrets", "os.urandom"],
  modules: {
    secrets: {
      // These three are often passed on as a field's default.
      token_bytes: { ...randomBytes(arg("0|nbytes", { default: 32 })), reference: true },
      "token_{hex,urlsafe}": { ...RANDOM, reference: true },
      "{randbits,randbelow,choice,SystemRandom}": RANDOM,
    },
    os: { "{urandom,getrandom}": randomBytes(arg(0)) },
    random: { SystemRandom: RANDOM },
  },
};
