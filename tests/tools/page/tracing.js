/* hulltrace's output in the page. */
const assert = require("assert").strict;
const fs = require("fs");
const { assertHolds, findHighlight, goTo } = require("./checks.js");
const { inFolder, lineOf, run } = require("./pages.js");

const CLEAR = "sphere 0 0 64 0 0 99 8\n";
const BLOCKED = "line 0 0 64 900 0 64\n";

/** @param {string} queries */
const answersTo = (queries) => run("hulltrace", ["room.hull"], queries);

/**
 * Writes the files and chooses them, and waits until the page has said something new about them.
 * @param {import("./browser.js").Browser} browser
 * @param {Record<string, string | Buffer>} files
 */
async function choose(browser, files) {
    const section = "document.querySelector('#traces').parentElement.innerText";
    const before = await browser.evaluate(section);
    Object.entries(files).forEach(([name, text]) => fs.writeFileSync(inFolder(name), text));
    await browser.chooseFiles("#trace-file", Object.keys(files).map(inFolder));
    await browser.until(`${section} !== ${JSON.stringify(before)}`);
}

/** @type {import("./checks.js").Tests} */
module.exports = {
    async "traces come with the page or from a file, which can be chosen again"(browser) {
        await browser.open(inFolder("room.html"));
        assert.equal(await browser.read("#trace-count"), "3 shown, 2 blocked, 1 skipped");
        await browser.click("#traces button");
        await assertHolds(browser, "#details", "texture\neast\n");
        await choose(browser, { "one.jsonl": answersTo(CLEAR) });
        assert.equal(await browser.read("#traces"), "Line 1: clear");
        assert.equal(await browser.read("#details"), "");
        await choose(browser, { "one.jsonl": answersTo(BLOCKED) });
        await assertHolds(browser, "#traces", "Line 1: blocked");
    },

    async "blocked traces come first with what blocked them, and all can be reached"(browser) {
        await browser.open(inFolder("room.html"));
        await choose(browser, { "many.jsonl": answersTo(CLEAR.repeat(250) + BLOCKED) });
        assert.equal(await browser.read("#traces button"),
            `Line 251: blocked by brush 3, line ${lineOf("east")}`);
        await browser.click("#show-traces");
        await browser.click("#traces button");
        await assertHolds(browser, "#details", `Brush 3\nSource\nline ${lineOf("east")}\n`);
        assert.ok((await findHighlight(browser)).count > 500, "the brush is not outlined");

        await browser.click("#traces li:last-child button");
        await browser.click("#traces li:last-child button");
        await assertHolds(browser, "#details", "Trace on line 250\n");
        await goTo(browser, "trace 222");
        await assertHolds(browser, "#details", "Trace on line 222\n");
    },

    async "what is skipped is explained, and another hull's solid is not taken for ours"(browser) {
        await browser.open(inFolder("room.html"));
        await choose(browser, {
            "empty.txt": "",
            "queries.txt": CLEAR + BLOCKED,
            "copy.hull": fs.readFileSync(inFolder("room.hull")),
            "mixed.jsonl": `${answersTo(`${CLEAR}contents 0 0 0`)}{"error":"bad"}\n{"hit":`,
            "other.jsonl": run("hulltrace", ["wall-less.hull"], "line 0 0 64 0 900 64 model=1"),
        });
        for (const note of ["empty.txt was skipped: it is empty",
            "copy.hull was skipped: it is not",
            "queries.txt was skipped: it holds no traces.\nSkipped line 1 and 1 more: a query",
            "line 2: not the answer to a trace", "line 3: hulltrace's error \"bad\"",
            "line 4: not JSON"]) {
            await assertHolds(browser, "#trace-notes", note);
        }
        await assertHolds(browser, "#traces", "other.jsonl 1: blocked by solid 6 of another hull");
    },
};
