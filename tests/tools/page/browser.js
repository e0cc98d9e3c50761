/* Drives headless Chromium through its DevTools pipe, which needs nothing but Node.js. */
const { spawn } = require("child_process");
const fs = require("fs");
const path = require("path");
const { pathToFileURL } = require("url");

const FLAGS = ["--headless", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader", "--remote-debugging-pipe", "--window-size=1400,950"];
const PATIENCE_MS = 120000;

function findChromium() {
    const names = ["chromium", "chromium-browser", "google-chrome"];
    const folders = process.env.PATH.split(path.delimiter);
    const found = process.env.CHROMIUM ||
        names.flatMap((name) => folders.map((folder) => path.join(folder, name)))
            .find((file) => fs.existsSync(file));
    if (!found) {
        throw new Error("Chromium is not on PATH: install the package chromium, or set CHROMIUM.");
    }
    return found;
}

class Browser {
    /* `profile` is an empty folder for Chromium's own files. */
    constructor(profile) {
        /* Chromium will not start as root with its sandbox. */
        const asRoot = process.getuid && process.getuid() === 0 ? ["--no-sandbox"] : [];
        this.child = spawn(findChromium(), [...FLAGS, ...asRoot, `--user-data-dir=${profile}`],
            { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
        this.ended = new Promise((resolve) => this.child.on("close", resolve));
        this.waiting = new Map();
        this.lastId = 0;
        this.errors = [];
        this.requests = [];
        let unread = "";
        this.child.stdio[4].setEncoding("utf8").on("data", (text) => {
            const messages = (unread + text).split("\0");
            unread = messages.pop();
            messages.forEach((message) => this.receive(JSON.parse(message)));
        });
    }

    receive({ id, method, params, result, error }) {
        if (method === "Runtime.exceptionThrown") {
            this.errors.push(params.exceptionDetails.exception.description);
        } else if (method === "Log.entryAdded" && params.entry.level === "error") {
            this.errors.push(params.entry.text);
        } else if (method === "Network.requestWillBeSent") {
            this.requests.push(params.request.url);
        }
        if (this.waiting.has(id || method)) {
            this.waiting.get(id || method)(error, result);
        }
    }

    /* For the reply with this number, or the event with this name. */
    waitFor(key, what = key) {
        return new Promise((resolve, reject) => {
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

    send(method, params = {}) {
        const message = { id: ++this.lastId, sessionId: this.sessionId, method, params };
        this.child.stdio[3].write(`${JSON.stringify(message)}\0`);
        return this.waitFor(message.id, method);
    }

    /* Opens a file in a new tab, and closes the last. */
    async open(file, hash = "") {
        this.sessionId = undefined;
        const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
        if (this.targetId) {
            await this.send("Target.closeTarget", { targetId: this.targetId });
        }
        const session = await this.send("Target.attachToTarget", { targetId, flatten: true });
        Object.assign(this, { targetId, sessionId: session.sessionId, errors: [], requests: [] });
        for (const domain of ["Page", "Runtime", "Log", "Network"]) {
            await this.send(`${domain}.enable`);
        }
        await Promise.all([this.waitFor("Page.loadEventFired"),
            this.send("Page.navigate", { url: pathToFileURL(file).href + hash })]);
        await this.settle();
    }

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

    read(selector, property = "innerText") {
        return this.evaluate(`document.querySelector(${JSON.stringify(selector)}).${property}`);
    }

    async centreOf(selector) {
        await this.read(selector, "scrollIntoView({ block: 'nearest' })");
        const box = await this.read(selector, "getBoundingClientRect().toJSON()");
        return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }

    /* Presses on the middle of an element, and lets go after moving by `drag` pixels. */
    async click(selector, drag = [0, 0]) {
        const from = await this.centreOf(selector);
        const to = { x: from.x + drag[0], y: from.y + drag[1] };
        for (const [type, place] of
            [["mousePressed", from], ["mouseMoved", to], ["mouseReleased", to]]) {
            await this.send("Input.dispatchMouseEvent",
                { type, ...place, button: "left", buttons: 1, clickCount: 1 });
        }
        await this.settle();
    }

    async type(selector, text) {
        await this.click(selector);
        await this.read(selector, "select()");
        await this.send("Input.insertText", { text });
    }

    async holdKey(code) {
        await this.send("Input.dispatchKeyEvent", { type: "keyDown", code });
        await this.settle();
        await this.settle();
        await this.send("Input.dispatchKeyEvent", { type: "keyUp", code });
        await this.settle();
    }

    async chooseFile(selector, file) {
        const { result } = await this.send("Runtime.evaluate",
            { expression: `document.querySelector(${JSON.stringify(selector)})` });
        await this.send("DOM.setFileInputFiles", { objectId: result.objectId, files: [file] });
    }

    /* A PNG of an element. */
    async picture(selector) {
        const { x, y, width, height } =
            await this.read(selector, "getBoundingClientRect().toJSON()");
        const { data } = await this.send("Page.captureScreenshot",
            { clip: { x, y, width, height, scale: 1 } });
        return Buffer.from(data, "base64");
    }

    async close() {
        this.child.kill();
        await this.ended;
    }
}

module.exports = { Browser };
