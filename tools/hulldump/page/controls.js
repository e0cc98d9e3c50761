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

function screenPosition(canvas, event) {
    return [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
}

function attachDragging(canvas, camera, actions) {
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

/* Orbiting, the wheel closes in on what is under the pointer. */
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

function attachKeys(camera, actions) {
    const held = new Set();
    let hurrying = false;
    let lastTime = null;

    function step() {
        const now = performance.now();
        const speed = (camera.flying ? FLYING_SPEED : camera.distance / 2) * (hurrying ? 4 : 1);
        const length = speed * Math.min(now - lastTime, 100) / 1000;
        for (const [right, up, forward] of [...held].map((code) => KEY_MOVES.get(code))) {
            camera.move(right * length, 0, forward * length);
            camera.eye[2] += up * length;
        }
        actions.moved();
        lastTime = held.size > 0 ? now : null;
        if (held.size > 0) {
            requestAnimationFrame(step);
        }
    }

    window.addEventListener("keydown", (event) => {
        hurrying = event.shiftKey;
        const isForField = event.target.matches("[type=search], [type=number]") ||
            (event.target.matches("input") && event.code.startsWith("Arrow"));
        if (isForField || event.ctrlKey || event.metaKey || event.altKey) {
            return;
        }
        if (event.code === "Escape") {
            actions.cancelled();
        } else if (KEY_MOVES.has(event.code)) {
            event.preventDefault();
            held.add(event.code);
            if (lastTime === null) {
                lastTime = performance.now();
                requestAnimationFrame(step);
            }
        }
    });
    window.addEventListener("keyup", (event) => {
        hurrying = event.shiftKey;
        held.delete(event.code);
    });
    window.addEventListener("blur", () => held.clear());
}

/* `actions` is { moved(), clicked(position), doubleClicked(position), cancelled() }. */
function attachControls(canvas, camera, actions) {
    attachDragging(canvas, camera, actions);
    attachWheel(canvas, camera, actions);
    attachKeys(camera, actions);
    canvas.addEventListener("dblclick",
        (event) => actions.doubleClicked(screenPosition(canvas, event)));
}
