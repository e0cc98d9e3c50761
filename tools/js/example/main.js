/* Draws the game with three.js, and gives it the keys and the mouse. */
import * as THREE from "three";
import { MeshFlags, load } from "mapcc";
import { Game, TICK } from "./game.js";

const world = await load(new URL("./sample.hull", import.meta.url));
const game = new Game(world);

/* A map has Z up and about 32 units to the metre, and three.js has Y up. This group converts: what
 * is in it is placed in the map's terms, and its localToWorld and worldToLocal convert points. */
const level = new THREE.Group();
level.rotation.x = -Math.PI / 2;
level.scale.setScalar(1 / 32);
level.updateMatrixWorld();

/* The sample has no images, so each texture is a chequer of some colour. */
const chequer = new THREE.DataTexture(
    Uint8Array.from([255, 215, 215, 255].flatMap((grey) => [grey, grey, grey, 255])), 2, 2);
chequer.wrapS = chequer.wrapT = THREE.RepeatWrapping;
chequer.needsUpdate = true;

/** @param {import("mapcc").MeshGroup} group */
function materialOf({ surface, flags }) {
    if (flags & MeshFlags.SKY) {
        return new THREE.MeshBasicMaterial({ color: 0x88bbee });
    }
    const transparent = (flags & MeshFlags.SEE_THROUGH) !== 0;
    return new THREE.MeshLambertMaterial({
        color: new THREE.Color().setHSL(surface * 0.618, 0.3, 0.45),
        map: chequer,
        transparent,
        opacity: transparent ? 0.6 : 1,
        side: flags & MeshFlags.TWO_SIDED ? THREE.DoubleSide : THREE.FrontSide,
    });
}

/* One node for each model, so that a door can move. All share the vertices. */
const mesh = world.mesh();
const attributes = {
    position: new THREE.BufferAttribute(mesh.positions, 3),
    normal: new THREE.BufferAttribute(mesh.normals, 3),
    uv: new THREE.BufferAttribute(mesh.uvs, 2),
};
const indices = new THREE.BufferAttribute(mesh.indices, 1);
const nodes = world.models.map(() => new THREE.Group());
for (const group of mesh.groups) {
    const geometry = Object.assign(new THREE.BufferGeometry(), { attributes }).setIndex(indices);
    geometry.setDrawRange(group.firstIndex, group.indexCount);
    nodes[group.model].add(new THREE.Mesh(geometry, materialOf(group)));
}
level.add(...nodes);

const sun = new THREE.DirectionalLight(0xffffff, 1.5);
sun.position.set(1, 3, 2);
const stage = new THREE.Scene().add(level, sun, new THREE.HemisphereLight(0xffffff, 0x555555, 1.5));
const camera = new THREE.PerspectiveCamera(75, 1, 0.1, 200);
const renderer = new THREE.WebGLRenderer();
document.body.append(renderer.domElement);

function resize() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}
resize();
addEventListener("resize", resize);

const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());
addEventListener("click", () => document.body.requestPointerLock());
addEventListener("mousemove", (event) => {
    if (document.pointerLockElement) {
        game.yaw -= event.movementX / 400;
        game.pitch = THREE.MathUtils.clamp(game.pitch - event.movementY / 400, -1.5, 1.5);
    }
});
/** @type {(plus: string, minus: string) => number} */
const axis = (plus, minus) => Number(held.has(plus)) - Number(held.has(minus));

const caption = /** @type {HTMLElement} */ (document.querySelector("#status"));
const target = new THREE.Vector3();
let played = 0;

renderer.setAnimationLoop((/** @type {number} */ milliseconds) => {
    /* Ticks are of one length, whatever the frame rate. A long pause is not made up for. */
    const now = milliseconds / 1000;
    for (played = Math.max(played, now - 0.25); played < now; played += TICK) {
        game.tick(axis("KeyW", "KeyS"), axis("KeyD", "KeyA"), held.has("Space"));
    }
    game.look();
    game.objects.forEach((object, model) => nodes[model].position.copy(object.position));
    level.localToWorld(camera.position.copy(game.gaze.start));
    camera.lookAt(level.localToWorld(target.copy(game.gaze.end)));
    renderer.render(stage, camera);

    /* Text from a map may hold markup, so it goes in as text. */
    const { x, y, z } = game.player.position;
    caption.textContent = `${world.entities[0].keys.message ?? "A level"}: at ` +
        `${[x, y, z].map(Math.round).join(" ")}, facing ${game.seen.texture || "nothing"}`;
});
