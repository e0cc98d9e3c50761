/* What several tests need. They run in the installed example's folder: see run.sh. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Scene, load } from "mapcc";

export const inCheckout = (path) => join(process.env.CHECKOUT, path);

export const runNative = (program, args, input = "") => execFileSync(
    join(process.env.BUILD, program), args, { input, stdio: "pipe", maxBuffer: Infinity });

export const vec = (x, y, z) => ({ x, y, z });

/* Adding 0 drops the sign of a zero, as hulltrace does. */
export const parts = ({ x, y, z }) => [x + 0, y + 0, z + 0];

export const entity = (keys, ...brushes) => ["{",
    ...Object.entries(keys).map(([key, value]) => `"${key}" "${value}"`), ...brushes, "}\n",
].join("\n");

/** A box, from two corners. */
export function brush(mins, maxs, texture) {
    const faces = [0, 1, 2].flatMap((axis) => [[mins, 1, 2], [maxs, 2, 1]].map(([corner, a, b]) => {
        const step = (turn) => corner.map((part, i) => part + Number(i === (axis + turn) % 3));
        const points = [corner, step(a), step(b)].map((point) => `( ${point.join(" ")} )`);
        return `${points.join(" ")} ${texture} 0 0 0 1 1`;
    }));
    return ["{", ...faces, "}"].join("\n");
}

/* The sample's hall has its floor at 0, and a wall at x = 192. Its door is at y = -360 to -344. */
export const START = vec(0, -576, 28);
export const AT_WALL = { start: vec(0, -560, 40), end: vec(300, -560, 40) };
export const AT_DOOR = { start: vec(0, -400, 40), end: vec(0, -300, 40) };

export async function openSample() {
    const world = await load("sample.hull");
    const scene = new Scene();
    const objects = scene.addMap(world);
    const find = (name) => objects[world.entities.find((it) => it.classname === name).model];
    return { world, scene, objects, find };
}
