import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // A worker may run an OpenCode server and its children, so it needs more than one core.
    maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
    // These only catch a hang: a busy machine must not fail a test.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
