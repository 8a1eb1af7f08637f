import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { isInside } from "../../src/catalog/files/containment.ts";
import { relativeWithSlashes } from "../../src/catalog/files/slashes.ts";
import { configLocations } from "../../src/catalog/host-config/locations.ts";
import { expand } from "../../src/catalog/installed/places.ts";
import { pathKey } from "../../src/catalog/installed/repository.ts";
import { configDirectory, projectFolders, resolveUserPath } from "../../src/catalog/places.ts";
import { shellWord } from "../../src/catalog/remedies/shell-word.ts";
import { checkSource, checkSubdirectory } from "../../src/manager/sources/address.ts";
import { portableOrigin, usableOrigin } from "../../src/manager/store/origins.ts";
import { allowsPath } from "../../src/opencode/limits/resources.ts";
import { locateProgram, pathVariable } from "../../src/processes/programs.ts";
import { scriptProgram } from "../../src/processes/script.ts";
import { findShell, shellEnvironment } from "../../src/processes/shell.ts";

// The product's own modules, with Windows' path rules and platform name, over a disk that holds only `existing`.

const existing = vi.hoisted(() => new Set());

vi.mock("node:path", async (original) => {
  const { win32 } = await original();
  return { ...win32, default: win32 };
});
vi.mock("node:fs", async (original) => ({
  ...(await original()),
  existsSync: (path) => existing.has(path),
  lstatSync: () => undefined,
  realpathSync: { native: (path) => path },
}));

const platform = process.platform;
beforeEach(() => {
  Object.defineProperty(process, "platform", { value: "win32" });
  existing.clear();
  vi.unstubAllEnvs();
});
afterAll(() => Object.defineProperty(process, "platform", { value: platform }));

const env = { USERPROFILE: "C:\\Users\\Zoë B", HOME: "/c/elsewhere" };

describe("paths", () => {
  test.for([
    ["C:\\a", "c:\\A\\b", true],
    ["C:\\a", "C:/a/..b", true],
    ["C:\\a", "C:\\ab", false],
    ["C:\\a", "C:\\a\\..\\b", false],
    ["C:\\a", "D:\\a\\b", false],
    ["\\\\host\\share\\a", "\\\\host\\other\\a\\b", false],
  ])("%s holds %s: %s", ([folder, path, holds]) => {
    expect(isInside(folder, path)).toBe(holds);
  });

  test("the user's folders start from USERPROFILE, and the system's from ProgramData", () => {
    expect(configDirectory(env)).toBe("C:\\Users\\Zoë B\\.config\\opencode");
    expect(resolveUserPath("~\\a/b", "D:\\p", env)).toBe("C:\\Users\\Zoë B\\a\\b");
    expect(resolveUserPath("\\a", "D:\\p", env)).toBe("D:\\a");
    const { files, systemFiles } = configLocations("D:\\p", { ...env, ProgramData: "E:\\Data" });
    expect(files).toEqual(expect.arrayContaining(["D:\\opencode.json", "D:\\p\\.opencode\\opencode.jsonc"]));
    expect(systemFiles[0]).toBe("E:\\Data\\opencode\\opencode.json");
  });

  test("the search for a repository ends at the drive or the share", () => {
    existing.add("D:\\p\\.git");
    expect(projectFolders("D:\\p\\a")).toEqual(["D:\\p\\a", "D:\\p"]);
    expect(projectFolders("\\\\host\\share\\a")).toEqual(["\\\\host\\share\\a"]);
  });

  test("another tool's places and project keys are read as Windows writes them", () => {
    expect(expand("/etc/a.json", new Map())).toEqual([]);
    expect(expand("C:/Program Files/a.json", new Map())).toEqual([{ path: "C:\\Program Files\\a.json" }]);
    for (const key of ["d:/work/P/", "\\\\?\\D:\\Work\\p"]) expect(pathKey(key)).toBe(pathKey("D:\\Work\\p"));
  });

  test("a drive is no host, and what is stored has forward slashes", () => {
    for (const source of ["C:\\a.git", "c:/a", "\\\\host\\share"]) expect(checkSource(source)).toBe("folder");
    expect(checkSubdirectory("a\\b\\")).toBe("a/b");
    expect(() => checkSubdirectory("D:a")).toThrow("leads outside");
    expect(relativeWithSlashes("D:\\p", "D:\\p\\a\\b")).toBe("a/b");
    const stored = portableOrigin({ source: "D:\\p\\a\\b" }, { base: "D:\\p" });
    expect([stored.source, usableOrigin(stored, { base: "E:\\q" }).source]).toEqual(["./a/b", "E:\\q\\a\\b"]);
  });
});

test.for([
  [".env", "sub\\.ENV"],
  ["/secrets", "d:\\P\\Secrets\\a"],
  ["~/.ssh/**", "C:\\Users\\Zoë B\\.ssh\\id"],
  ["//c/keys/**", "C:\\Keys\\a"],
  ["//C:/keys/**", "c:/keys/a"],
  ["//**/.env", "E:\\a\\.env"],
  ["//**/.env", "\\\\host\\share\\.env"],
  ["C:\\my plugin/data/**", "C:\\my plugin\\data\\a"],
])("a tool limit on %s covers %s, and no other file", ([glob, path]) => {
  const places = { directory: "D:\\p", project: "D:\\p", view: { home: env.USERPROFILE } };
  expect(allowsPath({ except: [glob] }, path, places)).toBe(false);
  expect(allowsPath({ except: [glob] }, "D:\\keys\\a", places)).toBe(true);
});

describe("programs", () => {
  const git = "C:\\Program Files\\Git";

  test.for([`${git}\\cmd`, `"${git}\\cmd"`, `${git}\\mingw64\\bin`])("Git Bash is found from %s", (entry) => {
    vi.stubEnv("PATH", `.;C:\\Windows\\System32;${entry}`);
    const others = ["git.exe", "..\\bin\\bash.exe", "C:\\Windows\\System32\\bash.exe"];
    for (const file of [`${entry.replaceAll('"', "")}\\git.exe`, `${git}\\bin\\bash.exe`, ...others])
      existing.add(file);
    expect(findShell()).toBe(`${git}\\bin\\bash.exe`);

    const { args, env } = scriptProgram("node ${ROOT}/a.js", { ROOT: "C:\\new plugin" });
    expect(args.join(" ")).not.toContain("new plugin");
    expect(Object.values(env)).toContain("C:\\new plugin");
  });

  test("without Git, the message says what to install", () => {
    expect(findShell).toThrow("Install Git for Windows");
  });

  test("a bare name never runs a file of the working directory", () => {
    const env = { Path: ".;C:\\a;C:\\b" };
    for (const file of ["git.exe", "node.exe", "C:\\b\\git.exe"]) existing.add(file);
    expect(pathVariable(env)).toBe("Path");
    expect(["git", "git.exe", "node", ".\\own"].map((name) => locateProgram(name, env))).toEqual([
      "C:\\b\\git.exe",
      "C:\\b\\git.exe",
      "C:\\b\\node.exe",
      ".\\own",
    ]);
  });

  test("the host's password is withheld in any letter case", () => {
    expect(shellEnvironment({ OpenCode_Server_Password: "x", Path: "p" })).toEqual({ Path: "p" });
  });

  test("a path in a suggested command is quoted as cmd.exe needs", () => {
    expect(["C:\\my plugin", "a$b"].map(shellWord)).toEqual(['"C:\\my plugin"', "'a$b'"]);
  });
});
