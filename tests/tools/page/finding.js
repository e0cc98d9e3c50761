/* Find, and going to what it finds. */
const assert = require("assert").strict;
const { assertHolds, findHighlight, goTo } = require("./checks.js");
const { MARKUP, PROJECT_MAPS, inFolder, lineOf, run } = require("./pages.js");

const POINTS_A_MAP = 40;
/* The page's corners are rounded to floats in world space, and --at's about a model's origin. */
const DISTANCE_SLACK = 0.01;

/** @typedef {{ solid: number, distance: number, texture: string }} Neighbour */

/** @type {(map: string, point: number[]) => any} */
const askHulldump = (map, point) =>
    JSON.parse(String(run("hulldump", [`${map}.hull`, "--json", "--at", ...point.map(String)])));

/**
 * Points in and round solids. Every other one is on a grid, where it touches faces and edges.
 * @param {{ mins: number[], maxs: number[] }[]} boxes
 */
function seededPoints(boxes) {
    let state = 1;
    const random = () => (state = state * 48271 % 2147483647) / 2147483647;
    return Array.from({ length: POINTS_A_MAP }, (_, index) => {
        const { mins, maxs } = boxes[Math.floor(random() * boxes.length)];
        const point = mins.map((low, axis) => low - 12 + random() * (maxs[axis] - low + 24));
        return index % 2 ? point : point.map((part) => 8 * Math.round(part / 8));
    });
}

/**
 * Solids that are equally near may come in either order, and either may be the last in the list.
 * @type {(found: Neighbour[], expected: Neighbour[], where: string) => void}
 */
function assertSameNeighbours(found, expected, where) {
    /** @type {(a: Neighbour, b: Neighbour) => boolean} */
    const isAsNear = (a, b) => Math.abs(a.distance - b.distance) < DISTANCE_SLACK;
    const message = `${where}: ${JSON.stringify(found)} for ${JSON.stringify(expected)}`;
    assert.equal(found.length, expected.length, message);
    found.forEach((neighbour, i) => {
        const same = expected.find(({ solid }) => solid === neighbour.solid);
        assert.ok(isAsNear(neighbour, expected[i]), message);
        assert.ok(isAsNear(neighbour, same || expected[expected.length - 1]), message);
        assert.ok(!same || same.texture === neighbour.texture, message);
    });
}

