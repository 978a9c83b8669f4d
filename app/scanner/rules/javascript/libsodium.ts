import { LIBSODIUM_DEFAULT_KEM, LIBSODIUM_FUNCTIONS, withHashLength } from "../libsodium-functions";
import type { Library } from "../schema";

/** The length, or the buffer to fill, comes first. */
const FUNCTIONS = withHashLength(LIBSODIUM_FUNCTIONS, "0");

export const libsodium: Library = {
  id: "libsodium",
  name: ["libsodium.js", "sodium-native"],
  modules: {
    // The names are distinctive, and the module's object is usually awaited or wrapped before use.
    sodium: Object.fromEntries(
      Object.entries(FUNCTIONS).flatMap(([name, rule]) => [
        [name, rule],
        [`*#${name.replace("randombytes{,_buf}", "randombytes_buf")}`, rule],
      ]),
    ),
    "{libsodium-wrappers,libsodium-wrappers-sumo,sodium-native,sodium-universal,react-native-libsodium}": {
      ...FUNCTIONS,
      ...LIBSODIUM_DEFAULT_KEM,
    },
  },
};
