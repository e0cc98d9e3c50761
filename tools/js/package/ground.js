/* What a mover stands on. */
import { HULL_NONE, hull_ground } from "./layout.js";
import { readInteger, readTexture, view } from "./runtime.js";
import { newVec3, readVec3 } from "./vectors.js";

/** Its fields are like a Hit's. In the air, `object` is null. */
export class Ground {
    constructor() {
        /** @type {import("./object.js").SceneObject | null} */
        this.object = null;
        /** @readonly */
        this.normal = newVec3();
        /** @readonly */
        this.point = newVec3();
        /**
         * At which it last carried the mover. Add it to a jump if you wish.
         * @readonly
         */
        this.velocity = newVec3();
        /** The velocity.z that it gave the mover. Zero without keepsSlopeVelocity. */
        this.climb = 0;
        this.texture = "";
        this.contents = 0;
        this.surfaceFlags = 0;
        this.surface = HULL_NONE;
        this.entity = HULL_NONE;
    }
}

/** @type {(at: number, ground: Ground, scene: import("./scene.js").Scene) => void} */
export function readGround(at, ground, scene) {
    const object = scene._objectAt(at + hull_ground.object);
    ground.object = object;
    readVec3(at + hull_ground.normal, ground.normal);
    readVec3(at + hull_ground.point, ground.point);
    readVec3(at + hull_ground.velocity, ground.velocity);
    ground.climb = view.getFloat32(at + hull_ground.climb, true);
    /* Once the object is gone, the hull that the name points into may be too. */
    ground.texture = object ? readTexture(at + hull_ground.texture) : "";
    ground.contents = readInteger(at + hull_ground.contents);
    ground.surfaceFlags = readInteger(at + hull_ground.surface_flags);
    ground.surface = object ? readInteger(at + hull_ground.surface) : HULL_NONE;
    ground.entity = object ? readInteger(at + hull_ground.entity) : HULL_NONE;
}
