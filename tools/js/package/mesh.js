/* Copies the visible mesh out of a hull. A view would go stale when memory grows. */
import { hull_mesh, hull_mesh_group, hull_mesh_vertex } from "./layout.js";
import { bytes, c, readInteger, readString } from "./runtime.js";
import { readTable } from "./tables.js";
import { readBounds } from "./vectors.js";

/**
 * One draw call.
 * @typedef {object} MeshGroup
 * @property {string} texture As the map names it.
 * @property {string} image What the editor shows: the same, unless a script names another.
 * @property {number} firstIndex
 * @property {number} indexCount
 * @property {number} firstVertex Its indices are all in this range.
 * @property {number} vertexCount
 * @property {import("./vectors.js").Bounds} bounds
 * @property {number} model
 * @property {number} surface
 * @property {number} contents
 * @property {number} flags MeshFlags.
 * @property {number} width Of the texture, in texels.
 * @property {number} height
 */

/**
 * @typedef {object} Mesh
 * @property {Float32Array} positions Three for each vertex, about the origin of its model.
 * @property {Float32Array} normals
 * @property {Float32Array} uvs Two for each vertex, in repeats from the texture's top left corner.
 * @property {Uint32Array} indices Three for each triangle, anticlockwise from the front.
 * @property {MeshGroup[]} groups In the order of their models.
 */

/** @type {(mesh: number, offset: number, width: number) => Float32Array} */
function readAttribute(mesh, offset, width) {
    const count = readInteger(mesh + hull_mesh.vertex_count);
    const stride = hull_mesh_vertex.SIZE / Float32Array.BYTES_PER_ELEMENT;
    const from = new Float32Array(bytes.buffer, readInteger(mesh + hull_mesh.vertices) + offset);
    const to = new Float32Array(count * width);
    for (let vertex = 0; vertex < count; vertex++) {
        for (let i = 0; i < width; i++) {
            to[vertex * width + i] = from[vertex * stride + i];
        }
    }
    return to;
}

/** @type {(at: number) => MeshGroup} */
const readGroup = (at) => ({
    texture: readString(at + hull_mesh_group.texture),
    image: readString(at + hull_mesh_group.image),
    firstIndex: readInteger(at + hull_mesh_group.first_index),
    indexCount: readInteger(at + hull_mesh_group.index_count),
    firstVertex: readInteger(at + hull_mesh_group.first_vertex),
    vertexCount: readInteger(at + hull_mesh_group.vertex_count),
    bounds: readBounds(at + hull_mesh_group.bounds),
    model: readInteger(at + hull_mesh_group.model),
    surface: readInteger(at + hull_mesh_group.surface),
    contents: readInteger(at + hull_mesh_group.contents),
    flags: readInteger(at + hull_mesh_group.flags),
    width: readInteger(at + hull_mesh_group.width),
    height: readInteger(at + hull_mesh_group.height),
});

/** @type {(mesh: number) => Mesh} From the address of a hull_mesh. */
export const readMesh = (mesh) => ({
    positions: readAttribute(mesh, hull_mesh_vertex.position, 3),
    normals: readAttribute(mesh, hull_mesh_vertex.normal, 3),
    uvs: readAttribute(mesh, hull_mesh_vertex.u, 2),
    indices: new Uint32Array(bytes.buffer, readInteger(mesh + hull_mesh.indices),
        readInteger(mesh + hull_mesh.index_count)).slice(),
    groups: readTable((index, at) => c.hull_get_mesh_group(mesh, index, at), readGroup),
});
