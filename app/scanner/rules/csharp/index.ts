import type { Library } from "../schema";
import { spelled } from "../spelled";
import { nbitcoin } from "./bitcoin";
import { bouncyCastle } from "./bouncy-castle";
import { clients } from "./clients";
import { dotnet } from "./dotnet";
import { identityModel } from "./identity-model";
import { kms } from "./kms";
import { native } from "./native";
import { passwords } from "./passwords";
import { platforms } from "./platforms";
import { servers } from "./servers";
import { signedRequests } from "./signed-requests";
import { sodium } from "./sodium";
import { tokens } from "./tokens";
import { toolkits } from "./toolkits";

export const LIBRARIES: Library[] = [
  dotnet,
  identityModel,
  bouncyCastle,
  passwords,
  kms,
  sodium,
  tokens,
  servers,
  clients,
  signedRequests,
  platforms,
  nbitcoin,
  toolkits,
  native,
  spelled,
];
