/* Drives headless Chromium through its DevTools pipe, which needs nothing but Node.js. */
const { spawn } = require("child_process");
const fs = require("fs");
const path = require("path");
const { pathToFileURL } = require("url");

const FLAGS = ["--headless", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--disable-back-forward-cache",
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
    "--remote-debugging-pipe", "--window-size=1000,760"];
const PATIENCE_MS = 120000;
const KEY_CODES = { Enter: 13, Escape: 27, ArrowUp: 38, KeyW: 87 };

function findChromium() {
    const names = ["chromium", "chromium-browser", "google-chrome"];
    const folders = (process.env.PATH || "").split(path.delimiter);
    const found = process.env.CHROMIUM ||
        names.flatMap((name) => folders.map((folder) => path.join(folder, name)))
            .find((file) => fs.existsSync(file));
    if (!found) {
        throw new Error("Chromium is not on PATH: install the package chromium, or set CHROMIUM.");
    }
    return found;
}

class Browser {
    /** @param {string} profile An empty folder for Chromium's own files. */
    constructor(profile) {
        /* Chromium will not start as root with its sandbox. */
        const asRoot = process.getuid && process.getuid() === 0 ? ["--no-sandbox"] : [];
        this.child = spawn(findChromium(), [...FLAGS, ...asRoot, `--user-data-dir=${profile}`],
            { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
        this.ended = new Promise((resolve) => this.child.on("close", resolve));
        /** @type {Map<number | string, (error: Error, result: unknown) => void>} */
        this.waiting = new Map();
        this.lastId = 0;
        /** @type {string[]} */
        this.errors = [];
        /** @type {string[]} What was fetched, besides the pages that were opened. */
        this.strayRequests = [];
        /** @type {Set<string>} */
        this.opened = new Set();
        /** @type {string | undefined} */
        this.targetId = undefined;
        /** @type {string | undefined} */
        this.sessionId = undefined;
        let unread = "";
        this.commands = /** @type {import("stream").Writable} */ (this.child.stdio[3]);
        const replies = /** @type {import("stream").Readable} */ (this.child.stdio[4]);
        replies.setEncoding("utf8").on("data", (text) => {
            const messages = (unread + text).split("\0");
            unread = messages.pop() || "";
            messages.forEach((message) => this.receive(JSON.parse(message)));
        });
    }

    /** @param {any} message */
    receive({ id, method, params, result, error }) {
        if (method === "Runtime.exceptionThrown") {
            this.errors.push(params.exceptionDetails.exception.description);
        } else if (method === "Log.entryAdded" && params.entry.level === "error") {
            this.errors.push(params.entry.text);
        } else if (method === "Network.requestWillBeSent" && !this.opened.has(params.request.url)) {
            this.strayRequests.push(params.request.url);
        }
        const waiter = this.waiting.get(id || method);
        if (waiter) {
            waiter(error, result);
        }
    }

    /**
     * For the reply with this number, or the event with this name.
     * @param {number | string} key
     * @returns {Promise<any>}
     */
    waitFor(key, what = key) {
        return new Promise((resolve, reject) => {
            /** @param {string} reason */
            const fail = (reason) => reject(new Error(`${what}: ${reason}`));
            const timer = setTimeout(() => fail("no answer"), PATIENCE_MS).unref();
            this.ended.then(() => fail("Chromium has ended"));
            this.waiting.set(key, (error, result) => {
                clearTimeout(timer);
                this.waiting.delete(key);
                return error ? fail(error.message) : resolve(result);
            });
        });
    }

    /** @param {string} method */
    send(method, params = {}) {
        const message = { id: ++this.lastId, sessionId: this.sessionId, method, params };
        this.commands.write(`${JSON.stringify(message)}\0`);
        return this.waitFor(message.id, method);
    }

    /**
     * Opens a file in a new tab, and closes the last.
     * @param {string | URL} file
     */
    async open(file, hash = "") {
        this.sessionId = undefined;
        const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
        if (this.targetId) {
            await this.send("Target.closeTarget", { targetId: this.targetId });
        }
        const session = await this.send("Target.attachToTarget", { targetId, flatten: true });
        Object.assign(this, { targetId, sessionId: session.sessionId });
        await Promise.all(
            ["Page", "Runtime", "Log", "Network"].map((domain) => this.send(`${domain}.enable`)));
        await this.navigate(file, hash);
    }

    /**
     * Goes to another file in the same tab.
     * @param {string | URL} file
     */
    navigate(file, hash = "") {
        const { href } = file instanceof URL ? file : pathToFileURL(file);
        this.opened.add(href);
        return this.load("Page.navigate", { url: href + hash });
    }

    /** Goes back to the last file. */
    async back() {
        const { currentIndex, entries } = await this.send("Page.getNavigationHistory");
        await this.load("Page.navigateToHistoryEntry", { entryId: entries[currentIndex - 1].id });
    }

    /** @type {(method: string, params: object) => Promise<void>} */
    async load(method, params) {
        await Promise.all([this.waitFor("Page.loadEventFired"), this.send(method, params)]);
        await this.settle();
    }

    /** @param {string} expression */
    async evaluate(expression) {
        const { result, exceptionDetails } = await this.send("Runtime.evaluate",
            { expression, awaitPromise: true, returnByValue: true });
        if (exceptionDetails) {
            throw new Error(`${expression}: ${result.description}`);
        }
        return result.value;
    }

    settle() {
        return this.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }

    /**
     * Waits, a frame at a time, for an expression to be true in the page.
     * @param {string} condition
     */
    async until(condition) {
        await this.evaluate(`new Promise((done, fail) => {
            const deadline = performance.now() + ${PATIENCE_MS / 4};
            const check = () => (${condition}) ? done() : performance.now() > deadline
                ? fail(new Error("it never came true")) : requestAnimationFrame(check);
            check();
        })`);
        await this.settle();
    }

    /** @param {string} selector */
    read(selector, property = "innerText") {
        return this.evaluate(`document.querySelector(${JSON.stringify(selector)}).${property}`);
    }

    /** @param {string} selector */
    async centreOf(selector) {
        await this.read(selector, "scrollIntoView({ block: 'nearest' })");
        const box = await this.read(selector, "getBoundingClientRect().toJSON()");
        return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }

    /**
     * Presses on the middle of an element, and lets go after moving by `drag` pixels.
     * @param {string} selector
     */
    async click(selector, drag = [0, 0]) {
        await this.clickAt(await this.centreOf(selector), drag);
    }

    /** @param {{ x: number, y: number }} from */
    async clickAt(from, drag = [0, 0]) {
        const to = { x: from.x + drag[0], y: from.y + drag[1] };
        for (const { type, ...place } of [{ type: "mousePressed", ...from },
            { type: "mouseMoved", ...to }, { type: "mouseReleased", ...to }]) {
            await this.send("Input.dispatchMouseEvent",
                { type, ...place, button: "left", buttons: 1, clickCount: 1 });
        }
        await this.settle();
    }

    /** @type {(selector: string, text: string) => Promise<void>} */
    async type(selector, text) {
        await this.read(selector, "focus()");
        await this.read(selector, "select()");
        await this.send("Input.insertText", { text });
    }

    /**
     * Holds a key down for two frames, or until an expression is true in the page.
     * @param {keyof KEY_CODES} code
     */
    async press(code, condition = "") {
        const letter = code.startsWith("Key") ? code.slice(3).toLowerCase() : undefined;
        const key = { code, key: letter || code, windowsVirtualKeyCode: KEY_CODES[code] };
        await this.send("Input.dispatchKeyEvent", { type: "keyDown", ...key, text: letter });
        await (condition ? this.until(condition) : this.settle());
        await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
        await this.settle();
    }

    /** @type {(selector: string, files: string[]) => Promise<void>} */
    async chooseFiles(selector, files) {
        const { result } = await this.send("Runtime.evaluate",
            { expression: `document.querySelector(${JSON.stringify(selector)})` });
        await this.send("DOM.setFileInputFiles", { objectId: result.objectId, files });
    }

    /**
     * A PNG of an element.
     * @param {string} selector
     */
    async picture(selector) {
        const { x, y, width, height } =
            await this.read(selector, "getBoundingClientRect().toJSON()");
        const { data } = await this.send("Page.captureScreenshot",
            { clip: { x, y, width, height, scale: 1 }, optimizeForSpeed: true });
        return Buffer.from(data, "base64");
    }

    /**
     * How many pixels of an element pass a test, and where their middle and their right edge are
     * in the window.
     * @param {string} selector
     * @param {(red: number, green: number, blue: number) => boolean} test It runs in the page.
     * @returns {Promise<{ count: number, x: number, y: number, right: number }>}
     */
    async findPixels(selector, test) {
        const png = (await this.picture(selector)).toString("base64");
        return this.evaluate(`(async () => {
            const bytes = Uint8Array.from(atob("${png}"), (character) => character.charCodeAt(0));
            const image = await createImageBitmap(new Blob([bytes]));
            const context = new OffscreenCanvas(image.width, image.height)
                .getContext("2d", { willReadFrequently: true });
            context.drawImage(image, 0, 0);
            const { data } = context.getImageData(0, 0, image.width, image.height);
            const test = ${test};
            let [count, x, y, right] = [0, 0, 0, 0];
            for (let i = 0; i < data.length / 4; i++) {
                if (test(data[4 * i], data[4 * i + 1], data[4 * i + 2])) {
                    count++;
                    x += i % image.width;
                    right = Math.max(right, i % image.width);
                    y += Math.floor(i / image.width);
                }
            }
            const box = document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect();
            return { count, x: box.x + x / count, y: box.y + y / count, right: box.x + right };
        })()`);
    }

    async close() {
        this.child.kill();
        await this.ended;
    }
}

module.exports = { Browser };
