/* The markers of a leak and of findings. */
const assert = require("assert").strict;
const { assertHolds } = require("./checks.js");
const { MARKUP, inFolder, lineOf, makePageWithFindings, run } = require("./pages.js");

/** @type {Record<string, import("./checks.js").ColourTest>} */
const IS_COLOUR = {
    red: (red, green, blue) => red > 240 && green < 60 && blue < 60,
    purple: (red, green, blue) => red > 150 && green < 110 && blue > 240,
    yellow: (red, green, blue) => red > 240 && green > 225 && blue < 60,
    /* Red, seen through. */
    reddish: (red, green, blue) => red > green + 70 && red > blue + 70 && red < 240,
};

/* The first is on the roof, the second under the floor and the third in the room. */
const FINDINGS = [
    { kind: "escape", text: `A player gets out ${MARKUP}`, position: [200, 200, 300], solid: 1,
        entity: null, way: [] },
    { kind: "trap", text: "There is no way back.", position: [-200, 200, -40], solid: 0,
        entity: null, way: [[0, -160, 24], [-200, -160, 24], [-200, 200, -40]] },
    { kind: "unreached", text: "Nobody gets here.", position: [200, -100, 24], solid: null,
        entity: 2, way: [] },
];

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
        await browser.open(makePageWithFindings(FINDINGS));
        for (const selector of ["#show-leak", "#show-traces", "#cut", "#go-top"]) {
            await browser.click(selector);
        }
        for (const [index, colour] of ["red", "purple", "yellow"].entries()) {
            const marker = await browser.findPixels("#view", IS_COLOUR[colour]);
            assert.ok(marker.count > 50, `no ${colour} marker`);
            await browser.clickAt(marker);
            await assertHolds(browser, "#details", FINDINGS[index].text);
            await browser.press("Escape");
        }
        const dot = await browser.findPixels("#view", IS_COLOUR.purple);
        await browser.click("#show-findings");
        assert.equal((await browser.findPixels("#view", IS_COLOUR.purple)).count, 0);

        const before = await browser.read("#position");
        await browser.click("#findings li:nth-child(2) button");
        assert.notEqual(await browser.read("#position"), before);
        await assertHolds(browser, "#details", FINDINGS[1].text);
        await assertHolds(browser, "#details", `brush 0, line ${lineOf("floor")}`);
        const withWay = await browser.findPixels("#view", IS_COLOUR.purple);
        assert.ok(withWay.count > dot.count + 200, "the way is not drawn");
        await browser.click("#findings li:nth-child(3) button");
        await assertHolds(browser, "#details", "Entity 2 info_player_start\nSource\nline ");
    },
};
