/* Places that need a mapper's attention: a leak's exit, and the findings. */
/* global entityTitle, findGap, findNeighbours */
/* exported leakMarkers, findingMarkers */

const LEAK_COLOUR = [255, 48, 48];

/**
 * @typedef {object} Marker
 * @property {"leak" | "findings"} shownBy Its switch.
 * @property {string} label
 * @property {string} text
 * @property {Vector} colour
 * @property {Vector} position
 * @property {Vector[]} way How to get there.
 * @property {Solid[]} solids Those beside it.
 * @property {Entity | null} entity
 * @property {Gap | null} gap
 */

/** @type {(level: Level) => Marker[]} */
function leakMarkers(level) {
    if (!level.leak) {
        return [];
    }
    const { exit, trail } = level.leak;
    const entity = level.entities[level.leak.entity];
    const gap = findGap(level, trail, exit);
    return [{
        shownBy: "leak",
        label: "leak exit",
        text: `Entity ${entityTitle(entity)} gets out of the level here.`,
        colour: LEAK_COLOUR,
        position: exit,
        way: trail,
        solids: gap ? gap.solids
            : findNeighbours(level.solids, exit).nearest.slice(0, 1).map(({ solid }) => solid),
        entity,
        gap,
    }];
}

/** @type {(level: Level) => Marker[]} */
function findingMarkers({ findings, solids, entities }) {
    return findings.map(({ kind, number, text, colour, position, way, solid, entity }) => ({
        shownBy: "findings",
        label: `${kind} ${number}`,
        text,
        colour,
        position,
        way,
        solids: solid === null ? [] : [solids[solid]],
        entity: entity === null ? null : entities[entity],
        gap: null,
    }));
}
