/** Text as one word of a command that the user is told to run. */
export function shellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  // cmd.exe knows no single quotes. Within double ones, it agrees with PowerShell and Git Bash on all but these.
  if (process.platform === "win32" && !/["$`%!]|\\(?:\\|$)/.test(text)) return `"${text}"`;
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
