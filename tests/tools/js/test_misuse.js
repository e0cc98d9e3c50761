/* Mistakes give an error or a refusal, and leave everything working. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Hit, Mover, Scene, box, init, load, sphere } from "mapcc";
import { AT_WALL, START, openSample, parts, vec } from "./support.js";

const hit = new Hit();

function assertAllThrow(cases) {
    cases.forEach(([mistake, message]) => assert.throws(mistake, message, String(mistake)));
}

function assertStillWorks(target) {
    assert.ok(target.trace(AT_WALL, hit));
    assert.deepEqual([hit.point.x, hit.texture, hit.refused], [192, "brick", false]);
}

/* This one must come first. */
test("an early call is told to wait, and a failed start can be tried again", async () => {
    assert.throws(() => new Scene(), /await load\(\) or init\(\)/);
    await assert.rejects(init("missing.wasm"), /ENOENT/);
    await init(new WebAssembly.Module(readFileSync("node_modules/mapcc/hull.wasm")));
    assert.equal(new Scene().trace(AT_WALL), false);
});

test("a bad hull is refused with the runtime's reason", async () => {
    const file = readFileSync("sample.hull");
    await assert.rejects(load("sample.map"), /cannot load the hull: .*not a hull/);
    await assert.rejects(load(file.subarray(0, 999)), /cannot load the hull: .*(short|trunc)/);
    await assert.rejects(load(file.fill(7, 9000, 9100)), /cannot load the hull: .*checksum/);
    await assert.rejects(load(new Response("", { status: 404 })), /status 404/);
    await assert.rejects(load({}), /^TypeError: the hull must be bytes/);
});

test("a wrong type is named", async () => {
    const [{ world, scene, objects }, other] = [await openSample(), await openSample()];
    const mover = new Mover(scene, { shape: sphere(8) });
    assertAllThrow([
        [() => world.trace(), /^TypeError: the query must be an object/],
        [() => world.trace({ start: START }), /^TypeError: end must be/],
        [() => world.trace({ start: [0, 0, 0], end: START }), /^TypeError: start must have/],
        [() => world.trace({ start: START, end: vec(0, "1", 0) }), /^TypeError: end must have/],
        [() => world.trace({ ...AT_WALL, shape: { radius: 1 } }), /^TypeError: shape must be/],
        [() => world.trace({ ...AT_WALL, mask: "solid" }), /^TypeError: mask must be/],
        [() => world.trace({ ...AT_WALL, model: 0.5 }), /^TypeError: model must be/],
        [() => world.trace(AT_WALL, {}), /^TypeError: hit must be a Hit/],
        [() => world.profile("nobody"), /^RangeError: there is no profile/],
        [() => scene.trace({ ...AT_WALL, ignore: other.objects }), /of the same scene/],
        [() => scene.add({ shape: sphere(1), world }), /either a shape or a world/],
        [() => scene.add({ world, postion: START }), /'postion' is not one of/],
        [() => scene.addMap("sample.hull"), /^TypeError: world must be/],
        [() => new Scene(world), /addMap/],
        [() => sphere("1"), /^TypeError: radius must be a number/],
        [() => box(START), /^TypeError: maxs.x must be a number/],
        [() => new Mover(world, { shape: sphere(8) }), /^TypeError: scene must be a Scene/],
        [() => new Mover(scene, { shape: sphere(8), stepHeight: "1" }), /stepHeight must be/],
        [() => (mover.settings.flies = true), /^TypeError: .*flies/],
        [() => mover.move(), /^TypeError: seconds must be a number/],
        [() => objects[1].move(START, START), /^TypeError: rotation must have/],
        [() => objects[1].setShape(sphere(1)), /is a model/],
        [() => objects[1].push([mover, mover], START), /listed twice/],
        [() => other.objects[1].push([mover], START), /of the same scene/],
    ]);
    assert.deepEqual(parts(objects[1].position), [0, 0, 0]);
    assertStillWorks(scene);
});

test("a NaN or a bad shape is refused", async () => {
    const { world, scene, objects } = await openSample();
    for (const bad of [{ end: vec(NaN, 0, 0) }, { start: vec(1e39, 0, 0) }, { shape: sphere(-1) },
        { model: 99 }, { model: -1 }]) {
        assert.ok(world.trace({ ...AT_WALL, ...bad }, hit));
        assert.deepEqual([hit.refused, hit.fraction], [true, 0]);
    }
    const mover = new Mover(scene, { shape: sphere(8) });
    mover.place(START);
    assert.deepEqual([mover.move(NaN), mover.refused], [false, true]);
    mover.velocity.x = NaN;
    assert.deepEqual([mover.move(1), parts(mover.position)], [false, parts(START)]);
    assert.deepEqual([objects[1].push([mover], START), objects[1].position.y], [false, 0]);
    mover.velocity.x = 1;
    assert.deepEqual([mover.move(1), mover.refused], [true, false]);
    assertAllThrow([
        [() => objects[0].move(vec(NaN, 0, 0)), /^RangeError: .*pose/],
        [() => scene.add({ world, model: 99 }), /^RangeError: .*model/],
        [() => scene.add({ shape: sphere(1) }).setShape(sphere(NaN)), /^RangeError: .*shape/],
    ]);
    assertStillWorks(scene);
});

test("what has been freed or removed says so", async () => {
    const { world, scene, objects: [level, door] } = await openSample();
    const mover = new Mover(scene, { shape: sphere(8) });
    door.remove();
    door.remove();
    scene.add({ shape: sphere(1) }); /* It takes the door's slot. */
    assertAllThrow([() => door.move(START), () => door.enabled, () => door.trace(AT_WALL),
        () => door.push([mover], START)].map((use) => [use, /the object has been removed/]));
    assert.throws(() => world.free(), /the world is in a scene/);
    assertStillWorks(scene);
    scene.free();
    scene.free();
    assertAllThrow([() => scene.trace(AT_WALL), () => scene.contentsAt(START), () => mover.move(1),
        () => scene.addMap(world), () => level.move(START), () => mover.copy(mover)]
        .map((use) => [use, /the scene has been freed/]));
    assertStillWorks(world);
    world.free();
    world.free();
    assertAllThrow([() => world.trace(AT_WALL, hit), () => world.mesh(),
        () => world.overlaps(AT_WALL), () => world.profile("shot"), () => new Scene().addMap(world)]
        .map((use) => [use, /the world has been freed/]));
});

test("memory grows, runs out and is given back, and nothing goes stale", async () => {
    const { world, scene } = await openSample();
    const mesh = world.mesh();
    const copy = structuredClone(mesh.positions);
    /* Bytes after a hull's end are ignored. */
    const padded = new Uint8Array(32 << 20);
    padded.set(readFileSync("sample.hull"));
    const large = await load(padded);
    await assert.rejects(load(new Uint8Array(2 ** 30)), /^RangeError: out of memory/);
    await assert.rejects(load(new Uint8Array(2 ** 32 - 1)), /^RangeError: out of memory/);
    [world, scene, large].forEach(assertStillWorks);
    assert.deepEqual(mesh.positions, copy);
    /* Together these are more than the runtime's 1 GiB. */
    for (let i = 0; i < 33; i++) {
        (await load(padded)).free();
    }
});
