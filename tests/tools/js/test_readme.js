import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";

const readme = readFileSync("node_modules/mapcc/README.md", "utf8");
const [playing, compiling] = [...readme.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);

function run(name, source) {
    writeFileSync(name, source);
    return import(`../${name}`);
}

test("the README's first sample moves and shoots", async (context) => {
    const { mock } = context.mock.method(console, "log", () => {});
    copyFileSync("sample.hull", "level.hull");
    const { player } = await run("playing.js", `${playing} export { player };`);
    assert.ok(player.grounded && player.position.y > -576);
    assert.equal(mock.calls[0].arguments[0], "brick");
});

test("its second compiles", async () => {
    const given = `const [mapText, rulesText, rockBytes] =
        [${JSON.stringify(readFileSync("sample.map", "utf8"))}, "texture brick tag=hard", ""];`;
    const { world } = await run("compiling.js", `${given} ${compiling} export { world };`);
    assert.equal(world.surfaces.find(({ texture }) => texture === "brick").tag, "hard");
});
