import type { Library } from "../schema";
import { runsKeyTool } from "../shapes";

export const childProcess: Library = {
  id: "child-process",
  name: ["node:child_process", "execa", "ShellJS"],
  modules: {
    child_process: { "{exec,execFile,spawn}{,Sync}": runsKeyTool() },
    "": { "`": runsKeyTool() },
    shelljs: { exec: runsKeyTool("0") },
    execa: { "{,execa,execaSync}": runsKeyTool() },
  },
};
