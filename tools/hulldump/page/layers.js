/* What each layer of the picture holds. Faces take pick numbers from 1, and entities follow. */
/* global Batch, scale, subtract, magnitude, along */
/* exported LAYER_STYLES, solidLayers, entityLayer, treeLayer, cellLayer, voxelLayers, leakLayer,
   selectionLayer, findPicked */

const LAYER_STYLES = {
    opaque: { primitive: "TRIANGLES", pickable: true },
    voxels: { primitive: "TRIANGLES" },
    entities: { primitive: "POINTS", pickable: true },
    edges: { primitive: "LINES", translucent: true },
    voxelEdges: { primitive: "LINES", translucent: true },
    volumes: { primitive: "TRIANGLES", translucent: true, pickable: true },
    cells: { primitive: "LINES", translucent: true },
    tree: { primitive: "LINES", translucent: true, throughWalls: true },
    hiddenTraces: { primitive: "LINES", translucent: true, throughWalls: true },
    traces: { primitive: "LINES", translucent: true, bold: true },
    leak: { primitive: "LINES", translucent: true, throughWalls: true, bold: true },
    selection: { primitive: "LINES", translucent: true, throughWalls: true, bold: true },
};

const VOLUME_ALPHA = 0.3;
const LIQUID_ALPHA = 0.55;
/* A trigger's face that is longer than this is only outlined: it would hide rooms from clicks. */
const LARGEST_TRIGGER_FACE = 768;
const SELECTED = { colour: [255, 210, 63] };
const LEAK = { colour: [255, 48, 48] };
const DISTINCT_COLOURS = [[80, 220, 255], [255, 150, 60], [150, 255, 110], [255, 110, 220],
    [255, 235, 90], [160, 150, 255]];

const distinctColour = (number) => DISTINCT_COLOURS[number % DISTINCT_COLOURS.length];

/* Neighbouring brushes differ a little, so that each can be made out. */
function solidColour(level, solid) {
    const kind = level.kinds[solid.kind];
    const colour = solid.model !== 0 && kind.opaque ? level.modelColour : kind.colour;
    return solid.isTriangle ? colour : scale(colour, 0.94 + 0.09 * (solid.index * 0.618 % 1));
}

function isShown(level, { solid, facesLevel }, shown) {
    const isCut = (shown.cutaway && (!facesLevel || level.kinds[solid.kind].isSky)) ||
        (shown.cutOverhead && solid.isOverhead);
    return shown.kinds[solid.kind] && shown.models[solid.model] && !isCut;
}

/* `shown` is { kinds, models, cutaway, cutOverhead, edges }; the first two are arrays of flags. */
function solidLayers(level, shown) {
    const layers = { opaque: new Batch(), volumes: new Batch(), edges: new Batch() };
    level.faces.forEach((face, index) => {
        const { solid, points, normal } = face;
        if (!isShown(level, face, shown)) {
            return;
        }
        const kind = level.kinds[solid.kind];
        const style = { colour: solidColour(level, solid), normal, pick: index + 1 };
        const isOutlined = kind.isTrigger &&
            points.some((point) => magnitude(subtract(point, points[0])) > LARGEST_TRIGGER_FACE);
        if (kind.opaque) {
            layers.opaque.polygon(points, style);
        } else if (!isOutlined) {
            layers.volumes.polygon(points,
                { ...style, alpha: kind.isLiquid ? LIQUID_ALPHA : VOLUME_ALPHA });
        }
        if (shown.edges || isOutlined) {
            layers.edges.outline(points, kind.opaque
                ? { colour: [0, 0, 0], alpha: solid.isTriangle ? 0.08 : 0.22, normal }
                : { ...style, alpha: 0.6 });
        }
    });
    return layers;
}

function entityColour({ classname, isSpawn }) {
    if (isSpawn) {
        return [60, 255, 110];
    }
    if (classname.startsWith("monster_")) {
        return [255, 90, 90];
    }
    return /^(item|weapon|ammo)_/u.test(classname) ? [255, 220, 80] : [150, 200, 255];
}

function entityLayer(level, showLights, showOthers) {
    const batch = new Batch();
    for (const entity of level.entities) {
        if (entity.origin && (entity.classname.startsWith("light") ? showLights : showOthers)) {
            batch.point(entity.origin,
                { colour: entityColour(entity), pick: level.faces.length + 1 + entity.index });
        }
    }
    return batch;
}

function findPicked(level, pick) {
    if (pick === 0) {
        return {};
    }
    return pick <= level.faces.length
        ? { face: level.faces[pick - 1] }
        : { entity: level.entities[pick - level.faces.length - 1] };
}

function treeLayer(level, depth, shownModels) {
    const batch = new Batch();
    level.treeBoxes.filter((box) => box.depth === depth && shownModels[box.model])
        .forEach((box, index) => batch.box(box, { colour: distinctColour(index), alpha: 0.7 }));
    return batch;
}

/* Each edge is two points and the number of the cell's connected space. */
function cellLayer(edges) {
    const batch = new Batch();
    for (let at = 0; at < edges.length; at += 7) {
        batch.line(edges.subarray(at, at + 3), edges.subarray(at + 3, at + 6),
            { colour: distinctColour(edges[at + 6]), alpha: 0.55 });
    }
    return batch;
}

/* Each face is its voxel's low corner, and a side: -X -Y -Z +X +Y +Z. */
function voxelLayers(faces, size) {
    const layers = { voxels: new Batch(), voxelEdges: new Batch() };
    const direction = (axis) => [0, 1, 2].map((other) => Number(other === axis % 3));
    for (let at = 0; at < faces.length; at += 4) {
        const side = faces[at + 3];
        const isHigh = side >= 3;
        const normal = scale(direction(side), isHigh ? 1 : -1);
        const [u, v] = (isHigh ? [1, 2] : [2, 1]).map((turn) => direction(side + turn));
        const corner = along(faces.subarray(at, at + 3), normal, isHigh ? size : 0);
        const points = [[0, 0], [1, 0], [1, 1], [0, 1]].map(
            ([a, b]) => along(along(corner, u, a * size), v, b * size));
        layers.voxels.polygon(points, { colour: [130, 215, 150], normal });
        layers.voxelEdges.outline(points, { colour: [0, 0, 0], alpha: 0.2, normal });
    }
    return layers;
}

function leakLayer(trail) {
    const batch = new Batch();
    trail.slice(1).forEach((point, index) => batch.line(trail[index], point, LEAK));
    return batch;
}

/* Outlines the solids; with none, marks the bounds. A stalk shows the clicked face's normal. */
function selectionLayer({ solids = [], bounds = null, point = null, face = null }) {
    const batch = new Batch();
    for (const { points } of solids.flatMap((solid) => solid.faces)) {
        batch.outline(points, SELECTED);
    }
    if (bounds && solids.length === 0) {
        batch.box(bounds, SELECTED);
    }
    if (point && face) {
        const length = Math.min(32, magnitude(subtract(face.points[0], face.points[2])));
        batch.line(point, along(point, face.normal, length), SELECTED);
    }
    return batch;
}
