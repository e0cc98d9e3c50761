/* What Find offers for a piece of text. */
/* global capitalised, closestOf, countOf, entitySubject, entityTitle, formatVector, groupSubject,
   leastBy, lookAround, neighbourTitle, positionSubject, readPose, solidSubject, solidTitle,
   traceColour, traceOutcome, traceSubject */
/* exported traceChoice, search */

/** @typedef {Choice & { isExact?: boolean }} Match */

/**
 * @param {Viewer} viewer
 * @param {Solid} solid
 * @returns {Choice}
 */
function solidChoice(viewer, solid, title = solidTitle(solid)) {
    return {
        title: capitalised(title),
        choose: () => viewer.visit(solidSubject(viewer.level, solid)),
    };
}

/** @type {(viewer: Viewer, entity: Entity) => Choice} */
function entityChoice(viewer, entity) {
    return {
        title: `Entity ${entityTitle(entity)}`,
        choose: () => viewer.visit(entitySubject(viewer.level, entity)),
    };
}

/** @type {(viewer: Viewer, trace: Trace) => Choice} */
function traceChoice(viewer, trace) {
    return {
        title: `${trace.file || "Line"} ${trace.line}: ${traceOutcome(viewer.level, trace)}`,
        colour: traceColour(trace.answer),
        choose: () => viewer.visit(traceSubject(viewer.level, trace)),
    };
}

/** @type {(viewer: Viewer, pose: Pose) => Choice[]} */
function findPosition(viewer, pose) {
    const around = lookAround(viewer.level, pose.point);
    const subject = positionSubject(viewer.level, around);
    const closest = closestOf(around).map(neighbourTitle).join("; ");
    const angles = pose.hasAngles ? `, pitch ${formatVector([pose.pitch])}, ` +
        `yaw ${formatVector([pose.yaw])}` : "";
    return [
        { title: capitalised(closest) || subject.details[0].title,
            choose: () => viewer.visit(subject) },
        { title: `Stand at ${formatVector(pose.point)}${angles}`,
            choose: () => {
                viewer.select(subject);
                viewer.stand(pose);
            } },
        ...[...around.holding, ...around.nearest].map(({ solid }) => solidChoice(viewer, solid)),
        ...around.nearestEntity ? [entityChoice(viewer, around.nearestEntity.entity)] : [],
    ];
}

/**
 * The solid or entity that a line of the map belongs to is the last to start at or before it.
 * @type {(viewer: Viewer, line: number) => Choice[]}
 */
function findLine(viewer, line) {
    const { solids, entities } = viewer.level;
    const before = [...solids.filter((solid) => solid.file === ""), ...entities]
        .filter((thing) => thing.line <= line);
    if (before.length === 0) {
        return [];
    }
    const last = leastBy(before, (thing) => -thing.line);
    return ["faces" in last ? solidChoice(viewer, last) : entityChoice(viewer, last)];
}

/**
 * "brush 50" and the like, or a place in a compiler's message, such as "level.map:120".
 * @type {(viewer: Viewer, text: string) => Choice[] | null}
 */
function findNumbered(viewer, text) {
    const { solids, entities, models } = viewer.level;
    const [, noun, digits] =
        /^(line|solid|brush|triangle|entity|model|trace)[\s#:]*(\d+)\b/u.exec(text) ||
        /\.(map):(\d+)/u.exec(text) || [];
    const number = Number(digits);
    switch (noun) {
    case undefined:
        return null;
    case "line":
    case "map":
        return findLine(viewer, number);
    case "entity":
        return entities.slice(number, number + 1).map((entity) => entityChoice(viewer, entity));
    case "model":
        return models.slice(number, number + 1)
            .map(({ entity }) => entityChoice(viewer, entities[entity]));
    case "trace":
        return viewer.traces.filter(({ line }) => line === number)
            .map((trace) => traceChoice(viewer, trace));
    default:
        return solids.slice(number, number + 1).map((solid) => solidChoice(viewer, solid));
    }
}

/**
 * Each texture or contents that matches, as a whole, and then the solids that have one.
 * @param {Viewer} viewer
 * @param {string} noun
 * @param {string[]} words
 * @param {(face: Face) => string[]} namesOf
 * @returns {{ groups: Match[], members: Match[] }}
 */
function findGroups(viewer, noun, words, namesOf) {
    /** @type {Map<string, Face[] | null>} Null for a name that does not match. */
    const named = new Map();
    /** @type {Map<Solid, string>} */
    const members = new Map();
    for (const face of viewer.level.faces) {
        for (const name of namesOf(face)) {
            if (!named.has(name)) {
                named.set(name, holdsWords(name, words) ? [] : null);
            }
            const faces = named.get(name);
            if (faces) {
                faces.push(face);
                members.set(face.solid, name);
            }
        }
    }
    return {
        groups: [...named].flatMap(([name, faces]) => (faces ? [{
            title: `${noun} ${name}: ${countOf(new Set(faces.map((f) => f.solid)).size, "solid")}`,
            isExact: name.toLowerCase() === words.join(" "),
            choose: () => viewer.visit(groupSubject(`${noun} ${name}`, faces)),
        }] : [])),
        members: [...members].map(
            ([solid, name]) => solidChoice(viewer, solid, `${solidTitle(solid)}: ${name}`)),
    };
}

/** @type {(text: string, words: string[]) => boolean} */
const holdsWords = (text, words) => words.every((word) => text.toLowerCase().includes(word));

/**
 * Contents, textures and entities' keys. A first word can say which of them is meant.
 * @type {(viewer: Viewer, all: string[]) => Choice[]}
 */
function findWords(viewer, all) {
    const { kinds, entities } = viewer.level;
    const only = all.length > 1 && ["texture", "contents", "entity"].includes(all[0]) ? all[0] : "";
    const words = all.slice(only ? 1 : 0);
    /** @param {string} noun */
    const isWanted = (noun) => words.length > 0 && (!only || only === noun.toLowerCase());
    /** @type {Record<string, (face: Face) => string[]>} */
    const namers = {
        Contents: (face) => kinds[face.solid.kind].names,
        Texture: (face) => [face.surface.texture],
    };
    const found = Object.entries(namers).filter(([noun]) => isWanted(noun))
        .map(([noun, namesOf]) => findGroups(viewer, noun, words, namesOf));
    const matches = [
        ...found.flatMap(({ groups }) => groups),
        ...(isWanted("entity") ? entities : [])
            .filter(({ keys }) => holdsWords(keys.flat().join(" "), words))
            .map((entity) => ({
                ...entityChoice(viewer, entity),
                isExact: entity.keys.some(([, value]) => value.toLowerCase() === words.join(" ")),
            })),
        ...found.flatMap(({ members }) => members),
    ];
    return [...matches.filter((match) => match.isExact), ...matches.filter((m) => !m.isExact)];
}

/**
 * Text with a position in it may also be a key's value, so both are offered. Its words must
 * then match as one phrase, or "0 0 0" would find every name with a 0 in it.
 * @type {(viewer: Viewer, typed: string) => Choice[]}
 */
function search(viewer, typed) {
    const text = typed.trim().toLowerCase();
    const pose = readPose(text);
    const words = text.split(/[\s"]+/u).filter(Boolean);
    return [...pose ? findPosition(viewer, pose) : [],
        ...findNumbered(viewer, text) || findWords(viewer, pose ? [words.join(" ")] : words)];
}
