/* Joins the side panel to the viewer. */
/* global Viewer, readLevel, readTraces, attachControls, byId, addToggle, showChoices, showDetails,
   entityTitle, boundsOf */

const OVERVIEW_ANGLES = [55, 65];
const TOP_ANGLES = [90, 90];

function listen(ids, type, action) {
    ids.split(" ").forEach((id) => byId(id).addEventListener(type, action));
}

function readNumbers(text) {
    const words = text.split(/[\s,()[\]]+/u).filter(Boolean);
    return words.every((word) => Number.isFinite(Number(word))) ? words.map(Number) : [];
}

function showSummary(level) {
    const seal = level.sealed ? "sealed" : "leaks";
    document.title = level.name;
    byId("name").textContent = level.name;
    byId("summary").textContent = [level.game, `${level.solids.length} solids`,
        `${level.entities.length} entities`, level.sealed === null ? "" : seal]
        .filter(Boolean).join(" · ");
}

function setUpViews(viewer) {
    const spawns = viewer.level.spawns;
    let visits = 0;
    byId("go-spawn").disabled = spawns.length === 0;
    listen("go-spawn", "click", () => viewer.standAtSpawn(spawns[visits++ % spawns.length]));
    listen("go-overview", "click", () => viewer.survey(...OVERVIEW_ANGLES));
    listen("go-top", "click", () => viewer.survey(...TOP_ANGLES));
    listen("go-leak", "click", () => viewer.goTo(boundsOf(viewer.level.leak)));
    listen("orbit fly", "change", () => viewer.setFlying(byId("fly").checked));
    window.addEventListener("resize", () => viewer.fitCanvas());
}

/* PAGE.html#X,Y,Z,PITCH,YAW opens with the eye there. */
function followAddress(viewer) {
    const numbers = readNumbers(location.hash.slice(1));
    if (numbers.length >= 3) {
        viewer.stand(numbers.slice(0, 3), numbers[3] || 0, numbers[4] || 0);
    } else {
        viewer.survey(...OVERVIEW_ANGLES);
    }
}

function setUpCut(viewer) {
    const { mins, maxs } = viewer.level.bounds;
    const slider = byId("cut");
    Object.assign(slider, { min: Math.floor(mins[2]), max: Math.ceil(maxs[2]) + 1 });
    slider.value = slider.max;
    byId("cut-height").textContent = "off";
    listen("cut", "input", () => {
        const isOff = slider.value === slider.max;
        /* A floor at just the height of the cut stays, and does not flicker. */
        viewer.renderer.cut = isOff ? 1e30 : Number(slider.value) + 0.25;
        byId("cut-height").textContent = isOff ? "off" : slider.value;
        viewer.redraw();
    });
}

function setUpSolids(viewer) {
    const { kinds, models, entities } = viewer.level;
    const kindBoxes = kinds.map((kind) => addToggle(byId("kinds"), kind));
    const modelBoxes = models.slice(1).map(({ entity, solids: count }) =>
        addToggle(byId("models"), { name: entityTitle(entities[entity]), count }));
    listen("show-models", "change", () => {
        modelBoxes.forEach((box) => { box.checked = byId("show-models").checked; });
    });
    listen("kinds models show-world show-models cutaway cut-overhead show-edges", "change", () => {
        viewer.shownKinds = kindBoxes.map((box) => box.checked);
        viewer.shownModels = [byId("show-world"), ...modelBoxes].map((box) => box.checked);
        viewer.updateSolids();
    });
    viewer.updateSolids();
}

function setUpOverlays(viewer) {
    const { treeBoxes, cellEdges, voxelFaces, leak } = viewer.level;
    const deepest = treeBoxes.reduce((most, box) => Math.max(most, box.depth), 1);
    Object.assign(byId("tree-level"), { max: deepest, value: Math.min(2, deepest) });
    for (const [id, items, reason] of [
        ["show-cells", cellEdges, "This hull has no BSP"],
        ["show-voxels", voxelFaces, "Bake with mapcc --voxels SIZE"],
        ["show-leak", leak, "There is no leak trail"]]) {
        if (items.length === 0) {
            Object.assign(byId(id), { disabled: true, checked: false });
            byId(id).parentElement.title = reason;
        }
    }
    byId("go-leak").hidden = leak.length === 0;
    listen("show-tree tree-level", "input", () => viewer.updateTree());
    listen("show-cells", "change", () => viewer.updateCells());
    listen("show-voxels", "change", () => viewer.updateVoxels());
    listen("show-entities show-lights show-leak", "change", () => viewer.updateMarkers());
    viewer.updateMarkers();
}

