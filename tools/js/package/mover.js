/* The character mover. Its state lives in JavaScript and is lent to C for each call, so a mover
 * needs no freeing. */
import { asFlag, asNumber, checkOptions, wrongType } from "./checks.js";
import { Ground, readGround } from "./ground.js";
import {
    HULL_MOVER_MAX_CONTACTS, hull_hit, hull_mover, hull_mover_def, hull_mover_member,
    hull_mover_report, hull_water,
} from "./layout.js";
import { Hit, readHit, writeChannel, writeHandle } from "./query.js";
import { ScratchList, bytes, c, readInteger, scratch, view, writeInteger } from "./runtime.js";
import { writeShape } from "./shapes.js";
import { newQuat, newVec3, readQuat, readVec3, writeVec3 } from "./vectors.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * @typedef {object} MoverSettings
 * @property {import("./shapes.js").Shape} shape
 * @property {number} [mask] The Contents that block it: Mask.PLAYER.
 * @property {import("./object.js").SceneObject} [self] Its own body in the scene, which it ignores.
 * @property {number} [stepHeight] The highest step that it walks up: 18.
 * @property {number} [snapDistance] The deepest drop that it walks down: stepHeight.
 * @property {number} [maxUnstick] How far it may be moved to get it out of a solid: 32.
 * @property {number} [minGroundZ] The least normal.z of ground: 0.7.
 * @property {number} [launchSpeed] With keepsSlopeVelocity, how fast it must be rising to fly off a
 *     crest: 180.
 * @property {boolean} [flying] It only slides: for swimming, ladders and flight.
 * @property {boolean} [stepsInAir] It climbs steps while it jumps, falls or flies, too.
 * @property {boolean} [landsWhileRising] It lands on a slope that it meets on its way up.
 * @property {boolean} [keepsSlopeVelocity] Its velocity follows the ground, so ramps launch it.
 * @property {boolean} [steepIsWall] In the air, too steep a slope gives it no lift.
 */

/* C takes zero for the default. Here that is a setting left out, and a zero is passed as `zero`:
 * for most a negative number, which means none. */
const NUMBERS = /** @type {const} */ ([
    { name: "stepHeight", offset: hull_mover_def.step_height, zero: -1 },
    { name: "snapDistance", offset: hull_mover_def.snap_distance, zero: -1 },
    { name: "maxUnstick", offset: hull_mover_def.max_unstick, zero: -1 },
    { name: "launchSpeed", offset: hull_mover_def.launch_speed, zero: -1 },
    { name: "minGroundZ", offset: hull_mover_def.min_ground_z, zero: 0 },
]);
const FLAGS = /** @type {const} */ ([
    { name: "flying", offset: hull_mover_def.flying },
    { name: "stepsInAir", offset: hull_mover_def.steps_in_air },
    { name: "landsWhileRising", offset: hull_mover_def.lands_while_rising },
    { name: "keepsSlopeVelocity", offset: hull_mover_def.keeps_slope_velocity },
    { name: "steepIsWall", offset: hull_mover_def.steep_is_wall },
]);
const SETTINGS = ["shape", "mask", "self", ...[...NUMBERS, ...FLAGS].map(({ name }) => name)];

/* What C is lent: for each mover, these three structs in a row. */
const DEF = 0;
const STATE = DEF + hull_mover_def.SIZE;
const REPORT = STATE + hull_mover.SIZE;
const loans = new ScratchList(REPORT + hull_mover_report.SIZE);
const members = new ScratchList(hull_mover_member.SIZE);
const BLANK_DEF = new Uint8Array(hull_mover_def.SIZE);

