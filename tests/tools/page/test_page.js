/* Uses hulldump's page in headless Chromium, as a mapper would:
 * node test_page.js BUILD_FOLDER [PART_OF_A_TEST'S_NAME] */
const assert = require("assert").strict;
const { Browser } = require("./browser.js");
const { inFolder, makePages } = require("./pages.js");

/** @type {import("./checks.js").Tests} */
const TESTS = {
    ...require("./viewing.js"),
    ...require("./finding.js"),
    ...require("./tracing.js"),
    ...require("./marking.js"),
};

async function main() {
    const chosen = Object.entries(TESTS).filter(([name]) => name.includes(process.argv[3] || ""));
    assert.ok(chosen.length > 0, "no test has such a name");
    makePages();
    const browser = new Browser(inFolder("profile"));
    for (const [name, test] of chosen) {
        try {
            await test(browser);
            assert.deepEqual(browser.errors, []);
            assert.deepEqual(browser.strayRequests, []);
            console.log(`ok: ${name}`);
        } catch (error) {
            console.error(`FAILED: ${name}\n${error instanceof Error ? error.stack : error}`);
            process.exitCode = 1;
        }
        browser.errors = [];
        browser.strayRequests = [];
    }
    await browser.close();
}

main();
