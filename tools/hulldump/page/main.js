/* Joins the side panel to the viewer. */
/* global NO_SUBJECT, OVERVIEW_ANGLES, Viewer, addElement, attachControls, byId, capitalised,
   countOf, inputById, isBlocked, markerSubject, readLevel, readTraceFiles, readTraces, search,
   setUpAddress, showChoices, showDetails, traceChoice */

const TOP_ANGLES = [90, 90];

/** @type {(id: string, action: () => void) => void} */
const onClick = (id, action) => byId(id).addEventListener("click", action);

/** @param {Level} level */
function showSummary(level) {
    const seal = level.sealed ? "sealed" : "leaks";
    document.title = level.name;
    byId("name").textContent = level.name;
    byId("summary").textContent = [level.game, `${level.solids.length} solids`,
        `${level.entities.length} entities`, level.sealed === null ? "" : seal]
        .filter(Boolean).join(" · ");
}

/** @param {Viewer} viewer */
function setUpViews(viewer) {
    const spawns = viewer.level.spawns;
    let visits = 0;
    byId("go-spawn").toggleAttribute("disabled", spawns.length === 0);
    onClick("go-spawn", () => viewer.standAtSpawn(spawns[visits++ % spawns.length]));
    onClick("go-overview", () => viewer.survey(OVERVIEW_ANGLES));
    onClick("go-top", () => viewer.survey(TOP_ANGLES));
    onClick("orbit", () => viewer.setFlying(false));
    onClick("fly", () => viewer.setFlying(true));
    onClick("close", () => viewer.cancelled());
    onClick("reload", () => location.reload());
    window.addEventListener("input", () => viewer.redraw());
    window.addEventListener("resize", () => viewer.fitCanvas());
}

/** @param {Viewer} viewer */
function setUpMarkers(viewer) {
    /** @param {Marker} marker */
    const visit = (marker) => {
        inputById(`show-${marker.shownBy}`).checked = true;
        viewer.visit(markerSubject(viewer.level, marker));
    };
    const leak = viewer.markers.find((marker) => marker.shownBy === "leak");
    byId("go-leak").hidden = !leak;
    onClick("go-leak", () => leak && visit(leak));

    const findings = viewer.markers.filter((marker) => marker.shownBy === "findings");
    byId("findings-section").hidden = findings.length === 0;
    byId("finding-count").textContent = countOf(findings.length, "marker");
    showChoices(byId("findings"), findings.map((marker) => ({
        title: `${capitalised(marker.label)}: ${marker.text}`,
        colour: marker.colour,
        choose: () => visit(marker),
    })));
}

/**
 * Lists what Find's text matches, and returns the list.
 * @param {Viewer} viewer
 */
function showResults(viewer) {
    const text = inputById("search").value;
    const choices = search(viewer, text);
    showChoices(byId("results"), choices);
    if (text.trim() && choices.length === 0) {
        addElement(byId("results"), "li", "Nothing found");
    }
    return choices;
}

/** @param {Viewer} viewer */
function setUpSearch(viewer) {
    byId("search").addEventListener("input", () => showResults(viewer));
    byId("search").addEventListener("keydown", (event) => {
        const [first] = event.key === "Enter" ? showResults(viewer) : [];
        if (first) {
            first.choose();
            viewer.canvas.focus(); /* So that the keys fly, and do not type. */
        }
    });
}

/** @type {(viewer: Viewer, files: TraceFile[]) => void} */
function showTraces(viewer, files) {
    const traces = files.flatMap((file) => file.traces);
    const blocked = traces.filter(isBlocked);
    const skipped = files.reduce((sum, file) => sum + file.skipped, 0);
    viewer.traces = traces;
    viewer.select(viewer.subject.trace ? NO_SUBJECT : viewer.subject);
    inputById("show-traces").checked = true;
    const counts = `${traces.length} shown, ${blocked.length} blocked`;
    byId("trace-count").textContent = files.length === 0 ? "Open or drop hulltrace's output"
        : `${counts}${skipped > 0 ? `, ${skipped} skipped` : ""}`;
    byId("trace-notes").textContent = "";
    files.flatMap((file) => file.notes)
        .forEach((note) => addElement(byId("trace-notes"), "li", note));
    showChoices(byId("traces"), [...blocked, ...traces.filter((trace) => !isBlocked(trace))]
        .map((trace) => traceChoice(viewer, trace)));
    showResults(viewer);
}

/** @param {Viewer} viewer */
function setUpTraces(viewer) {
    const chooser = inputById("trace-file");
    let requests = 0;
    /** @param {FileList | null} list */
    const load = async (list) => {
        if (list && list.length > 0) {
            const request = ++requests;
            const files = await readTraceFiles([...list]);
            /* A large file must not replace a small one that was chosen after it. */
            if (request === requests) {
                showTraces(viewer, files);
                byId("trace-notes").scrollIntoView({ block: "nearest" });
            }
        }
    };
    onClick("open-traces", () => chooser.click());
    chooser.addEventListener("change", () => {
        load(chooser.files);
        chooser.value = ""; /* Or choosing the same file again would not be a change. */
    });
    window.addEventListener("dragover", (event) => event.preventDefault());
    window.addEventListener("drop", (event) => {
        event.preventDefault();
        load(event.dataTransfer && event.dataTransfer.files);
    });
    const builtIn = viewer.level.traces;
    showTraces(viewer, builtIn ? [readTraces("--traces", builtIn, false)] : []);
}

function start() {
    const level = readLevel(byId("level").textContent || "");
    showSummary(level);
    const viewer = new Viewer(level);
    attachControls(viewer.canvas, viewer.camera, viewer);
    [setUpViews, setUpMarkers, setUpSearch, setUpTraces, setUpAddress]
        .forEach((setUp) => setUp(viewer));
}

try {
    start();
} catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    showDetails([{ title: "The level cannot be shown", rows: [["Cause", cause]] }]);
    throw error;
}
