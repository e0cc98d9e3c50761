/* The picture and its state: the camera, what is shown, and what is selected. */
/* global Batch, Camera, Renderer, LAYER_STYLES, byId, subtract, add, along, dot, magnitude,
   boundsOf, formatVector, solidBounds, entityBounds, solidLayers, entityLayer, treeLayer,
   cellLayer, voxelLayers, leakLayer, selectionLayer, traceLayer, findPicked, showDetails,
   describeSolid, describeEntity, describeTrace, cornersOf */
/* exported Viewer */

const ORBIT_HINT = "Drag: orbit · Right-drag: pan · Wheel: zoom · Click: inspect · " +
    "Double-click: centre";
const FLY_HINT = "Drag: look · W A S D Q E: move · Shift: faster · Click: inspect";
const EYE_HEIGHT = 22;
/* The room left around the whole level, and around a thing that the camera is sent to. */
const LEVEL_MARGIN = 128;
const THING_MARGIN = 256;
const WALL_HEIGHT = 256;
const MOST_LABELS = 32;
/* In pixels. A label nearer than this to an earlier one is hidden. */
const LABEL_SPACING = [60, 18];

const isChecked = (id) => byId(id).checked;

const withWalls = (floors) => [...floors, ...floors.map((at) => add(at, [0, 0, WALL_HEIGHT]))];

/* One deep pit must not make all other floors the same colour. */
function usualHeights(landmarks) {
    const heights = landmarks.map((point) => point[2]).sort((a, b) => a - b);
    const [low, high] = [0.03, 0.97].map((share) => heights[Math.floor(share * heights.length)]);
    return [low - 32, high + 32];
}

class Viewer {
    constructor(level) {
        this.level = level;
        this.canvas = byId("view");
        this.camera = new Camera(magnitude(level.bounds.mins) + magnitude(level.bounds.maxs));
        this.renderer = new Renderer(this.canvas, LAYER_STYLES, usualHeights(level.landmarks));
        this.shownKinds = level.kinds.map(() => true);
        this.shownModels = level.models.map(() => true);
        this.traces = [];
        this.labels = [];
        this.drawIsDue = false;
        this.fitCanvas();
    }

    fitCanvas() {
        const canvas = this.canvas;
        canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
        canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
        this.camera.aspect = canvas.width / canvas.height;
        this.redraw();
    }

    redraw() {
        if (!this.drawIsDue) {
            this.drawIsDue = true;
            requestAnimationFrame(() => this.draw());
        }
    }

    draw() {
        const { eye, pitch, yaw, flying } = this.camera;
        this.drawIsDue = false;
        this.renderer.draw(this.camera);
        byId("hint").textContent = flying ? FLY_HINT : ORBIT_HINT;
        byId("position").textContent =
            `Eye ${formatVector(eye, 0)} · Pitch ${Math.round(pitch)} · Yaw ${Math.round(yaw)}`;
        this.placeLabels();
    }

    placeLabels() {
        const size = [this.canvas.clientWidth, this.canvas.clientHeight];
        const taken = [];
        for (const { element, point } of this.labels) {
            const position = this.camera.flying ? null : this.camera.project(point);
            const isNear = (other) => LABEL_SPACING.every(
                (spacing, axis) => Math.abs(other[axis] - position[axis]) * size[axis] < spacing);
            element.hidden = !position || taken.some(isNear);
            if (!element.hidden) {
                taken.push(position);
                [element.style.left, element.style.top] = position.map((part) => `${100 * part}%`);
            }
        }
    }

    fill(layers) {
        Object.entries(layers).forEach(([name, batch]) => this.renderer.fill(name, batch));
        this.redraw();
    }

    updateSolids() {
        this.fill(solidLayers(this.level, {
            kinds: this.shownKinds,
            models: this.shownModels,
            cutaway: isChecked("cutaway"),
            cutOverhead: isChecked("cut-overhead"),
            edges: isChecked("show-edges"),
        }));
        this.updateTree();
    }

    updateTree() {
        const depth = isChecked("show-tree") ? Number(byId("tree-level").value) : 0;
        this.fill({ tree: treeLayer(this.level, depth, this.shownModels) });
    }

    updateCells() {
        this.fill({ cells: cellLayer(isChecked("show-cells") ? this.level.cellEdges : []) });
    }

    updateVoxels() {
        const { voxelFaces, voxelSize } = this.level;
        this.fill(voxelLayers(isChecked("show-voxels") ? voxelFaces : [], voxelSize));
    }

