/* Worlds, scenes and movers, used as they are meant to be. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import {
    Contents, Hit, Mask, MeshFlags, Mover, WaterLevel, box, capsule, load, quatFromAngles, sphere,
} from "mapcc";
import { AT_DOOR, AT_WALL, START, openSample, parts, vec } from "./support.js";

/* Before the runtime has started. */
const PLAYER = capsule(16, 56);
const hit = new Hit();

test("a hull loads from bytes, a path, a URL or a response", async () => {
    const file = readFileSync("sample.hull");
    for (const source of [Buffer.concat([Buffer.alloc(1), file]).subarray(1), "sample.hull",
        Uint8Array.from(file).buffer, pathToFileURL("sample.hull"), new Response(file)]) {
        assert.ok((await load(source)).trace(AT_WALL, hit));
        assert.deepEqual([parts(hit.point), hit.texture, hit.object],
            [[192, -560, 40], "brick", null]);
    }
});

test("entities and models are plain data", async () => {
    const { entities, models } = await load("sample.hull");
    const [level, start, door] = entities;
    assert.deepEqual([level.keys.message, level.origin], ["The Cloister", null]);
    assert.deepEqual([start.classname, parts(start.origin), start.model],
        ["info_player_start", [0, -576, 24], -1]);
    const { bounds, entity, contents } = models[door.model];
    assert.deepEqual([parts(bounds.mins), parts(bounds.maxs), entity, contents],
        [[-64, -360, 0], [64, -344, 136], door.index, Contents.SOLID]);
});

test("masks, profiles and models choose what blocks", async () => {
    const { world, scene, find } = await openSample();
    assert.equal(world.trace({ ...AT_WALL, mask: 0 }), false);
    assert.equal(world.trace({ ...AT_WALL, mask: 0xffffffff }), true);
    assert.equal(world.profile("monster"), Mask.MONSTER);
    assert.deepEqual([0, 1].map((model) => world.trace({ ...AT_DOOR, model })), [false, true]);
    assert.equal(world.contentsAt(vec(96, 0, -72)), Contents.WATER);
    assert.equal(world.contentsAt(AT_DOOR.start, 2), Contents.TRIGGER);
    assert.equal(scene.contentsAt(AT_DOOR.start), Contents.TRIGGER);
    assert.deepEqual([AT_DOOR.start, START].map((start) => find("trigger_multiple")
        .overlaps({ start, shape: PLAYER, mask: Contents.TRIGGER })), [true, false]);
    scene.add({ shape: sphere(8), position: AT_WALL.start, contents: Contents.USER[11] });
    scene.trace({ ...AT_WALL, mask: Contents.USER[11] }, hit);
    assert.equal(hit.contents, Contents.USER[11]);
});

test("the mesh's triangles face as their normals do, and lie on what traces hit", async () => {
    const world = await load("sample.hull");
    const { positions, normals, uvs, indices, groups } = world.mesh();
    assert.equal(uvs.length / 2, positions.length / 3);
    assert.equal(groups.reduce((sum, group) => sum + group.indexCount, 0), indices.length);
    const door = groups.find(({ model }) => model === 1);
    const corners = [...indices.subarray(door.firstIndex, door.firstIndex + 3)];
    const middle = [0, 1, 2].map((axis) =>
        corners.reduce((sum, corner) => sum + positions[3 * corner + axis], 0) / 3);
    const normal = [...normals.subarray(3 * corners[0], 3 * corners[0] + 3)];
    const [start, end] = [1, -1].map((way) => vec(...middle.map((it, i) => it + way * normal[i])));
    world.trace({ start, end, model: 1 }, hit);
    assert.deepEqual([hit.fraction, hit.texture, hit.surface], [0.5, door.texture, door.surface]);
    /* The door is aligned at a texel to the unit, and on its large faces u follows x. */
    const front = [...indices.subarray(door.firstIndex, door.firstIndex + door.indexCount)]
        .filter((corner) => normals[3 * corner + 1] === -1);
    assert.deepEqual(new Set(front.map((i) => uvs[2 * i] * door.width - positions[3 * i])).size, 1);
    assert.ok(groups.some(({ flags }) => flags & MeshFlags.SKY));
});

