import type { Library } from "../schema";
import { runsKeyTool } from "../shapes";

export const subprocess: Library = {
  id: "subprocess",
  name: ["subprocess", "os.system"],
  modules: {
    subprocess: { "{run,call,check_call,check_output,Popen,getoutput}": runsKeyTool("0|args") },
    "": { "`": runsKeyTool("0") },
    os: { "{system,popen}": runsKeyTool("0") },
    pexpect: { "{run,spawn}": runsKeyTool() },
    asyncio: { "create_subprocess_{exec,shell}": runsKeyTool() },
  },
};
