/* What several tests look for. */
const assert = require("assert").strict;
const { lineOf } = require("./pages.js");

/**
 * @typedef {import("./browser.js").Browser} Browser
 * @typedef {Record<string, (browser: Browser) => Promise<void>>} Tests
 * @typedef {(red: number, green: number, blue: number) => boolean} ColourTest
 */

/** @type {ColourTest} */
const isHighlight = (red, green, blue) => red === 255 && green === 210 && blue === 63;

/**
 * Hides what lies over the canvas for a moment. The details box has a border of the highlight's
 * colour, and text is not always drawn to the same bytes twice.
 * @type {<T>(browser: Browser, look: () => Promise<T>) => Promise<T>}
 */
async function withBareCanvas(browser, look) {
    await browser.evaluate(`document.head.appendChild(document.createElement("style"))
        .textContent = "main > :not(canvas) { visibility: hidden; }"`);
    const seen = await look();
    await browser.evaluate("document.head.lastChild.remove()");
    return seen;
}

/** @param {Browser} browser */
const drawing = (browser) => withBareCanvas(browser, () => browser.picture("#view"));

/** @type {(browser: Browser, selector: string, text: string) => Promise<void>} */
async function assertHolds(browser, selector, text) {
    const shown = await browser.read(selector);
    assert.ok(shown.includes(text), `${selector} lacks ${JSON.stringify(text)}:\n${shown}`);
}

/** @type {(browser: Browser, texture: string) => Promise<void>} */
async function assertClickFinds(browser, texture) {
    await browser.click("#view");
    await assertHolds(browser, "#details",
        `Source\nline ${lineOf(texture)}\nTexture\n${texture}\n`);
}

/** @type {(browser: Browser, selector: string) => Promise<void>} */
async function assertToggles(browser, selector) {
    const before = await drawing(browser);
    await browser.click(selector);
    assert.ok(!before.equals(await drawing(browser)), `${selector} changed nothing`);
    await browser.click(selector);
    assert.ok(before.equals(await drawing(browser)), `${selector} did not change back`);
}

/**
 * Types into Find and presses Enter.
 * @type {(browser: Browser, text: string) => Promise<void>}
 */
async function goTo(browser, text) {
    await browser.type("#search", text);
    await browser.press("Enter");
}

/**
 * The highlight's pixels.
 * @param {Browser} browser
 */
const findHighlight = (browser) =>
    withBareCanvas(browser, () => browser.findPixels("#view", isHighlight));

module.exports = { assertClickFinds, assertHolds, assertToggles, drawing, findHighlight, goTo };