/** @type {(at: number, settings: MoverSettings, scene: Scene) => void} */
function writeSettings(at, settings, scene) {
    bytes.set(BLANK_DEF, at);
    writeShape(at + hull_mover_def.shape, settings.shape);
    writeChannel(at + hull_mover_def.channel, settings.mask);
    if (settings.self !== undefined) {
        writeHandle(at + hull_mover_def.self, settings.self, scene, "self");
    }
    /* Indexed loops, as an iterator may be garbage. */
    for (let i = 0; i < NUMBERS.length; i++) {
        const { name, offset, zero } = NUMBERS[i];
        const value = settings[name];
        if (value !== undefined) {
            view.setFloat32(at + offset, value === 0 ? zero : asNumber(value, name), true);
        }
    }
    for (let i = 0; i < FLAGS.length; i++) {
        const { name, offset } = FLAGS[i];
        bytes[at + offset] = asFlag(settings[name], name);
    }
}

/** @type {(at: number, mover: Mover) => void} */
function readReport(at, mover) {
    mover.refused = bytes[at + hull_mover_report.refused] !== 0;
    mover.crushed = bytes[at + hull_mover_report.crushed] !== 0;
    mover.crusher = mover.crushed ? mover._scene._objectAt(at + hull_mover_report.crusher) : null;
    mover.landed = bytes[at + hull_mover_report.landed] !== 0;
    mover.landingSpeed = view.getFloat32(at + hull_mover_report.landing_speed, true);
    mover.stepped = view.getFloat32(at + hull_mover_report.stepped, true);
    mover.steppedDown = view.getFloat32(at + hull_mover_report.stepped_down, true);
    readVec3(at + hull_mover_report.carried, mover.carried);
    readQuat(at + hull_mover_report.turned, mover.turned);
    mover.contactCount = readInteger(at + hull_mover_report.contact_count);
    for (let i = 0; i < mover.contactCount; i++) {
        readHit(at + hull_mover_report.contacts + i * hull_hit.SIZE, mover.contacts[i],
            mover._scene);
    }
}

/**
 * Takes a shape through a scene as a player goes: it slides, climbs stairs and rides platforms.
 * Gravity and friction are the game's. From `refused` on, its fields tell of the last call.
 */
export class Mover {
    /**
     * @param {Scene} scene
     * @param {MoverSettings} settings
     */
    constructor(scene, settings) {
        if (!scene?._objectAt) {
            throw wrongType("scene", "a Scene", scene);
        }
        checkOptions(settings, SETTINGS, "mover's settings");
        this._scene = scene;
        this._state = new Uint8Array(hull_mover.SIZE);
        /**
         * A copy, which may be changed between calls.
         * @readonly @type {MoverSettings}
         */
        this.settings = Object.seal(
            Object.assign(Object.fromEntries(SETTINGS.map((name) => [name, undefined])), settings));
        /**
         * Use `place` to teleport.
         * @readonly
         */
        this.position = newVec3();
        /**
         * In units a second. Set its parts before a move; they come back clipped.
         * @readonly
         */
        this.velocity = newVec3();
        this.grounded = false;
        /** @readonly */
        this.ground = new Ground();
        /** A number or the shape was not valid. */
        this.refused = false;
        this.crushed = false;
        /** @type {import("./object.js").SceneObject | null} What it could not get out of. */
        this.crusher = null;
        this.landed = false;
        this.landingSpeed = 0;
        /** The height of the steps climbed, for smoothing the view. */
        this.stepped = 0;
        this.steppedDown = 0;
        /**
         * How far other things moved it.
         * @readonly
         */
        this.carried = newVec3();
        /**
         * How its ground turned.
         * @readonly
         */
        this.turned = newQuat();
        /**
         * What blocked it: the first `contactCount`.
         * @readonly @type {readonly Hit[]}
         */
        this.contacts = Array.from({ length: HULL_MOVER_MAX_CONTACTS }, () => new Hit());
        this.contactCount = 0;
        this._lend(loans.reserve(1));
    }

    _lend(/** @type {number} */ at) {
        this._scene._live();
        writeSettings(at + DEF, this.settings, this._scene);
        bytes.set(this._state, at + STATE);
        writeVec3(at + STATE + hull_mover.position, this.position, "position");
        writeVec3(at + STATE + hull_mover.velocity, this.velocity, "velocity");
        return at;
    }

