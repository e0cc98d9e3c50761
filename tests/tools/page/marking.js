/* The markers of a leak and of findings. */
const assert = require("assert").strict;
const { assertHolds } = require("./checks.js");
const { MARKUP, inFolder, lineOf, run } = require("./pages.js");

/** @type {Record<string, import("./checks.js").ColourTest>} */
const IS_COLOUR = {
    red: (red, green, blue) => red > 240 && green < 90 && blue < 60,
    purple: (red, green, blue) => red > 150 && green < 110 && blue > 240,
    yellow: (red, green, blue) => red > 240 && green > 225 && blue < 60,
    /* Red, seen through. */
    reddish: (red, green, blue) => red > green + 70 && red > blue + 70 && red < 240,
};

/* By colour, in the order of the list. */
const FINDING_TEXTS = {
    red: "A player can fall for ever from here.",
    purple: "A player can get in here, and neither get out nor die.",
    yellow: `No way leads to entity 2 item_health "${MARKUP}".`,
};

/** @type {import("./checks.js").Tests} */
module.exports = {
    async "a leak's exit is marked, and the brushes round the crack are named"(browser) {
        const { exit } = JSON.parse(String(run("hulldump", ["room.hull", "--json"]))).leak;
        await browser.open(inFolder("room.html"));
        await assertHolds(browser, "#labels", "leak exit");
        await browser.click("#go-leak");
        await assertHolds(browser, "#details", `At\n${exit.map(
            (/** @type {number} */ part) => Number(part.toFixed(2))).join(" ")}\n`);
        for (const texture of ["west", "south"]) {
            await assertHolds(browser, "#details", `, line ${lineOf(texture)}\n`);
        }
        assert.ok(!(await browser.read("#details")).includes(`line ${lineOf("east")}\n`));
    },

    async "a missing wall does not look like one that is cut away"(browser) {
        /* The same view of the south wall: whole but for a crack, and then missing. */
        const counts = [];
        for (const page of ["room.html", "wall-less.html"]) {
            await browser.open(inFolder(page), "#0,-900,128,0,90");
            await browser.click("#cutaway");
            counts.push((await browser.findPixels("#view", IS_COLOUR.reddish)).count);
        }
        assert.ok(counts[1] > 20000 && counts[1] > 10 * counts[0], `red pixels: ${counts}`);
    },

    async "findings are marked through walls and cuts, and one can be gone to"(browser) {
        await browser.open(inFolder("room.html"));
        assert.equal(await browser.read("#show-findings", "offsetParent"), null);
        await browser.open(inFolder("faults.html"));
        for (const selector of ["#cut", "#go-top"]) {
            await browser.click(selector);
        }
        for (const [colour, text] of Object.entries(FINDING_TEXTS)) {
            const marker = await browser.findPixels("#view", IS_COLOUR[colour]);
            assert.ok(marker.count > 50, `no ${colour} marker`);
            await browser.clickAt(marker);
            await assertHolds(browser, "#details", text);
            await browser.press("Escape");
        }
        const dot = await browser.findPixels("#view", IS_COLOUR.purple);
        await browser.click("#show-findings");
        assert.equal((await browser.findPixels("#view", IS_COLOUR.purple)).count, 0);

        const before = await browser.read("#position");
        await browser.click("#findings li:nth-child(2) button");
        assert.notEqual(await browser.read("#position"), before);
        await assertHolds(browser, "#details", FINDING_TEXTS.purple);
        await assertHolds(browser, "#details", "brush 0, line 3");
        const withWay = await browser.findPixels("#view", IS_COLOUR.purple);
        assert.ok(withWay.count > dot.count + 200, "the way is not drawn");
        await browser.click("#findings li:nth-child(3) button");
        await assertHolds(browser, "#details", `Entity 2 item_health ${MARKUP}\nSource\nline 56`);
    },
};
