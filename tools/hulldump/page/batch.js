/* Vertices on their way to the GPU. */
/* global cornersOf */
/* exported VERTEX_BYTES, Batch */

/* Position: 3 floats. Normal: 4 signed bytes. Colour: 4 bytes. Pick number: 4 bytes. */
const VERTEX_BYTES = 24;
/* For what is unlit, and seen from every side. */
const NO_NORMAL = [0, 0, 0];

/** @typedef {{ colour: Vector, alpha?: number, normal?: Vector, pick?: number }} Style */

class Batch {
    constructor() {
        this.count = 0;
        this.view = new DataView(new ArrayBuffer(1024 * VERTEX_BYTES));
    }

    get bytes() {
        return new Uint8Array(this.view.buffer, 0, this.count * VERTEX_BYTES);
    }

    /** @type {(position: Vector, style: Style) => void} */
    point(position, { colour, alpha = 1, normal = NO_NORMAL, pick = 0 }) {
        const at = this.count * VERTEX_BYTES;
        if (at === this.view.byteLength) {
            const larger = new Uint8Array(2 * at);
            larger.set(this.bytes);
            this.view = new DataView(larger.buffer);
        }
        for (let i = 0; i < 3; i++) {
            this.view.setFloat32(at + 4 * i, position[i], true);
            this.view.setInt8(at + 12 + i, Math.round(127 * normal[i]));
            this.view.setUint8(at + 16 + i, Math.min(colour[i], 255));
        }
        this.view.setUint8(at + 19, 255 * alpha);
        this.view.setUint32(at + 20, pick, true);
        this.count++;
    }

    /** @type {(from: Vector, to: Vector, style: Style) => void} */
    line(from, to, style) {
        this.point(from, style);
        this.point(to, style);
    }

    /** @type {(points: Vector[], style: Style) => void} */
    outline(points, style) {
        points.forEach((point, i) => this.line(point, points[(i + 1) % points.length], style));
    }

    /** @type {(points: Vector[], style: Style) => void} */
    path(points, style) {
        points.slice(1).forEach((point, i) => this.line(points[i], point, style));
    }

    /** @type {(points: Vector[], style: Style) => void} */
    polygon(points, style) {
        for (let i = 2; i < points.length; i++) {
            this.point(points[0], style);
            this.line(points[i - 1], points[i], style);
        }
    }

    /**
     * The edges of a box; `place` may move or turn its corners.
     * @param {Bounds} bounds
     * @param {Style} style
     * @param {(point: Vector) => Vector} place
     */
    box(bounds, style, place = (point) => point) {
        const corners = cornersOf(bounds).map(place);
        for (let bits = 0; bits < 8; bits++) {
            for (const step of [1, 2, 4].filter((bit) => !(bits & bit))) {
                this.line(corners[bits], corners[bits | step], style);
            }
        }
    }
}
