/* What a game does at every tick allocates nothing, once the engine has optimised it. */
import assert from "node:assert/strict";
import test from "node:test";
import { getHeapStatistics } from "node:v8";
import { Contents, Hit, Mover, capsule } from "mapcc";
import { Vector3 } from "three";
import { START, openSample, vec } from "./support.js";

const CALLS = 5000;
const MOST_ROUNDS = 20;

/** Bytes for each call, in the first round that has under one, or else in the last. */
function garbageOf(work, rounds = MOST_ROUNDS) {
    let perCall = Infinity;
    for (let round = 0; round < rounds && perCall >= 1; round++) {
        globalThis.gc({ type: "minor" });
        const before = getHeapStatistics().used_heap_size;
        for (let i = 0; i < CALLS; i++) {
            work(i);
        }
        /* A heap that has shrunk was collected, which proves nothing. */
        perCall = Math.abs(getHeapStatistics().used_heap_size - before) / CALLS;
    }
    return perCall;
}

const { world, scene, find } = await openSample();
const shape = capsule(16.5, 56.5);
const body = scene.add({ shape, position: START });
const hit = new Hit();
const query = { start: new Vector3(0.5, -500.5, 40.5), end: vec(0.5, 0.5, 0.5), shape };
const sceneQuery = { ...query, ignore: [body], mask: Contents.SOLID };

function aim(i) {
    query.end.x = (i % 200) * 7.3 - 700;
    query.end.z = (i % 7) * 30.1 - 60;
}

function assertNoGarbage(work) {
    const perCall = garbageOf(work);
    assert.ok(perCall < 1, `${perCall} bytes for each call`);
}

test("the measure sees one boxed number a call", () => {
    const kept = [null];
    assert.ok(garbageOf((i) => (kept[0] = i + 0.5), 5) >= 8);
});

test("a world's trace makes no garbage", () => assertNoGarbage((i) => {
    aim(i);
    assert.ok(world.trace(query, hit) === world.trace(query));
}));

test("a scene's queries make no garbage", () => {
    const door = find("func_door");
    let doorHits = 0;
    assertNoGarbage((i) => {
        aim(i);
        scene.trace(sceneQuery, hit);
        doorHits += Number(hit.object === door);
        door.trace(sceneQuery, hit);
        door.overlaps(sceneQuery);
        scene.overlaps(sceneQuery);
        scene.contentsAt(query.end);
    });
    assert.ok(doorHits > 0);
});

test("a mover's tick, with its body and a door, makes no garbage", () => {
    const mover = new Mover(scene, { shape, self: body, stepHeight: 18.5, minGroundZ: 0.75 });
    const [movers, door, place] = [[mover], find("func_door"), vec(0, 0, 0.5)];
    let contacts = 0;
    mover.place(START);
    assertNoGarbage((i) => {
        place.z = (i % 50) * 0.3;
        door.push(movers, place);
        mover.velocity.x = i % 400 < 200 ? 300.5 : -300.5;
        mover.velocity.z = mover.grounded && i % 90 === 0 ? 270 : mover.velocity.z - 13.3;
        mover.move(1 / 60);
        mover.waterLevel();
        body.move(mover.position);
        contacts += mover.contactCount;
    });
    assert.ok(contacts > 0);
});
