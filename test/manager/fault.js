// Loaded before the CLI. From the change to the disk numbered FAULT_AT, it is killed or finds the disk full.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { FAULT, FAULT_AT, FAULT_MARK } = process.env;
const needSpace = ["mkdirSync", "writeFileSync", "symlinkSync"];
const freeSpace = ["renameSync", "rmSync", "rmdirSync"];
const { writeFileSync } = fs;
let steps = 0;

for (const name of FAULT === "full" ? needSpace : [...needSpace, ...freeSpace]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (++steps < Number(FAULT_AT)) return real(...args);
    if (steps === Number(FAULT_AT)) writeFileSync(FAULT_MARK, String(process.pid));
    if (FAULT === "full" && name === "mkdirSync" && fs.existsSync(args[0])) return real(...args);
    // A write that fails has often begun.
    if (name === "writeFileSync") real(args[0], args[1].slice(0, args[1].length / 2));
    if (FAULT === "kill") process.kill(process.pid, "SIGKILL");
    throw Object.assign(new Error(`ENOSPC: no space left on device, ${name}`), { code: "ENOSPC" });
  };
}
syncBuiltinESMExports();
