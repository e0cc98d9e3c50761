/* What each layer of the picture holds. Faces take pick numbers from 1, and entities and markers
 * follow. */
/* global Batch, along, drawTrace, magnitude, scale, subtract */
/* exported LAYER_STYLES, isShown, solidLayers, entityLayer, findPicked, treeLayer, cellLayer,
   voxelLayers, markerLayers, selectionLayers */

/** @type {Record<string, LayerStyle>} */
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
    markerFaces: { primitive: "TRIANGLES", translucent: true, throughWalls: true },
    markerLines: { primitive: "LINES", translucent: true, throughWalls: true, bold: true },
    selectionFaces: { primitive: "TRIANGLES", translucent: true, throughWalls: true },
    selection: { primitive: "LINES", translucent: true, throughWalls: true, bold: true },
    selectionPoints: { primitive: "POINTS", throughWalls: true, bold: true },
    markerPoints: { primitive: "POINTS", throughWalls: true, bold: true, pickable: true },
};

const VOLUME_ALPHA = 0.3;
const LIQUID_ALPHA = 0.55;
/* A trigger's face that is longer than this is only outlined: it would hide rooms from clicks. */
const LARGEST_TRIGGER_FACE = 768;
const SELECTED = { colour: [255, 210, 63] };
/* Faces are lit by their normals, and one that points up gets the most light. */
const FULLY_LIT = [0, 0, 1];
const DISTINCT_COLOURS = [[80, 220, 255], [255, 150, 60], [150, 255, 110], [255, 110, 220],
    [255, 235, 90], [160, 150, 255]];

/** @param {number} number */
const distinctColour = (number) => DISTINCT_COLOURS[number % DISTINCT_COLOURS.length];

/**
 * Neighbouring brushes differ a little, so that each can be made out.
 * @type {(level: Level, solid: Solid) => Vector}
 */
function solidColour(level, solid) {
    const kind = level.kinds[solid.kind];
    const colour = solid.model !== 0 && kind.opaque ? level.modelColour : kind.colour;
    return solid.isTriangle ? colour : scale(colour, 0.94 + 0.09 * (solid.index * 0.618 % 1));
}

/** @type {(level: Level, face: Face, shown: ShownSolids) => boolean} */
function isShown(level, { solid, facesLevel }, shown) {
    const isCut = (shown.cutaway && (!facesLevel || level.kinds[solid.kind].isSky)) ||
        (shown.cutOverhead && solid.isOverhead);
    return shown.kinds[solid.kind] && shown.models[solid.model] && !isCut;
}

/** @type {(level: Level, shown: ShownSolids) => Record<string, Batch>} */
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

/** @type {(entity: Entity) => Vector} */
function entityColour({ classname, isSpawn }) {
    if (isSpawn) {
        return [60, 255, 110];
    }
    if (classname.startsWith("monster_")) {
        return [255, 90, 90];
    }
    return /^(item|weapon|ammo)_/u.test(classname) ? [255, 220, 80] : [150, 200, 255];
}

/** @type {(level: Level, showLights: boolean, showOthers: boolean) => Batch} */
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

/**
 * @param {Level} level
 * @param {Marker[]} markers
 * @param {number} pick
 * @returns {{ face?: Face, entity?: Entity, marker?: Marker }}
 */
function findPicked({ faces, entities }, markers, pick) {
    return {
        face: faces[pick - 1],
        entity: entities[pick - 1 - faces.length],
        marker: markers[pick - 1 - faces.length - entities.length],
    };
}

/** @type {(level: Level, depth: number, shownModels: boolean[]) => Batch} */
function treeLayer(level, depth, shownModels) {
    const batch = new Batch();
    level.treeBoxes.filter((box) => box.depth === depth && shownModels[box.model])
        .forEach((box, index) => batch.box(box, { colour: distinctColour(index), alpha: 0.7 }));
    return batch;
}

/**
 * Each edge is two points and the number of the cell's connected space.
 * @type {(edges: Float32Array) => Batch}
 */
function cellLayer(edges) {
    const batch = new Batch();
    for (let at = 0; at < edges.length; at += 7) {
        batch.line([...edges.subarray(at, at + 3)], [...edges.subarray(at + 3, at + 6)],
            { colour: distinctColour(edges[at + 6]), alpha: 0.55 });
    }
    return batch;
}

/**
 * Each face is its voxel's low corner, and a side: -X -Y -Z +X +Y +Z.
 * @type {(faces: Float32Array, size: number) => Record<string, Batch>}
 */
function voxelLayers(faces, size) {
    const layers = { voxels: new Batch(), voxelEdges: new Batch() };
    /** @param {number} axis */
    const direction = (axis) => [0, 1, 2].map((other) => Number(other === axis % 3));
    for (let at = 0; at < faces.length; at += 4) {
        const side = faces[at + 3];
        const isHigh = side >= 3;
        const normal = scale(direction(side), isHigh ? 1 : -1);
        const [u, v] = (isHigh ? [1, 2] : [2, 1]).map((turn) => direction(side + turn));
        const corner = along([...faces.subarray(at, at + 3)], normal, isHigh ? size : 0);
        const points = [[0, 0], [1, 0], [1, 1], [0, 1]].map(
            ([a, b]) => along(along(corner, u, a * size), v, b * size));
        layers.voxels.polygon(points, { colour: [130, 215, 150], normal });
        layers.voxelEdges.outline(points, { colour: [0, 0, 0], alpha: 0.2, normal });
    }
    return layers;
}

/** @type {(level: Level, markers: Marker[], shown: Shown) => Record<string, Batch>} */
function markerLayers(level, markers, shown) {
    const [markerFaces, markerLines, markerPoints] = [new Batch(), new Batch(), new Batch()];
    const firstPick = 1 + level.faces.length + level.entities.length;
    markers.forEach((marker, index) => {
        const { colour, position, gap } = marker;
        if (!shown[marker.shownBy]) {
            return;
        }
        markerPoints.point(position, { colour, pick: firstPick + index });
        if (marker.shownBy === "leak") {
            markerLines.path(marker.way, { colour });
        }
        if (gap) {
            markerLines.outline(gap.rim, { colour });
            /* A fan about the centre, wound both ways so that it shows from either side. */
            for (const rim of [gap.rim, [...gap.rim].reverse()]) {
                markerFaces.polygon([gap.centre, ...rim, rim[0]],
                    { colour, alpha: 0.45, normal: FULLY_LIT });
            }
        }
    });
    return { markerFaces, markerLines, markerPoints };
}

/**
 * These layers ignore every switch and cut, so what is selected always shows.
 * @type {(subject: Subject) => Record<string, Batch>}
 */
function selectionLayers({ faces = [], box, point, stalk = [], trace, marker }) {
    const [selectionFaces, selection, selectionPoints] = [new Batch(), new Batch(), new Batch()];
    for (const { points } of faces) {
        selection.outline(points, SELECTED);
        selectionFaces.polygon(points, { ...SELECTED, alpha: 0.22, normal: FULLY_LIT });
    }
    selection.path(stalk, SELECTED);
    if (box) {
        selection.box(box, SELECTED);
    }
    if (point) {
        selectionPoints.point(point, { colour: [255, 255, 255] });
    }
    if (trace) {
        drawTrace(selection, trace.answer, 1);
    }
    if (marker) {
        selection.path(marker.way, marker);
        selectionPoints.point(marker.position, marker);
    }
    return { selectionFaces, selection, selectionPoints };
}
