/* The installed package and the example in headless Chromium, with no bundler. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname, join, resolve } from "node:path";
import test, { after } from "node:test";
import { compile } from "mapcc/compiler";
import { inCheckout, runNative } from "./support.js";

const { Browser } = createRequire(import.meta.url)(inCheckout("tests/tools/page/browser.js"));
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const TITLE = "<img src=x onerror=window.wasRun=1>";

const map = readFileSync("sample.map", "utf8").replace("The Cloister", TITLE);
const level = (await compile(map, { mesh: true })).bytes;
writeFileSync("blank.html", "<link rel=icon href=data:,>");

const served = [];
const server = createServer((request, response) => {
    const path = `.${new URL(request.url, "http://localhost").pathname}`;
    served.push(basename(path));
    if (!existsSync(path)) {
        response.writeHead(404).end();
        return;
    }
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(path === "./sample.hull" ? level : readFileSync(path));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const address = (path) => new URL(path, `http://127.0.0.1:${server.address().port}`);

const browser = new Browser(resolve("profile"));
after(async () => {
    await browser.close();
    server.close();
});

test("a page bakes and traces, to the same bits as native", async () => {
    await browser.open(address("blank.html"));
    const { digest, fraction, position, failure } = await browser.evaluate(`(async () => {
        const { Hit, capsule, load } = await import("./node_modules/mapcc/index.js");
        const { compile } = await import("./node_modules/mapcc/compiler.js");
        const text = await (await fetch("sample.map")).text();
        const failure = await compile(text, { memoryLimit: 1000 }).catch(String);
        const { bytes } = await compile(text, { path: "sample.map", mesh: true });
        const hit = new Hit();
        (await load(bytes)).trace({ start: { x: 0, y: -560, z: 40 },
            end: { x: 700, y: -333, z: 77 }, shape: capsule(16, 56) }, hit);
        const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
        return { digest, fraction: hit.fraction, position: Object.values(hit.position), failure };
    })()`);
    assert.match(failure, /^CompileError: .*out of memory/);
    const hull = runNative("mapcc", ["sample.map", "--mesh", "-o", "-"]);
    assert.deepEqual(digest, [...new Uint8Array(await crypto.subtle.digest("SHA-256", hull))]);
    const native = JSON.parse(
        runNative("hulltrace", ["sample.hull"], "capsule 0 -560 40 700 -333 77 16 56"));
    assert.deepEqual([fraction, ...position], [native.fraction, ...native.end].map(Math.fround));
    assert.deepEqual(browser.errors, []);
});

test("the example walks through the door, and fetches no compiler", async () => {
    served.length = 0;
    /* The CPU draws every pixel. */
    await browser.send("Emulation.setDeviceMetricsOverride",
        { width: 480, height: 300, deviceScaleFactor: 1, mobile: false });
    await browser.navigate(address("index.html"));
    const caption = "document.querySelector('#status').textContent";
    await browser.until(`${caption}.includes('facing')`);
    assert.equal(await browser.evaluate(caption), `${TITLE}: at 0 -576 28, facing door`);
    const isSky = (red, green, blue) => red === 0x88 && green === 0xbb && blue === 0xee;
    assert.equal((await browser.findPixels("canvas", isSky)).count, 0);

    /* The door is at y = -352, and beyond it is a courtyard that is open to the sky. Losing the
     * focus stops the player at once, however late the key is let go. */
    await browser.press("KeyW",
        `${caption}.match(/: at \\S+ (\\S+)/)[1] > -260 && dispatchEvent(new Event("blur"))`);
    await browser.read("#status", "hidden = true");
    writeFileSync(join(process.env.BUILD, "js", "example.png"), await browser.picture("canvas"));
    const sky = await browser.findPixels("canvas", isSky);
    assert.ok(sky.count > 1000 && sky.y < 150, `the sky is not above: ${JSON.stringify(sky)}`);

    assert.equal(await browser.evaluate("window.wasRun"), undefined);
    assert.deepEqual(browser.errors, []);
    assert.ok(served.includes("hull.wasm"));
    assert.deepEqual(served.filter((name) => ["mapcc.wasm", "compiler.js"].includes(name)), []);
});
