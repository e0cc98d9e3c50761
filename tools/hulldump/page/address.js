/* The page's address and history. PAGE.html#X,Y,Z,PITCH,YAW opens with the eye there. Each entry of
 * the history keeps its camera and switches, so Back and Reload return to the view as it was. */
/* global readPose */
/* exported OVERVIEW_ANGLES, setUpAddress */

const OVERVIEW_ANGLES = [55, 65];
/* Safari allows a hundred changes to the history in 30 seconds. */
const SAVE_INTERVAL_MS = 400;

/** @param {Viewer} viewer */
function saveView({ camera, switches, passingCut }) {
    const { eye, pitch, yaw, distance, flying, covered } = camera;
    return {
        camera: { eye, pitch, yaw, distance, flying, covered },
        settings: switches.save(),
        cut: switches.cut,
        passingCut,
    };
}

/** @type {(viewer: Viewer, view: ReturnType<typeof saveView>) => void} */
function restoreView(viewer, { camera, settings, cut, passingCut }) {
    viewer.setFlying(camera.flying);
    Object.assign(viewer.camera, camera, { eye: [...camera.eye] });
    viewer.switches.restore(settings);
    viewer.switches.cut = cut;
    viewer.passingCut = passingCut;
}

/** @param {Viewer} viewer */
function followAddress(viewer) {
    /* Blanks and quotes come percent-encoded, and only ever separate numbers. In X,Y,Z,PITCH it is
     * the yaw that is left out, where a console would leave out the pitch. */
    const pose = readPose(location.hash.slice(1).replace(/%[\da-f]{2}/giu, " ")
        .replace(/^([^,\s]+,){3}[^,\s]+$/u, "$&,0"));
    if (history.state) {
        restoreView(viewer, history.state);
    } else if (pose) {
        viewer.stand(pose);
    } else {
        viewer.survey(OVERVIEW_ANGLES);
    }
}

/** @param {Viewer} viewer */
function setUpAddress(viewer) {
    let timer = 0;
    const save = () => {
        timer = 0;
        history.replaceState(saveView(viewer), "");
    };
    viewer.onDrawn = () => { timer = timer || setTimeout(save, SAVE_INTERVAL_MS); };
    window.addEventListener("beforeunload", save);
    window.addEventListener("popstate", () => followAddress(viewer));
    followAddress(viewer);
}