    updateMarkers() {
        const level = this.level;
        const trail = isChecked("show-leak") ? level.leak : [];
        this.fill({
            entities: entityLayer(level, isChecked("show-lights"), isChecked("show-entities")),
            leak: leakLayer(trail),
        });
        const spawns = isChecked("show-entities") ? level.spawns : [];
        const labels = spawns.slice(0, MOST_LABELS).map(
            ({ origin }, index) => [`spawn ${index + 1}`, origin]);
        this.setLabels(trail.length > 0 ? [["leak starts", trail[0]], ...labels] : labels);
    }

    setLabels(labels) {
        byId("labels").textContent = "";
        this.labels = labels.map(([text, point]) => {
            const element = byId("labels").appendChild(document.createElement("span"));
            element.textContent = text;
            return { element, point };
        });
    }

    updateTraces() {
        const traces = isChecked("show-traces") ? this.traces : [];
        this.fill({ traces: traceLayer(traces, 1), hiddenTraces: traceLayer(traces, 0.35) });
    }

    /* From within, nothing needs to be cut away, and all that the game hits should show. */
    setFlying(flying) {
        const changes = flying !== this.camera.flying;
        this.camera.flying = flying;
        byId(flying ? "fly" : "orbit").checked = true;
        if (changes) {
            byId("cutaway").checked = byId("cut-overhead").checked = !flying;
            this.updateSolids();
        }
        this.redraw();
    }

    stand(eye, pitch, yaw) {
        Object.assign(this.camera, { eye, pitch, yaw, distance: 256 });
        this.setFlying(true);
    }

    standAtSpawn(entity) {
        this.stand(add(entity.origin, [0, 0, EYE_HEIGHT]), 0, entity.yaw);
    }

    survey(pitch, yaw, points = withWalls(this.level.landmarks), margin = LEVEL_MARGIN) {
        this.setFlying(false);
        Object.assign(this.camera, { pitch, yaw });
        this.camera.frame(points, margin);
    }

    goTo(bounds) {
        this.survey(Math.max(this.camera.pitch, 45), this.camera.yaw, cornersOf(bounds),
            THING_MARGIN);
    }

    select(selection, details) {
        this.fill({ selection: selectionLayer(selection) });
        showDetails(details);
    }

    selectSolid(solid, face = null, point = null) {
        const owner = solid.entity === 0 ? [] : [describeEntity(this.level.entities[solid.entity])];
        this.select({ solids: [solid], face, point },
            [describeSolid(this.level, solid, face, point), ...owner]);
    }

    selectEntity(entity) {
        const solids = this.level.solids.filter((s) => s.entity === entity.index && s.entity !== 0);
        this.select({ solids, bounds: entityBounds(this.level, entity) }, [describeEntity(entity)]);
    }

    visitSolid(solid) {
        this.selectSolid(solid);
        if (solid.faces.length > 0) {
            this.goTo(solidBounds([solid]));
        }
    }

    visitEntity(entity) {
        this.selectEntity(entity);
        const bounds = entityBounds(this.level, entity);
        if (bounds) {
            this.goTo(bounds);
        }
    }

    visitPoint(point) {
        const bounds = { mins: subtract(point, [4, 4, 4]), maxs: add(point, [4, 4, 4]) };
        this.select({ bounds }, [{ title: "Point", rows: [["At", formatVector(point)]] }]);
        this.goTo(bounds);
    }

    visitTrace(trace) {
        this.fill({ selection: traceLayer([trace], 1) });
        showDetails([describeTrace(trace)]);
        this.goTo(boundsOf([trace.answer.start, trace.answer.end]));
    }

    /* What shows at a screen position: { face, point }, { entity, point } or {}. */
    pick(position) {
        const { face, entity } = findPicked(this.level, this.renderer.pick(this.camera, position));
        if (!face) {
            return entity ? { entity, point: entity.origin } : {};
        }
        const [eye, ray] = [this.camera.eye, this.camera.rayThrough(position)];
        const reach = dot(subtract(face.points[0], eye), face.normal) / dot(ray, face.normal);
        return { face, point: along(eye, ray, reach) };
    }

    clicked(position) {
        const { face, entity, point } = this.pick(position);
        if (face) {
            this.selectSolid(face.solid, face, point);
        } else if (entity) {
            this.selectEntity(entity);
        } else {
            this.cancelled();
        }
    }

    doubleClicked(position) {
        const { point } = this.pick(position);
        if (point && !this.camera.flying) {
            this.camera.lookAt(point, this.camera.distance / 2);
            this.redraw();
        }
    }

    cancelled() {
        this.fill({ selection: new Batch() });
        showDetails([]);
    }

    moved() {
        this.redraw();
    }
}
