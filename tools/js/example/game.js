/* The rules, in map units with Z up. Nothing here draws, so a server could run it too. */
import { Contents, Hit, Mover, Scene, capsule } from "mapcc";

export const TICK = 1 / 60;
const BODY = capsule(16, 56);
const EYE_HEIGHT = 18; /* Above the middle of the body. */
const [RUN_SPEED, JUMP_SPEED, GRAVITY] = [280, 270, 800];

export class Game {
    /** @param {import("mapcc").World} world */
    constructor(world) {
        this.scene = new Scene();
        this.objects = this.scene.addMap(world);
        this.player = new Mover(this.scene, { shape: BODY });
        this.movers = [this.player];
        this.touch = { start: this.player.position, shape: BODY, mask: Contents.TRIGGER };
        this.gaze = { start: { x: 0, y: 0, z: 0 }, end: { x: 0, y: 0, z: 0 } };
        this.seen = new Hit();

        const start = world.entities.find(({ classname }) => classname === "info_player_start");
        if (!start?.origin || !this.player.place(start.origin)) {
            throw new Error("the level has no place to start");
        }
        this.yaw = Number(start.keys.angle ?? 0) * Math.PI / 180;
        this.pitch = 0;

        this.doors = world.entities.filter(({ classname }) => classname === "func_door")
            .map(({ model, keys }) => {
                const { origin, bounds } = world.models[model];
                const triggers = world.entities
                    .filter((other) => other.model > 0 && other.keys.target !== undefined &&
                        other.keys.target === keys.targetname)
                    .map((other) => this.objects[other.model]);
                const top = origin.z + bounds.maxs.z - bounds.mins.z - Number(keys.lip ?? 8);
                const speed = Number(keys.speed ?? 100);
                return { object: this.objects[model], triggers, bottom: origin.z, top, speed };
            });
    }

    /** @type {(ahead: number, right: number, jump: boolean) => void} */
    tick(ahead, right, jump) {
        /* Things move first. A door rises while the player is in its trigger, and `push` leaves it
         * where it is if it would crush the player. */
        for (const { object, triggers, bottom, top, speed } of this.doors) {
            const way = triggers.some((trigger) => trigger.overlaps(this.touch)) ? 1 : -1;
            const z = Math.min(Math.max(object.position.z + way * speed * TICK, bottom), top);
            object.push(this.movers, { ...object.position, z });
        }

        const { velocity, grounded } = this.player;
        const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
        const speed = RUN_SPEED / (Math.hypot(ahead, right) || 1);
        velocity.x = (ahead * cos + right * sin) * speed;
        velocity.y = (ahead * sin - right * cos) * speed;
        velocity.z = grounded && jump ? JUMP_SPEED : velocity.z - GRAVITY * TICK;
        this.player.move(TICK);
    }

    /** Aims `gaze` from the player's eye, and finds what is `seen` along it. */
    look() {
        const { start, end } = this.gaze;
        const reach = 4096;
        Object.assign(start, this.player.position).z += EYE_HEIGHT;
        end.x = start.x + reach * Math.cos(this.pitch) * Math.cos(this.yaw);
        end.y = start.y + reach * Math.cos(this.pitch) * Math.sin(this.yaw);
        end.z = start.z + reach * Math.sin(this.pitch);
        this.scene.trace(this.gaze, this.seen);
    }
}