test("objects are hit, ignored, disabled, moved, reshaped and removed", async () => {
    const { scene, find } = await openSample();
    const door = find("func_door");
    const ball = scene.add({ shape: sphere(8), position: vec(0, -380, 40), userData: "ball" });
    const first = (more) => scene.trace({ ...AT_DOOR, ...more }, hit) ? hit.object : null;
    assert.equal(first().userData, "ball");
    assert.equal(first({ ignore: [ball] }), door);
    assert.equal(first({ ignore: [ball, door] }), null);
    ball.enabled = false;
    assert.deepEqual([ball.enabled, first() === door], [false, true]);
    ball.setShape(sphere(10));
    assert.ok(ball.trace(AT_DOOR, hit) && hit.point.y === -390);
    ball.remove();
    door.move(vec(0, 0, 0), quatFromAngles(0, 180, 0));
    door.move(vec(0, -700, 0));
    assert.ok(first({ ignore: [ball] }) === door && hit.point.y === -356);
    assert.deepEqual([parts(door.position), door.rotation.z], [[0, -700, 0], 1]);
});

test("a scene grows, and its objects and movers go on working", async () => {
    const { scene, objects } = await openSample();
    const mover = new Mover(scene, { shape: PLAYER });
    mover.place(START);
    const balls = Array.from({ length: 600 }, (_, i) =>
        scene.add({ shape: sphere(1), position: vec(4 * i, 0, 1000) }));
    balls.splice(0, 100).forEach((ball) => ball.remove());
    balls.push(scene.add({ shape: sphere(1), position: vec(0, 0, 1000) }));
    for (const ball of balls) {
        scene.trace({ start: { ...ball.position, z: 1100 }, end: ball.position }, hit);
        assert.ok(hit.object === ball);
    }
    assert.ok(!scene.trace({ start: vec(-9, 0, 1000), end: vec(3000, 0, 1000), ignore: balls }));
    assert.ok(mover.move(0.1) && mover.ground.object === objects[0]);
});

test("a lift carries a stack of movers and their bodies", async () => {
    const { scene, find } = await openSample();
    const lift = find("func_plat");
    const shape = box(vec(-16, -16, 0), vec(16, 16, 16));
    const movers = [160, 176.5].map((z) => {
        const mover = new Mover(scene, { shape, self: scene.add({ shape }) });
        mover.place(vec(336, 112, z));
        mover.settings.self.move(mover.position);
        return mover;
    });
    assert.ok(lift.push(movers, vec(0, 0, 20)));
    assert.deepEqual(movers.map(({ position }) => Math.round(position.z)), [180, 196]);
    assert.deepEqual(movers[1].settings.self.position, movers[1].position);
    assert.equal(Math.round(movers[0].carried.z), 20);
});

test("a door that would crush a mover stays where it was", async () => {
    const { scene, find } = await openSample();
    const door = find("func_door");
    const mover = new Mover(scene, { shape: box(vec(-16, -16, 0), vec(16, 16, 56)) });
    door.move(vec(0, 0, 64));
    mover.place(vec(0, -352, 0));
    const before = parts(mover.position);
    assert.ok(door.push([mover], vec(0, 0, 60)));
    assert.equal(door.push([mover], vec(0, 0, 54)), false);
    assert.ok(mover.crushed && mover.crusher === door);
    assert.deepEqual([door.position.z, parts(mover.position)], [60, before]);
    assert.equal(scene.contentsAt(vec(0, -352, 58)) & Contents.SOLID, 0);
});

test("a mover crouches, swims, flies and is rolled back", async () => {
    const { scene, find } = await openSample();
    const [mover, saved] = [0, 1].map(() => new Mover(scene, { shape: PLAYER }));
    mover.place(START);
    assert.ok(mover.setShape(capsule(16, 32)));
    assert.equal(Math.round(mover.position.z), 16);
    find("func_door").move(vec(0, 0, 40));
    mover.place(vec(0, -352, 16));
    assert.equal(mover.setShape(PLAYER), false);
    saved.copy(mover);
    assert.equal(mover.waterLevel(), WaterLevel.NONE);
    mover.settings.flying = true;
    mover.place(vec(96, 0, -72));
    assert.deepEqual([mover.waterLevel(), mover.grounded], [WaterLevel.EYES, false]);
    mover.settings.flying = false;
    mover.copy(saved);
    assert.deepEqual([mover.position.y, mover.grounded, mover.ground.normal.z], [-352, true, 1]);
});