/* The solid or entity that a line of the map belongs to is the last to start at or before it. */
function findLine(viewer, line) {
    const { solids, entities, files } = viewer.level;
    const last = (things) => things.filter((thing) => thing.line <= line)
        .reduce((best, thing) => (thing.line > best.line ? thing : best), { line: -1 });
    const [solid, entity] = [last(solids.filter((s) => files[s.file] === "")), last(entities)];
    if (solid.line >= entity.line) {
        return solid.line < 0 ? [] : [solidChoice(viewer, solid)];
    }
    return [entityChoice(viewer, entity)];
}

function solidChoice(viewer, solid) {
    return {
        title: `Solid ${solid.index}, line ${solid.line}`,
        choose: () => viewer.visitSolid(solid),
    };
}

function entityChoice(viewer, entity) {
    return { title: entityTitle(entity), choose: () => viewer.visitEntity(entity) };
}

function search(viewer, text) {
    const { solids, entities } = viewer.level;
    const point = readNumbers(text);
    if (point.length === 3) {
        return [{ title: `Go to ${point.join(" ")}`, choose: () => viewer.visitPoint(point) }];
    }
    const [, noun, digits] = /^(line|solid|entity) +(\d+)$/u.exec(text) || [];
    const number = Number(digits);
    if (noun === "line") {
        return findLine(viewer, number);
    }
    if (noun) {
        const things = noun === "solid" ? solids : entities;
        const choice = noun === "solid" ? solidChoice : entityChoice;
        return things.slice(number, number + 1).map((thing) => choice(viewer, thing));
    }
    const words = text.split(/\s+/u);
    return entities.filter((entity) => {
        const keys = entity.keys.flat().join(" ").toLowerCase();
        return words.every((word) => keys.includes(word));
    }).map((entity) => entityChoice(viewer, entity));
}

function setUpSearch(viewer) {
    let choices = [];
    listen("search", "input", () => {
        const text = byId("search").value.trim().toLowerCase();
        choices = text ? search(viewer, text) : [];
        showChoices(byId("results"), choices);
        if (text && choices.length === 0) {
            byId("results").textContent = "Nothing found";
        }
    });
    listen("search", "keydown", (event) => {
        if (event.key === "Enter" && choices.length > 0) {
            choices[0].choose();
        }
    });
}

function loadTraces(viewer, text) {
    const { traces, skipped } = readTraces(text);
    const outcome = ({ hit, fraction }) => (hit ? `hit at ${fraction}` : "clear");
    viewer.traces = traces;
    viewer.updateTraces();
    byId("trace-count").textContent = text.trim()
        ? `${traces.length} shown${skipped > 0 ? `, ${skipped} skipped` : ""}`
        : "Open or drop hulltrace's output";
    showChoices(byId("traces"), traces.map((trace) => ({
        title: `Line ${trace.line}: ${outcome(trace.answer)}`,
        choose: () => viewer.visitTrace(trace),
    })));
}

function setUpTraces(viewer) {
    const open = async ([file]) => file && loadTraces(viewer, await file.text());
    listen("show-traces", "change", () => viewer.updateTraces());
    listen("trace-file", "change", (event) => open(event.target.files));
    window.addEventListener("dragover", (event) => event.preventDefault());
    window.addEventListener("drop", (event) => {
        event.preventDefault();
        open(event.dataTransfer.files);
    });
    loadTraces(viewer, viewer.level.traces);
}

function start() {
    const level = readLevel(byId("level").textContent);
    showSummary(level);
    const viewer = new Viewer(level);
    attachControls(viewer.canvas, viewer.camera, viewer);
    [setUpViews, setUpCut, setUpSolids, setUpOverlays, setUpSearch, setUpTraces, followAddress]
        .forEach((setUp) => setUp(viewer));
    window.addEventListener("hashchange", () => followAddress(viewer));
}

try {
    start();
} catch (error) {
    showDetails([{ title: "The level cannot be shown", rows: [["Cause", error.message]] }]);
    throw error;
}
