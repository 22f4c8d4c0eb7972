// Copies the package's entries for development servers, and its style sheet.
//
// Vite 7 moves each dependency into a cache, where `import.meta.url` no longer leads to the package's files. It leaves a
// .jsx entry where it is.

import { copyFileSync } from "node:fs";

for (const entry of ["rinpa", "react"]) copyFileSync(`web/dist/${entry}.js`, `web/dist/${entry}.jsx`);
copyFileSync("web/src/rinpa.css", "web/dist/rinpa.css");
