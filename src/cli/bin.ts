#!/usr/bin/env node
import { codeCacheFor, loadBundle } from "./bundle.ts";

void loadBundle(__dirname, codeCacheFor(process.argv[2])).exports.main();
