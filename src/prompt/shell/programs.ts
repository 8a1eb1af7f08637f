// What well-known programs and built-ins do with their arguments.

/** Programs that run their first operand as a command, each with its short options that take a value. */
export const launchers: ReadonlyMap<string, string> = new Map(
  Object.entries({
    builtin: "",
    busybox: "",
    command: "",
    doas: "Cu",
    env: "Cu",
    exec: "a",
    nice: "n",
    nohup: "",
    setsid: "",
    stdbuf: "eio",
    sudo: "CDghpRrTtUu",
    time: "fo",
    timeout: "ks",
    xargs: "adEILnPs",
  }),
);

/** Launchers, computed ones included, that may clear the environment or edit the arguments, and so lose a value. */
export const alteringLauncher = /^(?:doas|env|sudo|xargs)$|[$`]/;

/** Options with which a launcher reads its command as shell code. */
export const launchesCode = /^(?:env (?:-\w*S|--split-string)|(?:sudo|doas) (?:-\w*[is]|--shell|--login))/;

/** Shells whose code reads like the script itself. */
export const readableShell = /^(?:ba|da)?sh$/;

export const anyShell = /^(?:(?:a|ba|c|da|fi|k|mk|tc|z)?sh|pwsh|powershell|cmd)$/;

/** These make shell code of their arguments, to run elsewhere or later. */
export const takesCode = /^(?:alias|bind|compgen|complete|fc|parallel|ssh|su|watch)$/;

/** Built-ins whose operands name variables. */
export const takesNames = /^(?:declare|getopts|mapfile|read|readarray|typeset|unset|wait)$/;

export const declares = /^(?:declare|export|local|readonly|typeset)$/;

/** A variable whose value the shell itself evaluates, or an assignment to one. */
export const evaluatedVariable = /^(?:BASH_ENV|ENV|HISTCMD|OPTIND|PROMPT_COMMAND|PS[0-4]|S?RANDOM|SECONDS)(?:\+?=|$)/;

export const interpreter = /^(?:bun|deno|lua|node|osascript|perl|php|python[\d.]*|Rscript|ruby)$/;

/** An interpreter's option whose value is a program. */
export const programOption = /^(?:-[A-Za-z]*[ceEpr]|(?:--)?eval|--print)$/;

/** Their first operand is a program, which can start commands. */
export const textProcessor = /^(?:[gmn]?awk|g?sed)$/;
