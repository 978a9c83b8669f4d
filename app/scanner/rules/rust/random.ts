import type { Library, Rules } from "../schema";
import { RANDOM } from "../shapes";

const DRAWS =
  "{default,fill_bytes,try_fill_bytes,next_u32,next_u64,try_next_u32,try_next_u64,fill,gen,gen_range,random,sample_iter,unwrap_err}";
/** With a seed that the program supplies, the same generators are as predictable as that seed. */
const seededBySystem = (types: string): Rules => ({
  [`${types}.{from_entropy,from_os_rng}`]: RANDOM,
  [`${types}.{,try_}from_rng`]: { ...RANDOM, when: { from: "0", is: ["OsRng", "SysRng"] } },
});

export const random: Library = {
  id: "random",
  name: ["rand", "getrandom"],
  modules: {
    rand: {
      "{rng,thread_rng,fill}": RANDOM,
      make_rng: { ...RANDOM, unlessFileHas: "SmallRng" },
      "rngs.ThreadRng.default": RANDOM,
      random: { ...RANDOM, arity: 1 },
    },
    "rand.{rngs,prelude}": { ...seededBySystem("StdRng"), [`SysRng.${DRAWS}`]: RANDOM, thread_rng: RANDOM },
    // The adapter brings every path to OsRng here. The other names let their files pass the prefilter.
    "{rand_core,rand,aead}": { [`OsRng.${DRAWS}`]: RANDOM },
    "{rand_chacha,chacha20}": seededBySystem("ChaCha{,8,12,20}Rng"),
    "{std,tokio}.fs": { "File.open": { ...RANDOM, when: { from: "0", is: ["/dev/urandom"] }, needs: "urandom" } },
    getrandom: { "{getrandom,fill,u32,u64}": RANDOM },
  },
};
