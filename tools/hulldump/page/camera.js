/* A camera with Quake's angles: yaw from +X towards +Y, and a positive pitch looks down. */
/* global RADIANS, along, boundsOf, centreOf, clamp, cross, dot, magnitude, scale, subtract */
/* exported Camera */

const LEAST_DISTANCE = 16;

class Camera {
    /** @param {number} levelSize */
    constructor(levelSize) {
        this.levelSize = levelSize;
        this.eye = [0, 0, 0];
        this.pitch = 0;
        this.yaw = 0;
        this.distance = 256; /* To the point that it orbits. */
        this.flying = false;
        this.aspect = 1;
        /* The share of the picture's width, at its right, that is taken to be covered. The target
         * shows in the middle of the rest, as through a shifted lens. */
        this.covered = 0;
    }

    get forward() {
        const [pitch, yaw] = [this.pitch * RADIANS, this.yaw * RADIANS];
        return [Math.cos(pitch) * Math.cos(yaw), Math.cos(pitch) * Math.sin(yaw), -Math.sin(pitch)];
    }

    get right() {
        return [Math.sin(this.yaw * RADIANS), -Math.cos(this.yaw * RADIANS), 0];
    }

    get up() {
        return cross(this.right, this.forward);
    }

    get target() {
        return along(this.eye, this.forward, this.distance);
    }

    /* The tangent of half the vertical field of view: wide from within, narrow from without. */
    get spread() {
        return this.flying ? 0.75 : 0.4;
    }

    /** @type {(target: Vector, distance: number) => void} */
    lookAt(target, distance) {
        this.distance = Math.max(distance, LEAST_DISTANCE);
        this.eye = along(target, this.forward, -this.distance);
    }

    /** @type {(yaw: number, pitch: number) => void} */
    turn(yaw, pitch) {
        const target = this.target;
        this.yaw = (this.yaw + yaw + 360) % 360;
        this.pitch = clamp(this.pitch + pitch, -90, 90);
        if (!this.flying) {
            this.lookAt(target, this.distance);
        }
    }

    /** @type {(right: number, up: number, forward: number) => void} */
    move(right, up, forward) {
        this.eye = along(along(along(this.eye, this.right, right), this.up, up),
            this.forward, forward);
    }

    /**
     * Goes to the nearest eye that has all the points, and `margin` around them, in view.
     * @type {(points: Vector[], margin: number) => void}
     */
    frame(points, margin) {
        const forward = this.forward;
        /** @type {(measure: (point: Vector) => number) => number} */
        const greatest = (measure) => points.map(measure).reduce((a, b) => Math.max(a, b));
        let eye = [0, 0, 0];
        let depth = Infinity;
        for (const { axis, slope } of [
            { axis: this.right, slope: this.spread * this.aspect * (1 - this.covered) },
            { axis: this.up, slope: this.spread }]) {
            const [high, low] = [1, -1].map((sign) => margin +
                greatest((point) => sign * dot(point, axis) - slope * dot(point, forward)));
            eye = along(eye, axis, (high - low) / 2);
            depth = Math.min(depth, -(high + low) / (2 * slope));
        }
        this.eye = along(eye, forward, depth);
        this.distance = dot(subtract(centreOf(boundsOf(points)), this.eye), forward);
    }

    /* Takes offsets from the eye to clip space. Subtracting first keeps far-off maps steady. */
    matrix() {
        const near = this.flying ? 1 : Math.max(1, this.distance / 64);
        const far = magnitude(this.eye) + 4 * this.levelSize + 65536;
        const w = this.forward;
        const x = along(scale(this.right, 1 / (this.spread * this.aspect)), w, -this.covered);
        const y = scale(this.up, 1 / this.spread);
        const z = scale(w, (far + near) / (far - near));
        const columns = [0, 1, 2].flatMap((axis) => [x[axis], y[axis], z[axis], w[axis]]);
        return new Float32Array([...columns, 0, 0, -2 * far * near / (far - near), 0]);
    }

    /**
     * Screen positions run from 0 to 1, from the top left. Null is behind the eye.
     * @type {(point: Vector) => number[] | null}
     */
    project(point) {
        const offset = subtract(point, this.eye);
        const height = 2 * this.spread * dot(offset, this.forward);
        if (height <= 0) {
            return null;
        }
        return [(1 - this.covered) / 2 + dot(offset, this.right) / (height * this.aspect),
            0.5 - dot(offset, this.up) / height];
    }

    /** @type {(position: number[]) => Vector} */
    rayThrough([x, y]) {
        const across = along(this.forward, this.right,
            (2 * x - 1 + this.covered) * this.spread * this.aspect);
        return along(across, this.up, (1 - 2 * y) * this.spread);
    }
}
