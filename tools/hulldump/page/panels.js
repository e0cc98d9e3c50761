/* The lists and the details box. Text from a map only ever goes through textContent. */
/* global formatVector, solidBounds, entityValue */
/* exported byId, addToggle, showChoices, showDetails, entityTitle, describeEntity, describeSolid,
   describeTrace */

const MOST_CHOICES = 200;

const byId = (id) => document.getElementById(id);

function addElement(parent, tag, text = "", className = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    element.className = className;
    return element;
}

/* Returns the checkbox. */
function addToggle(parent, { name, count, colour = null }) {
    const label = addElement(parent, "label");
    const box = Object.assign(addElement(label, "input"), { type: "checkbox", checked: true });
    if (colour) {
        addElement(label, "span", "", "swatch").style.background = `rgb(${colour.join(",")})`;
    }
    addElement(label, "span", name, "name").title = name;
    addElement(label, "span", count, "count");
    return box;
}

/* A choice is { title, choose }. */
function showChoices(list, choices) {
    list.textContent = "";
    for (const { title, choose } of choices.slice(0, MOST_CHOICES)) {
        addElement(addElement(list, "li"), "button", title).addEventListener("click", choose);
    }
    if (choices.length > MOST_CHOICES) {
        addElement(list, "li", `and ${choices.length - MOST_CHOICES} more`, "quiet");
    }
}

/* A part is { title, rows }, and a row is [name, value]. Empty values are left out. */
function showDetails(parts) {
    const box = byId("details");
    box.textContent = "";
    box.hidden = parts.length === 0;
    for (const { title, rows } of parts) {
        addElement(box, "h2", title);
        const list = addElement(box, "dl");
        for (const [name, value] of rows.filter((row) => row[1] !== "")) {
            addElement(list, "dt", name);
            addElement(list, "dd", value);
        }
    }
}

function entityTitle(entity) {
    return `${entity.index} ${entity.classname} ${entityValue(entity, "targetname")}`.trim();
}

function describeEntity(entity) {
    return {
        title: `Entity ${entityTitle(entity)}`,
        rows: [["Source", `line ${entity.line}`], ...entity.keys],
    };
}

function describeSolid(level, solid, face = null, point = null) {
    const surfaces = (face ? [face] : solid.faces).map(({ surface }) => level.surfaces[surface]);
    const distinct = (field) => [...new Set(surfaces.map((surface) => surface[field]))].join(" ");
    const { mins, maxs } = solidBounds([solid]);
    return {
        title: `${solid.isTriangle ? "Triangle" : "Brush"}, solid ${solid.index}`,
        rows: [
            ["Source", `${level.files[solid.file]} line ${solid.line}`.trim()],
            ["Texture", distinct("texture")],
            ["Tag", distinct("tag").trim()],
            ["Contents", level.kinds[solid.kind].name],
            ["Entity", entityTitle(level.entities[solid.entity])],
            ["Model", solid.model],
            ["Point", point ? formatVector(point) : ""],
            ["Normal", face ? formatVector(face.normal, 4) : ""],
            ["Mins", formatVector(mins)],
            ["Maxs", formatVector(maxs)],
        ],
    };
}

function describeTrace({ answer, line }) {
    const show = (value) => (typeof value === "string" ? value : JSON.stringify(value));
    return {
        title: `Trace on line ${line}`,
        rows: Object.entries(answer).map(([name, value]) => [name, show(value)]),
    };
}
