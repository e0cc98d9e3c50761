/* Uses hulldump's page in headless Chromium, as a mapper would: node test_page.js BUILD_FOLDER */
const assert = require("assert").strict;
const { execFileSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const { Browser } = require("./browser.js");

const build = path.resolve(process.argv[2]);
const folder = path.join(build, "tests", "page.files");
const inFolder = (name) => path.join(folder, name);
const MARKUP = "</script><img src=x onerror=window.wasRun=1>";

function run(program, args, input = "") {
    return execFileSync(path.join(build, program), args, { cwd: folder, input, stdio: "pipe" });
}

function box([x0, y0, z0], [x1, y1, z1], texture) {
    const faces = [
        [[x0, 0, 0], [x0, 1, 0], [x0, 0, 1]], [[x1, 0, 0], [x1, 0, 1], [x1, 1, 0]],
        [[0, y0, 0], [0, y0, 1], [1, y0, 0]], [[0, y1, 0], [1, y1, 0], [0, y1, 1]],
        [[0, 0, z0], [1, 0, z0], [0, 1, z0]], [[0, 0, z1], [0, 1, z1], [1, 0, z1]]];
    const line = (points) => `${points.map((p) => `( ${p.join(" ")} )`).join(" ")} ${texture}`;
    return ["{", ...faces.map((points) => `${line(points)} 0 0 0 1 1`), "}"];
}

/* A room with a pool in its middle, and a door ahead of the spawn point. It leaks behind. */
const MAP = [
    "{", "\"classname\" \"worldspawn\"",
    ...box([-256, -256, -16], [256, 256, 0], "floor"),
    ...box([-256, -256, 256], [256, 256, 272], "ceiling"),
    ...box([-272, -256, 0], [-256, 256, 256], "west"),
    ...box([256, -256, 0], [272, 256, 256], "east"),
    ...box([-256, 256, 0], [256, 272, 256], "north"),
    ...box([-248, -272, 0], [256, -256, 256], "south"),
    ...box([-96, -96, 0], [96, 96, 8], "*water"), "}",
    "{", "\"classname\" \"func_door\"", `"targetname" "${MARKUP}"`,
    ...box([-64, 160, 0], [64, 176, 128], "oak"), "}",
    "{", "\"classname\" \"info_player_start\"", "\"origin\" \"0 -160 24\"", "\"angle\" \"90\"", "}",
];

/* A brush's line is that of its opening brace, just before its first face. */
const lineOf = (texture) => MAP.findIndex((line) => line.includes(`) ${texture} `));

async function assertClickFinds(browser, texture) {
    await browser.click("#view");
    const details = await browser.read("#details");
    assert.ok(details.includes(`Source\nline ${lineOf(texture)}\nTexture\n${texture}\n`), details);
}

async function assertToggles(browser, selector) {
    const before = await browser.picture("#view");
    await browser.click(selector);
    assert.ok(!before.equals(await browser.picture("#view")), `${selector} changed nothing`);
    await browser.click(selector);
    assert.ok(before.equals(await browser.picture("#view")), `${selector} did not change back`);
}

const TESTS = {
    async "a click goes through the ceiling and gives a brush's source line"(browser) {
        await browser.click("#go-top");
        await assertClickFinds(browser, "*water");
        await browser.click("#kinds label:last-child input");
        await assertClickFinds(browser, "floor");
        await browser.click("#cutaway");
        await browser.click("#cut-overhead");
        await assertClickFinds(browser, "ceiling");
        await browser.click("#cut");
        await assertClickFinds(browser, "floor");
    },

    async "a spawn point looks at the door, which can be hidden"(browser) {
        await browser.click("#go-spawn");
        await assertClickFinds(browser, "oak");
        await browser.click("#show-models");
        await assertClickFinds(browser, "north");
    },

    async "the address places the eye, keys fly, and dragging turns or orbits"(browser) {
        await browser.open(inFolder("room.html"), "#0,0,100,0,0");
        await assertClickFinds(browser, "east");
        await browser.click("#view", [300, 0]);
        await assertClickFinds(browser, "south");
        await browser.holdKey("KeyW");
        assert.match(await browser.read("#position"), /^Eye 0 -\d+ 100 .* Yaw 270$/u);
        await browser.click("#orbit");
        await browser.click("#view", [300, 0]);
        assert.match(await browser.read("#position"), /^Eye 256 -\d+ 100 .* Yaw 180$/u);
    },

    async "search finds entities and lines, and a map's text stays text"(browser) {
        await browser.type("#search", "DOOR onerror");
        await browser.click("#results button");
        assert.ok((await browser.read("#details")).includes(`targetname\n${MARKUP}`));
        assert.equal(await browser.evaluate("document.images.length + (window.wasRun || 0)"), 0);
        await browser.type("#search", `line ${lineOf("west") + 3}`);
        await browser.click("#results button");
        assert.match(await browser.read("#details"), /Texture\nwest\n/u);
    },

    async "tree boxes, BSP cells, voxels, the leak trail and traces are drawn"(browser) {
        for (const name of ["tree", "cells", "leak", "traces", "voxels"]) {
            await assertToggles(browser, `#show-${name}`);
        }
    },

    async "traces come with the page, or from a file"(browser) {
        assert.equal(await browser.read("#trace-count"), "3 shown, 1 skipped");
        await browser.click("#traces button");
        assert.match(await browser.read("#details"), /texture\neast\n/u);
        fs.writeFileSync(inFolder("one.jsonl"),
            run("hulltrace", ["room.hull"], "sphere 0 0 64 0 0 99 8"));
        await browser.chooseFile("#trace-file", inFolder("one.jsonl"));
        for (let i = 0; i < 100 && await browser.read("#traces", "children.length") !== 1; i++) {
            await browser.settle();
        }
        assert.equal(await browser.read("#traces"), "Line 1: clear");
    },

    async "an empty level opens"(browser) {
        await browser.open(inFolder("empty.html"));
        await browser.click("#view");
        assert.match(await browser.read("#summary"), /0 solids/u);
    },
};

function makePages() {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(inFolder("profile"), { recursive: true });
    fs.writeFileSync(inFolder("room.map"), MAP.join("\n"));
    fs.writeFileSync(inFolder("empty.map"), [...MAP.slice(0, 2), "}"].join("\n"));
    run("mapcc", ["room.map", "-o", "room.hull", "--voxels", "32"]);
    run("mapcc", ["empty.map", "-o", "empty.hull"]);
    const traces = run("hulltrace", ["room.hull"], "line 0 0 64 900 0 64\ncontents 0 0 0\n" +
        "through capsule 0 0 64 -900 0 64 16 56\n" +
        "oriented-box 0 0 64 99 99 64 -8 -8 -8 8 8 8 0 30 0\n");
    run("hulldump", ["room.hull", "--html", "room.html", "--traces", "-"], traces);
    run("hulldump", ["empty.hull", "--html", "empty.html"]);
}

async function main() {
    makePages();
    const browser = new Browser(inFolder("profile"));
    for (const [name, test] of Object.entries(TESTS)) {
        try {
            await browser.open(inFolder("room.html"));
            await test(browser);
            assert.deepEqual(browser.errors, []);
            assert.equal(browser.requests.length, 1, `it loaded ${browser.requests}`);
            console.log(`ok: ${name}`);
        } catch (error) {
            console.error(`FAILED: ${name}\n${error.stack}`);
            process.exitCode = 1;
        }
    }
    await browser.close();
}

main();