    _readState(/** @type {number} */ at) {
        const state = this._state;
        for (let i = 0; i < state.length; i++) {
            state[i] = bytes[at + i];
        }
        readVec3(at + hull_mover.position, this.position);
        readVec3(at + hull_mover.velocity, this.velocity);
        this.grounded = bytes[at + hull_mover.grounded] !== 0;
        readGround(at + hull_mover.ground, this.ground, this._scene);
    }

    _takeBack(/** @type {number} */ at, /** @type {boolean} */ succeeded) {
        if (succeeded) {
            this._readState(at + STATE);
        }
        readReport(at + REPORT, this);
        return succeeded;
    }

    /**
     * Spawns or teleports it, to the nearest free place. Returns false, and leaves it as it was, if
     * it is crushed or refused.
     * @param {import("./vectors.js").Vec3} position
     */
    place(position) {
        const at = this._lend(loans.address);
        writeVec3(scratch.a, position, "position");
        return this._takeBack(at, c.hull_mover_place(this._scene._live(), at + DEF, at + STATE,
            scratch.a, at + REPORT) !== 0);
    }

    /**
     * One tick: it goes where its ground has gone, and follows its velocity. Returns as `place`.
     * @param {number} seconds
     */
    move(seconds) {
        if (typeof seconds !== "number") {
            throw wrongType("seconds", "a number", seconds);
        }
        const at = this._lend(loans.address);
        return this._takeBack(at, c.hull_mover_move(this._scene._live(), at + DEF, at + STATE,
            seconds, at + REPORT) !== 0);
    }

    /**
     * Changes its shape if there is room, as in standing up, and returns whether there was. Its
     * feet stay put, or in the air its head may instead.
     * @param {import("./shapes.js").Shape} shape
     */
    setShape(shape) {
        const at = this._lend(loans.address);
        writeShape(scratch.def, shape);
        if (!c.hull_mover_fits(this._scene._live(), at + DEF, at + STATE, scratch.def, scratch.a)) {
            return false;
        }
        readVec3(scratch.a, this.position);
        this.settings.shape = shape;
        return true;
    }

    /** How deep it is in a liquid, as a WaterLevel. */
    waterLevel() {
        const at = this._lend(loans.address);
        c.hull_mover_water(scratch.a, this._scene._live(), at + DEF, at + STATE);
        return readInteger(scratch.a + hull_water.level);
    }

    /**
     * Takes the state of another mover of the scene, but not its settings: for rollback.
     * @param {Mover} other
     */
    copy(other) {
        checkMover(other, this._scene, "other");
        this._readState(other._lend(loans.address) + STATE);
    }
}

/** @type {(mover: unknown, scene: Scene, name: string) => void} */
function checkMover(mover, scene, name) {
    if (!(mover instanceof Mover) || mover._scene !== scene) {
        throw wrongType(name, "a Mover of the same scene", mover);
    }
}

/**
 * Lends C several movers, and returns the address of their hull_mover_members.
 * @type {(movers: readonly Mover[], scene: Scene) => number}
 */
export function writeMembers(movers, scene) {
    if (!Array.isArray(movers)) {
        throw wrongType("movers", "an array", movers);
    }
    const count = movers.length;
    loans.reserve(count);
    members.reserve(count);
    for (let i = 0; i < count; i++) {
        checkMover(movers[i], scene, "each item of movers");
        if (movers.indexOf(movers[i]) !== i) {
            throw new TypeError("a mover is listed twice");
        }
        const at = movers[i]._lend(loans.address + i * loans.stride);
        const member = members.address + i * members.stride;
        writeInteger(member + hull_mover_member.def, at + DEF);
        writeInteger(member + hull_mover_member.mover, at + STATE);
        writeInteger(member + hull_mover_member.report, at + REPORT);
    }
    return members.address;
}

/** @type {(movers: readonly Mover[], pushed: boolean) => void} */
export function readMembers(movers, pushed) {
    for (let i = 0; i < movers.length; i++) {
        movers[i]._takeBack(loans.address + i * loans.stride, pushed);
        movers[i].settings.self?._readPose();
    }
}
