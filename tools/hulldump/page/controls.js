/* The pointer and the keys. */
/* global along */
/* exported attachControls */

const DEGREES_A_PIXEL = 0.3;
/* A pointer that strays less than this, in pixels, has clicked and not dragged. */
const CLICK_SLACK = 4;
const FLYING_SPEED = 500;
/* Right, up in the world, forward. */
const KEY_MOVES = new Map([
    ["KeyW", [0, 0, 1]], ["ArrowUp", [0, 0, 1]], ["KeyS", [0, 0, -1]], ["ArrowDown", [0, 0, -1]],
    ["KeyD", [1, 0, 0]], ["ArrowRight", [1, 0, 0]], ["KeyA", [-1, 0, 0]], ["ArrowLeft", [-1, 0, 0]],
    ["KeyE", [0, 1, 0]], ["KeyQ", [0, -1, 0]],
]);

/**
 * @typedef {object} Actions
 * @property {() => void} moved
 * @property {(position: number[]) => void} clicked
 * @property {(position: number[]) => void} doubleClicked
 * @property {() => void} cancelled
 *
 * @typedef {(canvas: HTMLCanvasElement, camera: Camera, actions: Actions) => void} Attach
 */

/** @type {(canvas: HTMLCanvasElement, event: MouseEvent) => number[]} */
function screenPosition(canvas, event) {
    return [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
}

/** @type {Attach} */
function attachDragging(canvas, camera, actions) {
    /** @type {{ x: number, y: number, started: boolean } | null} */
    let drag = null;
    canvas.addEventListener("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        drag = { x: event.clientX, y: event.clientY, started: false };
    });
    canvas.addEventListener("pointermove", (event) => {
        if (!drag) {
            return;
        }
        const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
        if (!drag.started && Math.hypot(x, y) < CLICK_SLACK) {
            return;
        }
        drag = { x: event.clientX, y: event.clientY, started: true };
        if (event.buttons === 1 && !event.shiftKey) {
            camera.turn(-x * DEGREES_A_PIXEL, y * DEGREES_A_PIXEL);
        } else {
            const unitsAPixel = 2 * camera.spread * camera.distance / canvas.clientHeight;
            camera.move(-x * unitsAPixel, y * unitsAPixel, 0);
        }
        actions.moved();
    });
    canvas.addEventListener("pointerup", (event) => {
        if (drag && !drag.started && event.button === 0) {
            actions.clicked(screenPosition(canvas, event));
        }
        drag = null;
    });
    canvas.addEventListener("pointercancel", () => { drag = null; });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Orbiting, the wheel closes in on what is under the pointer.
 * @type {Attach}
 */
function attachWheel(canvas, camera, actions) {
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 40);
        if (camera.flying) {
            camera.move(0, 0, -pixels / 2);
        } else {
            const distance = Math.min(Math.max(camera.distance * Math.exp(pixels / 600), 16), 1e7);
            const ray = camera.rayThrough(screenPosition(canvas, event));
            camera.eye = along(camera.eye, ray, camera.distance - distance);
            camera.distance = distance;
        }
        actions.moved();
    }, { passive: false });
}

/**
 * Whether the control with the focus has a use of its own for a key. All other keys fly.
 * Arrows choose among radio buttons only for someone who is getting about with Tab: after a click
 * on "Fly" they must fly, and not choose "Orbit".
 * @type {(event: KeyboardEvent, isTabbing: boolean) => boolean}
 */
function isForControl({ target, code }, isTabbing) {
    const type = target instanceof HTMLInputElement ? target.type : "";
    const usesArrows = type === "number" || type === "range" || (type === "radio" && isTabbing);
    return type === "search" || (usesArrows && code.startsWith("Arrow"));
}

/** @type {Attach} */
function attachKeys(canvas, camera, actions) {
    /** @type {Map<string, Vector>} */
    const held = new Map();
    let hurrying = false;
    let isTabbing = false;
    let isMoving = false;

    /** @param {number} lastTime */
    function step(lastTime) {
        const now = performance.now();
        const speed = (camera.flying ? FLYING_SPEED : camera.distance / 2) * (hurrying ? 4 : 1);
        const length = speed * Math.min(now - lastTime, 100) / 1000;
        for (const [right, up, forward] of held.values()) {
            camera.move(right * length, 0, forward * length);
            camera.eye[2] += up * length;
        }
        actions.moved();
        isMoving = held.size > 0;
        if (isMoving) {
            requestAnimationFrame(() => step(now));
        }
    }

    window.addEventListener("keydown", (event) => {
        hurrying = event.shiftKey;
        isTabbing = isTabbing || event.code === "Tab";
        const move = KEY_MOVES.get(event.code);
        const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
        if (event.code === "Escape") {
            event.preventDefault();
            canvas.focus();
            actions.cancelled();
        } else if (move && !isShortcut && !isForControl(event, isTabbing)) {
            event.preventDefault();
            held.set(event.code, move);
            if (!isMoving) {
                step(performance.now());
            }
        }
    });
    window.addEventListener("keyup", (event) => {
        hurrying = event.shiftKey;
        held.delete(event.code);
    });
    window.addEventListener("pointerdown", () => { isTabbing = false; });
    window.addEventListener("blur", () => held.clear());
}

/** @type {Attach} */
function attachControls(canvas, camera, actions) {
    attachDragging(canvas, camera, actions);
    attachWheel(canvas, camera, actions);
    attachKeys(canvas, camera, actions);
    canvas.addEventListener("dblclick",
        (event) => actions.doubleClicked(screenPosition(canvas, event)));
}
