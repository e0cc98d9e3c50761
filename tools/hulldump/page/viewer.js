/* The picture and its state: the camera, what is shown, and what is selected. */
/* global Camera, LAYER_STYLES, NO_SUBJECT, Renderer, Switches, add, along, byId, cellLayer,
   coveredShare, entityLayer, entitySubject, findPicked, findingMarkers, formatVector, frameSubject,
   inputById, leakMarkers, magnitude, makeLabels, markerLayers, markerSubject, placeLabels,
   reachToPlane, selectionLayers, showDetails, solidLayers, solidSubject, traceLayer, treeLayer,
   voxelLayers */
/* exported Viewer */

const ORBIT_HINT = "Drag: orbit · Right-drag: pan · Wheel: zoom · Click: inspect · " +
    "Double-click: centre";
const FLY_HINT = "Drag: look · W A S D Q E: move · Shift: faster · Click: inspect";
const EYE_HEIGHT = 22;
/* The room left around the whole level. */
const LEVEL_MARGIN = 128;
const WALL_HEIGHT = 256;
const NO_FLOATS = new Float32Array();

/** @type {(floors: Vector[]) => Vector[]} */
const withWalls = (floors) => [...floors, ...floors.map((at) => add(at, [0, 0, WALL_HEIGHT]))];

/**
 * One deep pit must not make all other floors the same colour.
 * @type {(landmarks: Vector[]) => number[]}
 */
function usualHeights(landmarks) {
    const heights = landmarks.map((point) => point[2]).sort((a, b) => a - b);
    const [low, high] = [0.03, 0.97].map((share) => heights[Math.floor(share * heights.length)]);
    return [low - 32, high + 32];
}

class Viewer {
    /** @param {Level} level */
    constructor(level) {
        this.level = level;
        this.markers = [...leakMarkers(level), ...findingMarkers(level)];
        this.switches = new Switches(level);
        this.canvas = /** @type {HTMLCanvasElement} */ (byId("view"));
        this.camera = new Camera(magnitude(level.bounds.mins) + magnitude(level.bounds.maxs));
        this.renderer = this.makeRenderer();
        /** @type {Map<string, unknown[]>} What each group of layers was last built from. */
        this.builtFrom = new Map();
        /** @type {Trace[]} */
        this.traces = [];
        this.subject = NO_SUBJECT;
        /** @type {{ made: number, before: number } | null} A cut made to show the subject. */
        this.passingCut = null;
        /** @type {Label[]} */
        this.labels = [];
        this.drawIsDue = false;
        this.onDrawn = () => {};
        this.watchContext();
        this.fitCanvas();
    }

    makeRenderer() {
        return new Renderer(this.canvas, LAYER_STYLES, usualHeights(this.level.landmarks));
    }

    /* A browser may take the WebGL context away, as when the GPU is reset or memory is short. */
    watchContext() {
        this.canvas.addEventListener("webglcontextlost", (event) => {
            event.preventDefault(); /* Asks to have it back. */
            byId("lost").hidden = false;
        });
        this.canvas.addEventListener("webglcontextrestored", () => {
            byId("lost").hidden = true;
            this.renderer = this.makeRenderer();
            this.builtFrom.clear();
            this.redraw();
        });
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
        const cut = this.switches.cut;
        this.drawIsDue = false;
        this.followSwitches();
        this.renderer.draw(this.camera);
        byId("cut-height").textContent = cut === Infinity ? "off" : String(cut);
        byId("hint").textContent = flying ? FLY_HINT : ORBIT_HINT;
        byId("position").textContent =
            `Eye ${formatVector(eye, 0)} · Pitch ${Math.round(pitch)} · Yaw ${Math.round(yaw)}`;
        placeLabels(this.labels, this.camera, this.canvas);
        this.onDrawn();
    }

    /**
     * Builds a group of layers again if any of its inputs has changed.
     * @type {(group: string, inputs: unknown[], build: () => Record<string, Batch>) => void}
     */
    update(group, inputs, build) {
        const before = this.builtFrom.get(group);
        if (!before || inputs.some((input, i) => input !== before[i])) {
            Object.entries(build()).forEach(([name, batch]) => this.renderer.fill(name, batch));
            this.builtFrom.set(group, inputs);
        }
    }

