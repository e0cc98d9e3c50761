/* The lists and the details box. Text from a map only ever goes through textContent. */
/* exported byId, inputById, capitalised, addElement, addToggle, showChoices, showDetails,
   coveredShare */

/* A long list grows by this many at a time. */
const CHOICES_AT_ONCE = 200;

/**
 * @typedef {{ title: string, choose: () => void, colour?: Vector }} Choice
 *
 * @typedef {object} Part Of the details box.
 * @property {string} title
 * @property {string} [text]
 * @property {string[][]} rows Each is a name and a value. Empty values are left out.
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {Vector} colour */
const cssColour = (colour) => `rgb(${colour.join(",")})`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 */
function addElement(parent, tag, text = "", className = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    element.className = className;
    return element;
}

/** @type {(parent: HTMLElement, colour?: Vector) => void} */
function addSwatch(parent, colour) {
    if (colour) {
        addElement(parent, "span", "", "swatch").style.background = cssColour(colour);
    }
}

/**
 * Returns the checkbox.
 * @param {HTMLElement} parent
 * @param {string} name
 * @param {number} count
 * @param {Vector} [colour]
 */
function addToggle(parent, name, count, colour) {
    const label = addElement(parent, "label");
    const box = Object.assign(addElement(label, "input"),
        { type: "checkbox", checked: true, name: `${parent.id} ${name}` });
    addSwatch(label, colour);
    addElement(label, "span", name, "name").title = name;
    addElement(label, "span", String(count), "count");
    return box;
}

/** @type {(list: HTMLElement, choices: Choice[]) => void} */
function appendChoices(list, choices) {
    for (const { title, choose, colour } of choices.slice(0, CHOICES_AT_ONCE)) {
        const button = addElement(addElement(list, "li"), "button");
        addSwatch(button, colour);
        button.append(title);
        button.title = title;
        button.addEventListener("click", choose);
    }
    const rest = choices.slice(CHOICES_AT_ONCE);
    if (rest.length > 0) {
        const item = addElement(list, "li");
        addElement(item, "button", `Show more (${rest.length} left)`, "quiet")
            .addEventListener("click", () => {
                appendChoices(list, rest);
                item.remove();
            });
    }
}

/** @type {(list: HTMLElement, choices: Choice[]) => void} */
function showChoices(list, choices) {
    list.textContent = "";
    list.scrollTop = 0;
    appendChoices(list, choices);
}

/** @type {(parts: Part[]) => void} */
function showDetails(parts) {
    const box = byId("details");
    box.textContent = "";
    byId("panel").hidden = parts.length === 0;
    byId("panel").scrollTop = 0;
    for (const { title, text, rows } of parts) {
        addElement(box, "h2", title);
        if (text) {
            addElement(box, "p", text);
        }
        const list = addElement(box, "dl");
        for (const [name, value] of rows.filter((row) => row[1] !== "")) {
            addElement(list, "dt", name);
            addElement(list, "dd", value);
        }
    }
}

/** The share of the picture's width, at its right, that the details box covers. */
function coveredShare() {
    const panel = byId("panel");
    return panel.hidden ? 0 : 1 - panel.offsetLeft / byId("view").clientWidth;
}
