/* The runtime. The compiler is "mapcc/compiler", which this does not import. */
export { Contents, Mask, MeshFlags, SurfaceFlags, WaterLevel, version } from "./layout.js";
export { Mover } from "./mover.js";
export { Hit } from "./query.js";
export { init } from "./runtime.js";
export { Scene } from "./scene.js";
export { box, capsule, quatFromAngles, sphere } from "./shapes.js";
export { load } from "./world.js";

/** @typedef {import("./vectors.js").Vec3} Vec3 */
/** @typedef {import("./vectors.js").Quat} Quat */
/** @typedef {import("./vectors.js").Bounds} Bounds */
/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./query.js").Query} Query */
/** @typedef {import("./query.js").Placement} Placement */
/** @typedef {import("./world.js").World} World */
/** @typedef {import("./tables.js").Entity} Entity */
/** @typedef {import("./tables.js").Model} Model */
/** @typedef {import("./tables.js").Surface} Surface */
/** @typedef {import("./mesh.js").Mesh} Mesh */
/** @typedef {import("./mesh.js").MeshGroup} MeshGroup */
/** @typedef {import("./scene.js").ObjectOptions} ObjectOptions */
/** @typedef {import("./object.js").SceneObject} SceneObject */
/** @typedef {import("./mover.js").MoverSettings} MoverSettings */
/** @typedef {import("./ground.js").Ground} Ground */
