import { relative } from "node:path";

export function withSlashes(path: string): string {
  return process.platform === "win32" ? path.replaceAll("\\", "/") : path;
}

export function relativeWithSlashes(folder: string, path: string): string {
  return withSlashes(relative(folder, path));
}