/** @type {import("./checks.js").Tests} */
module.exports = {
    async "search finds entities and lines, and a map's text stays text"(browser) {
        await browser.open(inFolder("room.html"));
        await browser.type("#search", "DOOR onerror");
        await browser.click("#results button");
        assert.ok((await browser.read("#details")).includes(`targetname\n${MARKUP}`));
        assert.equal(await browser.evaluate("document.images.length + (window.wasRun || 0)"), 0);
        await browser.type("#search", `line ${lineOf("west") + 3}`);
        await browser.click("#results button");
        assert.match(await browser.read("#details"), /Texture\nwest\n/u);
    },

    async "a position names the brush that it is in, and shows it though cut away"(browser) {
        await browser.open(inFolder("room.html"));
        const [{ solid, source_line: line }] = askHulldump("sample", [0, -712, 24]).at.inside;
        await browser.open(inFolder("sample.html"));
        await browser.click("#show-world");
        await goTo(browser, "0 -712 24");
        await assertHolds(browser, "#results", `inside brush ${solid}, line ${line}`);
        await assertHolds(browser, "#details", `inside brush ${solid}, line ${line}`);
        assert.ok((await findHighlight(browser)).count > 500, "it is not outlined");
    },

    async "what is at a position agrees with --at"(browser) {
        await browser.open(inFolder("room.html"));
        for (const map of PROJECT_MAPS) {
            await browser.open(inFolder(`${map}.html`));
            const points = seededPoints(await browser.evaluate(`
                window.level = readLevel(document.querySelector("#level").textContent);
                window.level.solids.map((solid) => solid.bounds)`));
            const answers = await browser.evaluate(`${JSON.stringify(points)}.map((point) => {
                const { place, holding, nearest, nearestEntity } = lookAround(window.level, point);
                const plain = ({ solid, distance, surface }) =>
                    ({ solid: solid.index, distance, texture: surface.texture });
                return { place, inside: holding.map(plain), nearest: nearest.map(plain),
                    entity: nearestEntity && nearestEntity.entity.index };
            })`);
            points.forEach((point, i) => {
                const [{ at }, where] = [askHulldump(map, point), `${map} at ${point.join(" ")}`];
                assert.equal(answers[i].place, at.place, where);
                assert.equal(answers[i].entity, at.nearest_entity, where);
                /** @param {Neighbour} neighbour */
                const number = ({ solid }) => solid;
                assert.deepEqual(answers[i].inside.map(number), at.inside.map(number), where);
                assertSameNeighbours(answers[i].inside, at.inside, where);
                assertSameNeighbours(answers[i].nearest, at.nearest, where);
            });
        }
    },

    async "a position can be typed as consoles print it"(browser) {
        await browser.open(inFolder("room.html"));
        for (const [text, angles = ""] of [
            ["\"8 -16 100.5\""], ["'  8.0 -16.0 100.5'"], ["\"origin\" \"8 -16 100.5\""],
            ["[8,-16,100.5]"], ["x=8 y=\u221216 z=1.005e2"], ["entity 2 is at (8 -16 100.5)."],
            ["(8 -16 100.5) : 90", ", pitch 0, yaw 90"],
            ["Viewpos: (8 -16 100.5) 350 90 0", ", pitch -10, yaw 90"],
            ["setpos 8 -16 100.5;setang 5 -90 0", ", pitch 5, yaw 270"]]) {
            await browser.type("#search", text);
            await assertHolds(browser, "#results", `Stand at 8 -16 100.5${angles}\n`);
        }
        await browser.click("#results li:nth-child(2) button");
        assert.equal(await browser.read("#position"), "Eye 8 -16 101 · Pitch 5 · Yaw 270");
    },

    async "textures, contents and numbered things are found"(browser) {
        await browser.open(inFolder("room.html"));
        for (const [text, details] of [
            ["OAK", "Texture oak\nSolids\n1\nFaces\n6"], ["texture water", "Texture *water\n"],
            ["water", "Contents water\nSolids\n1"], ["solid", "Contents solid\nSolids\n7"],
            ["brush 2", `Brush 2\nSource\nline ${lineOf("west")}\n`], ["model 1", "func_door"],
            [`room.map:${lineOf("east")}:1: warning`, "Texture\neast\n"]]) {
            await goTo(browser, text);
            await assertHolds(browser, "#details", details);
        }
        await browser.type("#search", "oak");
        await assertHolds(browser, "#results", `line ${lineOf("oak")}: oak`);
        await browser.type("#search", "brush 50");
        assert.equal(await browser.read("#results"), "Nothing found");
    },

    async "a thing that is gone to is not behind the details, a roof or a cut"(browser) {
        await browser.open(inFolder("room.html"));
        await goTo(browser, `line ${lineOf("floor")}`);
        const { count, right } = await findHighlight(browser);
        assert.ok(count > 0 && right < await browser.read("aside", "getBoundingClientRect().left"));

        const assertDoorIsInView = async () => {
            await goTo(browser, "func_door");
            await browser.clickAt(await findHighlight(browser));
            await assertHolds(browser, "#details", "Texture\noak\n");
        };
        await browser.click("#cutaway");
        await browser.click("#cut-overhead");
        await assertDoorIsInView();
        await browser.click("#go-overview");
        assert.equal(await browser.read("#cut-height"), "off");
        await browser.read("#cut", "value = -16");
        await assertDoorIsInView();
    },
};
