/* The picture, the switches, the keys, and what survives Back and a lost context. */
const assert = require("assert").strict;
const { assertClickFinds, assertToggles, drawing, goTo } = require("./checks.js");
const { inFolder } = require("./pages.js");

/** @type {import("./checks.js").Tests} */
module.exports = {
    async "a click goes through the ceiling and gives a brush's source line"(browser) {
        await browser.open(inFolder("room.html"));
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
        await browser.open(inFolder("room.html"));
        await browser.click("#go-spawn");
        await assertClickFinds(browser, "oak");
        await browser.click("#show-models");
        await assertClickFinds(browser, "north");
    },

    async "the address places the eye, keys fly, and dragging turns or orbits"(browser) {
        await browser.open(inFolder("room.html"), "#-200,0,100,80");
        await assertClickFinds(browser, "floor");
        await browser.open(inFolder("room.html"), "#0,0,100,0,0");
        await assertClickFinds(browser, "east");
        await browser.click("#view", [300, 0]);
        await assertClickFinds(browser, "south");
        await browser.press("KeyW");
        assert.match(await browser.read("#position"), /^Eye 0 -\d+ 100 .* Yaw 270$/u);
        await browser.click("#orbit");
        await browser.click("#view", [300, 0]);
        assert.match(await browser.read("#position"), /^Eye 256 -\d+ 100 .* Yaw 180$/u);
    },

    async "tree boxes, BSP cells, voxels, the leak trail and traces are drawn"(browser) {
        await browser.open(inFolder("room.html"));
        for (const name of ["tree", "cells", "leak", "traces", "voxels"]) {
            await assertToggles(browser, `#show-${name}`);
        }
    },

    async "keys fly and Escape closes the details, whichever control has the focus"(browser) {
        await browser.open(inFolder("room.html"), "#0,0,100,0,0");
        /** @type {(key: "KeyW" | "ArrowUp", after: string) => Promise<void>} */
        const assertFlies = async (key, after) => {
            const before = await browser.read("#position");
            await browser.press(key);
            assert.notEqual(await browser.read("#position"), before, `${key} after ${after}`);
        };
        await browser.click("#fly");
        await assertFlies("ArrowUp", "a click on Fly");
        assert.ok(await browser.read("#fly", "checked"));
        await browser.click("#tree-level");
        await assertFlies("KeyW", "a click on the tree level");
        await goTo(browser, "brush 0");
        await assertFlies("KeyW", "Enter in Find");

        await browser.click("#search");
        await browser.press("KeyW");
        assert.equal(await browser.read("#search", "value"), "brush 0w");
        assert.equal(await browser.read("aside", "hidden"), false);
        await browser.press("Escape");
        assert.equal(await browser.read("aside", "hidden"), true);
        await assertFlies("KeyW", "Escape in Find");
    },

    async "after Back, the switches and the picture are both as they were left"(browser) {
        await browser.open(inFolder("room.html"));
        const switches = "[...document.querySelectorAll('input')].map((i) => i.checked + i.value)";
        for (const selector of ["#go-spawn", "#show-models", "#show-tree", "#cut"]) {
            await browser.click(selector);
        }
        const settings = await browser.evaluate(switches);
        const picture = await drawing(browser);
        await browser.type("#search", "oak");
        await browser.navigate(inFolder("empty.html"));
        await browser.back();
        /* Find starts afresh, and does not keep its text without its results. */
        assert.deepEqual(await browser.evaluate(switches), settings);
        assert.ok(picture.equals(await drawing(browser)), "after another page");

        await browser.until("history.state");
        await browser.evaluate("location.hash = '0,0,100,0,0'");
        await browser.click("#show-tree");
        await browser.evaluate("history.back()");
        await browser.until("location.hash === ''");
        assert.deepEqual(await browser.evaluate(switches), settings);
        assert.ok(picture.equals(await drawing(browser)), "after another address");
    },

    async "a lost WebGL context is explained, and the picture comes back with it"(browser) {
        await browser.open(inFolder("room.html"));
        await goTo(browser, "oak");
        const picture = await drawing(browser);
        await browser.evaluate(`window.loser = document.querySelector("#view").getContext("webgl2")
            .getExtension("WEBGL_lose_context"); loser.loseContext()`);
        await browser.until("document.querySelector('main').innerText.includes('graphics')");
        await browser.evaluate("loser.restoreContext()");
        await browser.until("!document.querySelector('main').innerText.includes('graphics')");
        assert.ok(picture.equals(await drawing(browser)));
    },

    async "an empty level opens"(browser) {
        await browser.open(inFolder("empty.html"));
        await browser.click("#view");
        await goTo(browser, "1 2 3");
        assert.match(await browser.read("#summary"), /0 solids/u);
    },
};
