import { namedFunctions } from "../named-functions";
import type { Library } from "../schema";
import { unlisted } from "../unlisted";
import { secp256k1 } from "./secp256k1";
import { pyaes } from "./pyaes";
import { josepy } from "./josepy";
import { subprocess } from "./subprocess";
import { argon2 } from "./argon2-cffi";
import { asyncssh } from "./asyncssh";
import { authlib } from "./authlib";
import { bcrypt } from "./bcrypt";
import { cloudKms } from "./cloud-kms";
import { cryptography } from "./cryptography";
import { django } from "./django";
import { ecdsa } from "./ecdsa";
import { handshakes } from "./handshakes";
import { hashlib } from "./hashlib";
import { hmac } from "./hmac";
import { itsdangerous } from "./itsdangerous";
import { joserfc } from "./joserfc";
import { jwcrypto } from "./jwcrypto";
import { liboqs } from "./liboqs";
import { native } from "./native";
import { postQuantum } from "./post-quantum";
import { paramiko } from "./paramiko";
import { passlib } from "./passlib";
import { pycryptodome } from "./pycryptodome";
import { pyjwt } from "./pyjwt";
import { pynacl } from "./pynacl";
import { pyopenssl } from "./pyopenssl";
import { pyotp } from "./pyotp";
import { pythonJose } from "./python-jose";
import { rsa } from "./rsa";
import { secrets } from "./secrets";
import { ssl } from "./ssl";
import { tink } from "./tink";
import { werkzeug } from "./werkzeug";
import { openpgp } from "./openpgp";
import { transports } from "./transports";
import { tokens } from "./tokens";
import { primitives } from "./primitives";
import { clients } from "./clients";
import { signedRequests } from "./signed-requests";
import { services } from "./services";
import { documents } from "./documents";
import { signOn } from "./sign-on";

export const LIBRARIES: Library[] = [
  secp256k1,
  pyaes,
  josepy,
  subprocess,
  argon2,
  asyncssh,
  authlib,
  bcrypt,
  cloudKms,
  cryptography,
  django,
  ecdsa,
  handshakes,
  hashlib,
  hmac,
  itsdangerous,
  joserfc,
  jwcrypto,
  liboqs,
  paramiko,
  passlib,
  pycryptodome,
  pyjwt,
  pynacl,
  pyopenssl,
  pyotp,
  pythonJose,
  rsa,
  secrets,
  ssl,
  tink,
  werkzeug,
  openpgp,
  transports,
  tokens,
  primitives,
  postQuantum,
  native,
  clients,
  signedRequests,
  services,
  documents,
  signOn,
  namedFunctions,
  unlisted,
];
