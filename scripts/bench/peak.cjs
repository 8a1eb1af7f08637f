// For `node --require`: the process ends by writing its peak memory, in kB, to its fourth descriptor.
process.on("exit", () => require("node:fs").writeSync(3, `${process.resourceUsage().maxRSS}`));