    followSwitches() {
        const { level, markers, subject } = this;
        const shown = this.switches.read();
        const { solids, treeLevel, entities, lights, leak, findings } = shown;
        /* A floor at just the height of the cut stays, and does not flicker. */
        this.renderer.cut = this.switches.cut + 0.25;
        this.update("solids", Object.values(solids).flat(), () => solidLayers(level, solids));
        this.update("tree", [treeLevel, ...solids.models],
            () => ({ tree: treeLayer(level, treeLevel, solids.models) }));
        this.update("cells", [shown.cells],
            () => ({ cells: cellLayer(shown.cells ? level.cellEdges : NO_FLOATS) }));
        this.update("voxels", [shown.voxels],
            () => voxelLayers(shown.voxels ? level.voxelFaces : NO_FLOATS, level.voxelSize));
        this.update("entities", [lights, entities],
            () => ({ entities: entityLayer(level, lights, entities) }));
        this.update("markers", [leak, findings, entities, subject.marker], () => {
            this.labels = makeLabels(level, markers, shown, subject.marker);
            return markerLayers(level, markers, shown);
        });
        this.update("traces", [shown.traces, this.traces], () => {
            const traces = shown.traces ? this.traces : [];
            return { traces: traceLayer(traces, 1), hiddenTraces: traceLayer(traces, 0.35) };
        });
        this.update("selection", [subject], () => selectionLayers(subject));
    }

    /**
     * From within, nothing needs to be cut away, and all that the game hits should show.
     * @param {boolean} flying
     */
    setFlying(flying) {
        if (flying !== this.camera.flying) {
            this.switches.setCutaways(!flying);
            Object.assign(this.camera, { flying, covered: 0 });
        }
        inputById(flying ? "fly" : "orbit").checked = true;
        this.redraw();
    }

    /**
     * Before the camera jumps, undoes what was done to show the last subject. A cut that the user
     * has moved since is theirs, and stays.
     * @param {boolean} flying
     */
    leave(flying) {
        if (this.passingCut && this.passingCut.made === this.switches.cut) {
            this.switches.cut = this.passingCut.before;
        }
        this.passingCut = null;
        this.camera.covered = 0;
        this.setFlying(flying);
    }

    /** @param {Pose} pose */
    stand({ point, pitch, yaw }) {
        this.leave(true);
        Object.assign(this.camera, { eye: [...point], pitch, yaw, distance: 256 });
    }

    /** @param {Entity} entity */
    standAtSpawn({ origin = [0, 0, 0], yaw = 0 }) {
        this.stand({ point: add(origin, [0, 0, EYE_HEIGHT]), pitch: 0, yaw });
    }

    /** @param {number[]} angles */
    survey([pitch, yaw]) {
        this.leave(false);
        Object.assign(this.camera, { pitch, yaw });
        this.camera.frame(withWalls(this.level.landmarks), LEVEL_MARGIN);
    }

    /** @param {Subject} subject */
    select(subject) {
        this.subject = subject;
        showDetails(subject.details);
        this.redraw();
    }

    /**
     * Selects a thing and brings it into view, beside the details box.
     * @param {Subject} subject
     */
    visit(subject) {
        const { camera, level, switches } = this;
        this.select(subject);
        if (subject.extent.length > 0) {
            this.leave(false);
            camera.covered = coveredShare();
            const before = switches.cut;
            switches.cut = frameSubject(camera, level, switches.read().solids, before, subject);
            this.passingCut = { made: switches.cut, before };
        }
    }

    /**
     * What shows at a screen position, and where that is in the level.
     * @type {(position: number[]) => { subject: Subject, point?: Vector }}
     */
    pick(position) {
        const { camera, level } = this;
        this.followSwitches();
        const { face, entity, marker } =
            findPicked(level, this.markers, this.renderer.pick(camera, position));
        if (face) {
            const ray = camera.rayThrough(position);
            const point = along(camera.eye, ray, reachToPlane(face, camera.eye, ray));
            return { subject: solidSubject(level, face.solid, { face, point }), point };
        }
        if (entity) {
            return { subject: entitySubject(level, entity), point: entity.origin };
        }
        return marker
            ? { subject: markerSubject(level, marker), point: marker.position }
            : { subject: NO_SUBJECT };
    }

    /** @param {number[]} position */
    clicked(position) {
        this.select(this.pick(position).subject);
    }

    /** @param {number[]} position */
    doubleClicked(position) {
        const { point } = this.pick(position);
        if (point && !this.camera.flying) {
            this.camera.lookAt(point, this.camera.distance / 2);
            this.redraw();
        }
    }

    cancelled() {
        this.select(NO_SUBJECT);
    }

    moved() {
        this.redraw();
    }
}
