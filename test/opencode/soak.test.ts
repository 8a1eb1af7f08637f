import { expect, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { run } from "../support/cli.ts";

test.each(["rescans", "directories"])(
  "%s leave nothing behind, and nothing strays",
  async (soak) => {
    const args = ["--import", "tsx", "scripts/soak.ts", "--short", "--only", soak];
    const { status, stdout, stderr } = await run(process.execPath, args, checkout, process.env);
    expect({ status, stdout, stderr }).toEqual({
      status: 0,
      stdout: expect.stringContaining("No finding."),
      stderr: "",
    });
  },
  300_000,
);
