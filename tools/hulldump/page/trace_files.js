/* Reads hulltrace's output, and says what is wrong with anything else. */
/* global solidTitle */
/* exported isNumbers, isVector, isHit, countOf, readTraces, readTraceFiles, isBlocked, blockerOf,
   traceOutcome */

/**
 * A line of the output. Only the vectors that are not `unknown` here have been checked.
 * @typedef {{ end: Vector, normal: Vector } & Record<string, unknown>} Hit
 * @typedef {Record<string, unknown>} TracedShape
 * @typedef {Hit & { start: Vector, shape?: TracedShape }} Answer
 *
 * @typedef {object} Trace
 * @property {Answer} answer
 * @property {number} line
 * @property {string} file Empty if there is only one.
 *
 * @typedef {object} TraceFile
 * @property {Trace[]} traces
 * @property {number} skipped The count of lines.
 * @property {string[]} notes What was read, and why the rest was not.
 */

const MOST_REASONS = 5;
const QUERY_START = /^\s*(line|box|sphere|capsule|oriented-\w+|any|multi|through|pair|set)\s/u;

/**
 * @param {unknown} value
 * @param {number} count
 * @returns {value is number[]}
 */
const isNumbers = (value, count) =>
    Array.isArray(value) && value.length === count && value.every(Number.isFinite);

/**
 * @param {unknown} value
 * @returns {value is Vector}
 */
const isVector = (value) => isNumbers(value, 3);

/**
 * @param {any} value
 * @returns {value is Hit}
 */
const isHit = (value) => Boolean(value) && isVector(value.end) && isVector(value.normal);

/**
 * The answer on a line, or why there is none.
 * @type {(text: string) => Answer | string}
 */
function readAnswer(text) {
    let answer;
    try {
        answer = Object(JSON.parse(text));
    } catch (error) {
        return QUERY_START.test(text) ? "a query, to be put through hulltrace first" : "not JSON";
    }
    if (typeof answer.error === "string") {
        return `hulltrace's error "${answer.error}"`;
    }
    if (answer.refused) {
        return "a query that hulltrace refused";
    }
    return isVector(answer.start) && isHit(answer)
        ? /** @type {Answer} */ (answer) : "not the answer to a trace";
}

/** @type {(count: number, noun: string) => string} */
const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(name: string, reason: string) => TraceFile} */
const skippedFile = (name, reason) =>
    ({ traces: [], skipped: 0, notes: [`${name} was skipped: ${reason}.`] });

/** @type {(name: string, text: string, isOneOfMany: boolean) => TraceFile} */
function readTraces(name, text, isOneOfMany) {
    if (text.includes("\0")) {
        return skippedFile(name, "it is not UTF-8 text, as hulltrace's output is");
    }
    if (!text.trim()) {
        return skippedFile(name, "it is empty");
    }
    /** @type {Trace[]} */
    const traces = [];
    /** @type {Map<string, { first: number, count: number }>} */
    const reasons = new Map();
    let skipped = 0;
    text.split("\n").forEach((line, index) => {
        const answer = line.trim() ? readAnswer(line) : null;
        if (typeof answer === "string") {
            const { first, count } = reasons.get(answer) || { first: index + 1, count: 0 };
            reasons.set(answer, { first, count: count + 1 });
            skipped++;
        } else if (answer) {
            traces.push({ answer, line: index + 1, file: isOneOfMany ? name : "" });
        }
    });
    const notes = [...reasons].slice(0, MOST_REASONS).map(([reason, { first, count }]) =>
        `Skipped line ${first}${count > 1 ? ` and ${count - 1} more` : ""}: ${reason}.`);
    if (reasons.size > MOST_REASONS) {
        notes.push(`And ${countOf(reasons.size - MOST_REASONS, "other reason")}.`);
    }
    const heading = traces.length > 0 ? [`${name}: ${countOf(traces.length, "trace")}.`]
        : skippedFile(name, "it holds no traces").notes;
    return { traces, skipped, notes: [...heading, ...notes] };
}

/** @type {(files: File[]) => Promise<TraceFile[]>} */
function readTraceFiles(files) {
    return Promise.all(files.map((file) => file.text().then(
        (text) => readTraces(file.name, text, files.length > 1),
        (error) => skippedFile(file.name, `it cannot be read (${error.name})`))));
}

/** @type {(trace: Trace) => boolean} */
const isBlocked = ({ answer }) => Boolean(answer.hit || answer.start_solid);

/**
 * The solid of this level that blocked a trace. Solids are renumbered by every edit, so the source
 * line must agree too, or a trace through an older hull would outline the wrong one.
 * @type {(level: Level, trace: Trace) => Solid | null}
 */
function blockerOf(level, { answer }) {
    const solid = typeof answer.solid === "number" && level.solids[answer.solid];
    return solid && solid.line === answer.source_line ? solid : null;
}

/** @type {(level: Level, trace: Trace) => string} */
function traceOutcome(level, trace) {
    const { start_solid: startsInside, solid, object } = trace.answer;
    if (!isBlocked(trace)) {
        return "clear";
    }
    const blocker = blockerOf(level, trace);
    let name = typeof object === "string" ? object : "another shape";
    if (typeof solid === "number") {
        name = blocker ? solidTitle(blocker) : `solid ${solid} of another hull`;
    }
    return `${startsInside ? "starts in" : "blocked by"} ${name}`;
}
