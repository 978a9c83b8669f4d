import type { Library } from "../schema";
import { spelledInJvm } from "../spelled";
import { android } from "./android";
import { bouncyCastle } from "./bouncy-castle";
import { bouncyCastlePgp, bouncyCastlePkix } from "./bouncy-castle-formats";
import { awsKms, azureKeys, googleKms } from "./cloud-kms";
import { clients } from "./clients";
import { containers } from "./containers";
import { cryptographyKotlin } from "./cryptography-kotlin";
import { commonsCodec, guava, hashHelpers, okio } from "./hashing";
import { httpTls } from "./http-tls";
import { hutool } from "./hutool";
import { jca } from "./jca";
import { jsse } from "./jsse";
import { javaJwt, jjwt, jose4j, nimbus } from "./jwt";
import { logins } from "./logins";
import { ktor } from "./ktor";
import { libsignal, sodium } from "./messaging";
import { jasypt, passwordHashing } from "./passwords";
import { namedConstants } from "./named-constants";
import { oneTimeCodes } from "./one-time-codes";
import { pdf } from "./pdf";
import { processes } from "./processes";
import { shiro } from "./shiro";
import { signedRequests } from "./signed-requests";
import { signers } from "./signers";
import { springSecurity } from "./spring-security";
import { jsch, sshClients } from "./ssh";
import { tink } from "./tink";
import { tokenBuilders } from "./token-builders";
import { xmlSecurity } from "./xml-security";

export const LIBRARIES: Library[] = [
  ...[jca, jsse, httpTls, android, bouncyCastle, bouncyCastlePkix, bouncyCastlePgp, tink],
  ...[jjwt, nimbus, jose4j, javaJwt, springSecurity, commonsCodec, guava, okio, hashHelpers],
  ...[passwordHashing, jasypt, jsch, sshClients, awsKms, googleKms, azureKeys, processes],
  ...[shiro, hutool, ktor, xmlSecurity, sodium, libsignal, signers, tokenBuilders, containers, cryptographyKotlin],
  ...[clients, logins, signedRequests, oneTimeCodes, pdf, namedConstants, spelledInJvm],
];
