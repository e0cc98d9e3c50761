/* A game in TypeScript, checked against the installed package's declarations and never run. */
import { Contents, Hit, Mask, Mover, Scene, capsule, load } from "mapcc";
import type { Entity, Mesh, Query, SceneObject, Vec3, World } from "mapcc";
import { CompileError, compile } from "mapcc/compiler";
import type { Message } from "mapcc/compiler";

export async function bake(text: string): Promise<World | Message[]> {
    try {
        return await load((await compile(text, { mesh: true, files: { "a.obj": "" } })).bytes);
    } catch (error) {
        return error instanceof CompileError ? error.messages : [];
    }
}

export function play(world: World, start: Vec3): SceneObject | null {
    const scene = new Scene();
    const door: Entity = world.entities[2];
    const mover = new Mover(scene, { shape: capsule(16, 56), stepHeight: 20 });
    const mesh: Mesh = world.mesh();
    let mask = Mask.SHOT;
    mask |= Contents.USER[0];
    const query: Query = { start, end: mover.position, mask };
    const hit = new Hit();
    mover.velocity.z = mesh.positions[0];
    scene.addMap(world)[door.model].push([mover], start);

    // @ts-expect-error A scene starts empty.
    new Scene(world);
    // @ts-expect-error A trace needs an end.
    scene.trace({ start });
    // @ts-expect-error Shapes come from box, sphere and capsule.
    scene.add({ shape: { radius: 1 } });
    // @ts-expect-error A key may be missing.
    door.keys.speed.length;
    // @ts-expect-error A texture is a string, and not `any`.
    hit.texture.toFixed();
    // @ts-expect-error Only `move` changes a pose.
    hit.object!.position.z = 1;
    // @ts-expect-error What the package's files share is not declared.
    scene._live();
    // @ts-expect-error There is no such option.
    compile("", { meshes: true });

    return scene.trace(query, hit) ? hit.object : mover.ground.object;
}
