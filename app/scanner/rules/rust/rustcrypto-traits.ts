// What RustCrypto's shared traits give to every crate.
import { named } from "../idioms";
import { arg, type Rule, type Rules } from "../schema";

/** A type that is named in a turbofish, as in `hash_file::<Sha1>(…)`, is a use too. */
export const types = (names: string, constructors: string, rule?: Rule): Rules =>
  named(`<>{,.{${constructors}}}`, names, { reference: true, ...rule });
export const KEYED = "new,new_from_slice,new_from_slices,new_varkey,new_var,generate_key,from";
export const over = (algorithm: string, more?: Rule): Rule => ({ algorithm, components: arg("$type0"), ...more });
