/* The side panel's switches. They are the only record of what is shown: the viewer reads them for
 * every frame, so the two cannot disagree. */
/* global addToggle, byId, entityTitle, inputById, kindName */
/* exported Switches */

/**
 * @typedef {object} ShownSolids
 * @property {boolean[]} kinds
 * @property {boolean[]} models
 * @property {boolean} cutaway
 * @property {boolean} cutOverhead
 * @property {boolean} edges
 *
 * @typedef {ReturnType<Switches["read"]>} Shown
 * @typedef {Record<string, boolean | string>} Settings
 */

/** @param {string} id */
const isChecked = (id) => inputById(id).checked;

class Switches {
    /** @param {Level} level */
    constructor(level) {
        this.kindBoxes = level.kinds.map(
            (kind) => addToggle(byId("kinds"), kindName(kind), kind.count, kind.colour));
        const modelBoxes = level.models.slice(1).map(({ entity, solids }) =>
            addToggle(byId("models"), entityTitle(level.entities[entity]), solids));
        this.modelBoxes = [inputById("show-world"), ...modelBoxes];
        byId("show-models").addEventListener("input", () => {
            modelBoxes.forEach((box) => { box.checked = isChecked("show-models"); });
        });

        const { mins, maxs } = level.bounds;
        this.slider = Object.assign(inputById("cut"),
            { min: String(Math.floor(mins[2])), max: String(Math.ceil(maxs[2]) + 1) });
        this.cut = Infinity;
        const deepest = level.treeBoxes.reduce((most, box) => Math.max(most, box.depth), 1);
        Object.assign(byId("tree-level"), { max: deepest, value: Math.min(2, deepest) });

        for (const { id, isOfUse, reason } of [
            { id: "show-cells", isOfUse: level.cellEdges.length, reason: "This hull has no BSP" },
            { id: "show-voxels", isOfUse: level.voxelFaces.length,
                reason: "Bake with mapcc --voxels SIZE" },
            { id: "show-leak", isOfUse: level.leak, reason: "There is no leak" }]) {
            if (!isOfUse) {
                Object.assign(byId(id), { disabled: true, checked: false });
                Object.assign(byId(id).parentElement || {}, { title: reason });
            }
        }
        /* On Back a browser would fill these in again, by position and behind the page's back.
         * address.js does it instead, together with the camera. */
        const inputs = [...document.querySelectorAll("input")];
        inputs.forEach((input) => { input.autocomplete = "off"; });
        this.inputs = inputs.filter(
            ({ type, disabled }) => !disabled && (type === "checkbox" || type === "number"));
    }

    /** The height above which nothing is drawn, or Infinity. */
    get cut() {
        return this.slider.value === this.slider.max ? Infinity : Number(this.slider.value);
    }

    set cut(height) {
        this.slider.value = String(Math.min(Math.ceil(height), Number(this.slider.max)));
    }

    /** @param {boolean} isOn */
    setCutaways(isOn) {
        inputById("cutaway").checked = inputById("cut-overhead").checked = isOn;
    }

    read() {
        return {
            /** @type {ShownSolids} */
            solids: {
                kinds: this.kindBoxes.map((box) => box.checked),
                models: this.modelBoxes.map((box) => box.checked),
                cutaway: isChecked("cutaway"),
                cutOverhead: isChecked("cut-overhead"),
                edges: isChecked("show-edges"),
            },
            treeLevel: isChecked("show-tree") ? Number(inputById("tree-level").value) : 0,
            entities: isChecked("show-entities"),
            lights: isChecked("show-lights"),
            cells: isChecked("show-cells"),
            voxels: isChecked("show-voxels"),
            leak: isChecked("show-leak"),
            findings: isChecked("show-findings"),
            traces: isChecked("show-traces"),
        };
    }

    /**
     * All but the cut. They go by name, and so still apply after the map has been edited.
     * @returns {Settings}
     */
    save() {
        return Object.fromEntries(this.inputs.map((input) =>
            [input.id || input.name, input.type === "checkbox" ? input.checked : input.value]));
    }

    /** @param {Settings} settings */
    restore(settings) {
        for (const input of this.inputs) {
            const value = settings[input.id || input.name];
            if (value !== undefined) {
                Object.assign(input, typeof value === "string" ? { value } : { checked: value });
            }
        }
    }
}
