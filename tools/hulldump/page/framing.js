/* Points the camera at a thing so that nothing hides it. */
/* global RADIANS, boundsOf, centreOf, clamp, cubeAbout, distanceToBounds, isLineBlocked, isShown */
/* exported frameSubject */

/* The room left around it. */
const THING_MARGIN = 192;
/* The pitches to look down at it from. */
const SLANT_PITCH = 45;
const STEEP_PITCH = 80;
/* How far above the thing a cut is made. */
const CUT_HEADROOM = 32;

/**
 * Pitches and yaws, the best first: from the thing's own side, as near as can be to the present
 * view, and then from all round.
 * @type {(camera: Camera, subject: Subject) => number[][]}
 */
function anglesToTry(camera, { facing }) {
    const pitch = Math.max(camera.pitch, SLANT_PITCH);
    const angles = [...[0, 90, 270, 180].map((turn) => [pitch, (camera.yaw + turn) % 360]),
        [STEEP_PITCH, camera.yaw]];
    if (facing) {
        /* A little from above and aside, so that depth shows. */
        const yaw = Math.atan2(facing[1], facing[0]) / RADIANS + 200;
        angles.unshift([clamp(Math.asin(facing[2]) / RADIANS + 25, -60, 60), yaw % 360]);
    }
    return angles;
}

/**
 * Moves the camera, and returns the height to cut the level at. That is `cut` if the thing can be
 * seen with it, and otherwise one that takes off the floors above the thing.
 * @param {Camera} camera
 * @param {Level} level
 * @param {ShownSolids} shown
 * @param {number} cut
 * @param {Subject} subject
 */
function frameSubject(camera, level, shown, cut, subject) {
    const bounds = boundsOf(subject.extent);
    const { focus = centreOf(bounds), faces = [] } = subject;
    const own = new Set(faces.map((face) => face.solid));
    const others = level.solids.filter(
        (solid) => level.kinds[solid.kind].opaque && !own.has(solid));
    /* The middle of a wall may be buried in its neighbours, so to see into its bounds is enough. */
    const goal = subject.focus ? cubeAbout(focus, 0) : bounds;
    /** @param {number[]} angles */
    const lookFrom = ([pitch, yaw]) => {
        Object.assign(camera, { pitch, yaw });
        camera.frame(subject.extent, THING_MARGIN);
    };
    /** @param {number} height */
    const isHidden = (height) => isLineBlocked(others, camera.eye, focus, (face, point) =>
        point[2] <= height && distanceToBounds(goal, point) > 1 && isShown(level, face, shown));

    const angles = anglesToTry(camera, subject);
    const justAbove = goal.maxs[2] + CUT_HEADROOM;
    const heights = cut >= focus[2] ? [cut, justAbove] : [justAbove];
    for (const height of heights) {
        for (const each of angles) {
            lookFrom(each);
            if (!isHidden(height)) {
                return height;
            }
        }
    }
    /* It is buried. Its highlight shows through what is in front. */
    lookFrom(angles[0]);
    return heights[0];
}
