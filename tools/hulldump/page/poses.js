/* Reads a position, and perhaps a direction, as consoles, editors and logs print them:
 *
 *     "origin" "0 -712 24"      [0,-712,24]             x=0 y=-712 z=24
 *     '  0.0 -712.0  24.0'      (0 -712 24) : 90        setpos 0 -712 24;setang 10 90 0
 */
/* global clamp */
/* exported readPose */

/** @typedef {{ point: Vector, pitch: number, yaw: number, hasAngles?: boolean }} Pose */

/* C prints a float with a suffix. */
const NUMBER_WORD = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?f?$/iu;

/**
 * The position is the first three numbers in a row. One number after them is a yaw, and more are a
 * pitch and a yaw.
 * @type {(text: string) => Pose | null}
 */
function readPose(text) {
    const words = text.replace(/\u2212/gu, "-").split(/[\s,;:=()[\]{}<>"'`“”‘’°]+/u)
        .filter((word) => !/^[xyz]?$/iu.test(word));
    /* A position at the end of a sentence has a full stop after it. */
    const numbers = words.map((word) =>
        (NUMBER_WORD.test(word.replace(/\.$/u, "")) ? parseFloat(word) : NaN));
    /** @param {number} number */
    const isUsable = (number) => Number.isFinite(Math.fround(number));
    const first = numbers.findIndex((_, i) => [0, 1, 2].every((k) => isUsable(numbers[i + k])));
    if (first < 0) {
        return null;
    }
    const angles = numbers.slice(first + 3).filter(isUsable);
    const [pitch, yaw = 0] = angles.length > 1 ? angles : [0, angles[0]];
    /** @param {number} angle */
    const wrap = (angle) => (angle % 360 + 360) % 360;
    return {
        point: numbers.slice(first, first + 3),
        /* Some engines print a pitch of -10 as 350. */
        pitch: clamp(wrap(pitch + 180) - 180, -90, 90),
        yaw: wrap(yaw),
        hasAngles: angles.length > 0,
    };
}
