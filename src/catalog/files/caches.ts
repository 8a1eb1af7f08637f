/** Made by merely running or viewing files, and never a part of a package. */
const litter = new Set(["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".DS_Store", "Thumbs.db"]);

/** What a plugin's scripts leave when they set themselves up. A package may also ship these. */
const byproducts = new Set([
  "node_modules",
  ".venv",
  "venv",
  "package-lock.json",
  "bun.lock",
  "bun.lockb",
  "pnpm-lock.yaml",
  "yarn.lock",
  "uv.lock",
]);

export function isLitter(name: string): boolean {
  return litter.has(name);
}

/** A cache that holds or pins dependencies, and so stays as it is once it has been set up. */
export function isDependencies(name: string): boolean {
  return byproducts.has(name);
}

export function isCache(name: string): boolean {
  return litter.has(name) || byproducts.has(name) || /^\.cache$|\.(?:pyc|egg-info|tsbuildinfo)$/.test(name);
}
