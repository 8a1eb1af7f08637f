#!/usr/bin/env node
import { loadBundle } from "./bundle.ts";

void loadBundle(__dirname).exports.main();
