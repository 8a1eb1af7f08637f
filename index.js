// OpenCode 2.1 ignores `exports` in a plugin folder and looks for this file.
export { default } from "./dist/index.js";
