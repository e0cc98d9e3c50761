/* The level that hulldump wrote into the page. tools/hulldump/html.c is the other side. */
/* global add, subtract, cross, unit, boundsOf */
/* exported readLevel, solidBounds, entityBounds, entityValue */

/* Long lists come as base64 of little-endian 32-bit numbers. */
function unpack(text, ArrayType) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) {
        bytes[i] = characters.charCodeAt(i);
    }
    return new ArrayType(bytes.buffer);
}

function unpackRecords(text, ArrayType, width, read) {
    const numbers = unpack(text, ArrayType);
    return Array.from({ length: numbers.length / width },
        (_, index) => read(Array.from(numbers.subarray(index * width, (index + 1) * width))));
}

function polygonNormal(points) {
    let sum = [0, 0, 0];
    for (let i = 2; i < points.length; i++) {
        sum = add(sum, cross(subtract(points[i - 1], points[0]), subtract(points[i], points[0])));
    }
    return unit(sum);
}

function readFaces(data, solids) {
    const corners = unpackRecords(data.corners, Float32Array, 3, (corner) => corner);
    const indices = unpack(data.indices, Uint32Array);
    let next = 0;
    return unpackRecords(data.faces, Uint32Array, 4, ([solid, surface, count, facesLevel]) => {
        const points = Array.from(indices.subarray(next, next + count), (index) => corners[index]);
        const face = { solid: solids[solid], surface, points, facesLevel };
        face.normal = polygonNormal(points);
        face.solid.faces.push(face);
        next += count;
        return face;
    });
}

function readLevel(text) {
    const data = JSON.parse(text);
    const solids = unpackRecords(data.solids, Uint32Array, 7,
        ([kind, model, file, line, entity, isTriangle, isOverhead]) =>
            ({ kind, model, file, line, entity, isTriangle, isOverhead, faces: [] }));
    solids.forEach((solid, index) => { solid.index = index; });
    data.entities.forEach((entity, index) => { entity.index = index; });
    data.kinds.forEach((kind) => { kind.name = kind.names.join(" + "); });
    const spawns = Array.from(unpack(data.spawns, Uint32Array), (index) => data.entities[index]);
    spawns.forEach((entity) => { entity.isSpawn = true; });
    return {
        ...data,
        spawns,
        models: data.model_list,
        solids,
        faces: readFaces(data, solids),
        treeBoxes: unpackRecords(data.treeBoxes, Float32Array, 8, (box) =>
            ({ mins: box.slice(0, 3), maxs: box.slice(3, 6), depth: box[6], model: box[7] })),
        landmarks: unpackRecords(data.landmarks, Float32Array, 3, (point) => point),
        cellEdges: unpack(data.cellEdges, Float32Array),
        voxelFaces: unpack(data.voxelFaces, Float32Array),
    };
}

function solidBounds(solids) {
    return boundsOf(solids.flatMap((solid) => solid.faces).flatMap((face) => face.points));
}

/* Null for an entity that is nowhere. */
function entityBounds(level, entity) {
    const drawn = level.solids.filter(
        (solid) => solid.entity === entity.index && solid.faces.length > 0);
    if (drawn.length > 0) {
        return solidBounds(drawn);
    }
    const half = [16, 16, 16];
    return entity.origin && { mins: subtract(entity.origin, half), maxs: add(entity.origin, half) };
}

function entityValue(entity, key) {
    const pair = entity.keys.find(([name]) => name === key);
    return pair ? pair[1] : "";
}
