// Projects and libraries have runners of their own for commands. The program's name tells what such a call does.
import type { FactsBuilder } from "../engine/facts/builder";
import type { Call, Expression } from "../engine/facts/model";

const RUNNER = /exec|run|spawn|command|cmd|shell|process|popen|^(sh|call|sudo|local)$/i;
const KEY_TOOL = /^(\S{0,40}\/)?(openssl|ssh-keygen|keytool)( |$)/;
/** With one of these in the file, the command is followed to it. */
const STANDARD_RUNNER =
  /\b((create_)?subprocess(_exec|_shell)?|Kernel|os\.(system|popen)|pexpect|child_process|execa|shelljs|Open3|IO\.popen|proc_open|shell_exec)\b/;
const BUILT_IN_RUNNER = /^(exec|spawn|sh|popen)$/;

function startOf(value: Expression | undefined): string {
  if (value?.kind === "list") return startOf(value.items[0]);
  if (value?.kind === "operation") return startOf(value.operands[0]);
  return value?.kind === "constant" ? String(value.value) : "";
}

/** Repeats a call that starts a key tool as a call of `` ` ``, which has the rule for a command line. */
export function noteKeyTool(call: Call, facts: FactsBuilder): Call {
  const [first] = call.args;
  if (!KEY_TOOL.test(startOf(first?.value))) return call;
  const owner = call.name === "new" && call.callee.kind === "member" ? call.callee.object : call;
  const isStandard =
    call.callee.kind === "name" && !facts.file.adapter.importsNameFiles && BUILT_IN_RUNNER.test(call.name);
  if (RUNNER.test("name" in owner ? owner.name : "") && !isStandard && !STANDARD_RUNNER.test(facts.file.text)) {
    facts.call(call, facts.qualified(call, ["`"]), call.args);
  }
  return call;
}
