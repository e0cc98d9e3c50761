/* Words that follow points in the picture. */
/* global addElement, byId */
/* exported makeLabels, placeLabels */

/* Of each sort: spawn points, and markers. */
const MOST_LABELS = 32;
/* In pixels. A label nearer than this to an earlier one is hidden: it would cover that one, or
 * the dot beneath it. */
const LABEL_SPACING = [60, 36];

/** @typedef {{ element: HTMLElement, point: Vector, showsInFlight: boolean }} Label */

/**
 * Replaces the labels. The selected marker's is first, so that no other hides it.
 * @type {(level: Level, markers: Marker[], shown: Shown, selected?: Marker) => Label[]}
 */
function makeLabels(level, markers, shown, selected) {
    byId("labels").textContent = "";
    /** @type {(text: string, point: Vector, showsInFlight: boolean) => Label} */
    const label = (text, point, showsInFlight) =>
        ({ element: addElement(byId("labels"), "span", text), point, showsInFlight });
    const others = markers.filter((marker) => shown[marker.shownBy] && marker !== selected);
    return [
        ...[...selected ? [selected] : [], ...others].slice(0, MOST_LABELS)
            .map((marker) => label(marker.label, marker.position, true)),
        ...shown.leak && level.leak ? [label("leak starts", level.leak.trail[0], false)] : [],
        ...level.spawns.slice(0, shown.entities ? MOST_LABELS : 0).flatMap(
            ({ origin }, index) => (origin ? [label(`spawn ${index + 1}`, origin, false)] : [])),
    ];
}

/** @type {(labels: Label[], camera: Camera, canvas: HTMLCanvasElement) => void} */
function placeLabels(labels, camera, canvas) {
    const size = [canvas.clientWidth, canvas.clientHeight];
    /** @type {number[][]} */
    const taken = [];
    for (const { element, point, showsInFlight } of labels) {
        const position = camera.flying && !showsInFlight ? null : camera.project(point);
        element.hidden = !position || taken.some((other) => LABEL_SPACING.every(
            (spacing, axis) => Math.abs(other[axis] - position[axis]) * size[axis] < spacing));
        if (position && !element.hidden) {
            taken.push(position);
            [element.style.left, element.style.top] = position.map((part) => `${100 * part}%`);
        }
    }
}
