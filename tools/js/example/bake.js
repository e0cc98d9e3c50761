/* Bakes the level ahead of time, so that the page need not download the compiler. */
import { readFile, writeFile } from "node:fs/promises";
import { compile } from "mapcc/compiler";

const path = "sample.map";
const { bytes } = await compile(await readFile(path), { path, mesh: true });
await writeFile("sample.hull", bytes);
