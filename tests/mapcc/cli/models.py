"""models.py MAPCC PLAIN_MAPCC HULLDUMP: props in each format, with Assimp and without.

Each file holds the same triangle, written in its format's own axes, and must land in one place.
"""
import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

Point = tuple[float, float, float]

Z_UP: list[Point] = [(1, 2, 3), (21, 2, 3), (1, 32, 43)]
Y_UP: list[Point] = [(x, z, -y) for x, y, z in Z_UP]
Y_UP_LEFT_HANDED: list[Point] = [(x, z, y) for x, y, z in Z_UP]
BOUNDS = {'mins': [1, 2, 3], 'maxs': [21, 32, 43]}


def floats(order: str, points: list[Point]) -> bytes:
    return b''.join(struct.pack(order + '3f', *point) for point in points)


def gltf(buffer: dict[str, object]) -> bytes:
    """The triangle is 5 units off in its mesh, and its node moves it back."""
    return json.dumps({
        'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],
        'nodes': [{'children': [1]}, {'mesh': 0, 'translation': [-5, 0, 0]}],
        'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],
        'materials': [{'name': 'moss'}],
        'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],
        'bufferViews': [{'buffer': 0, 'byteLength': 36}],
        'buffers': [{'byteLength': 36, **buffer}]}).encode()


GLTF_BUFFER = floats('<', [(x + 5, y, z) for x, y, z in Y_UP])


def glb() -> bytes:
    text = gltf({})
    text += b' ' * (-len(text) % 4)
    chunks = struct.pack('<I4s', len(text), b'JSON') + text
    chunks += struct.pack('<I4s', len(GLTF_BUFFER), b'BIN') + GLTF_BUFFER
    return struct.pack('<4sII', b'glTF', 2, 12 + len(chunks)) + chunks


def ase() -> bytes:
    points = ''.join(f'*MESH_VERTEX {i} {x} {y} {z}\n' for i, (x, y, z) in enumerate(Z_UP))
    return ('*3DSMAX_ASCIIEXPORT 200\n*MATERIAL_LIST {\n*MATERIAL_COUNT 1\n*MATERIAL 0 {\n'
            '*MATERIAL_NAME "Material #1"\n*MAP_DIFFUSE {\n*MAP_CLASS "Bitmap"\n'
            '*BITMAP "C:\\game\\base\\textures\\rock\\moss.tga"\n}\n}\n}\n'
            '*GEOMOBJECT {\n*NODE_NAME "a"\n*MESH {\n*MESH_NUMVERTEX 3\n*MESH_NUMFACES 1\n'
            f'*MESH_VERTEX_LIST {{\n{points}}}\n*MESH_FACE_LIST {{\n'
            '*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 1 *MESH_SMOOTHING 0 *MESH_MTLID 0\n'
            '}\n}\n*MATERIAL_REF 0\n}\n').encode()


def lwo() -> bytes:
    def chunk(name: bytes, body: bytes) -> bytes:
        return name + struct.pack('>I', len(body)) + body
    return chunk(b'FORM', b'LWO2' + chunk(b'TAGS', b'moss\0\0') + chunk(b'LAYR', bytes(18)) +
                 chunk(b'PNTS', floats('>', Y_UP_LEFT_HANDED)) +
                 chunk(b'POLS', b'FACE' + struct.pack('>4H', 3, 0, 1, 2)) +
                 chunk(b'PTAG', b'SURF' + bytes(4)) + chunk(b'SURF', b'moss\0\0\0\0'))


def md3(shader: bytes) -> bytes:
    parts = [struct.pack('<3i', 0, 1, 2), struct.pack('<64si', shader, 0), bytes(24),
             b''.join(struct.pack('<4h', *(int(64 * n) for n in point), 0) for point in Z_UP)]
    offsets = [108 + sum(map(len, parts[:i])) for i in range(5)]
    surface = struct.pack('<4s64s10i', b'IDP3', b'a', 0, 1, 1, 3, 1, *offsets) + b''.join(parts)
    return struct.pack('<4si64s9i', b'IDP3', 15, b'models/rock/a.md3', 0, 1, 0, 1, 0, 108, 164,
                       164, 164 + len(surface)) + bytes(56) + surface


def fbx(points: list[Point], **axes: int) -> bytes:
    settings = ''.join(f'P: "{key}", "int", "Integer", "", {n}\n' for key, n in axes.items())
    numbers = ','.join(str(n) for point in points for n in point)
    return ('; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n'
            f'GlobalSettings: {{\nVersion: 1000\nProperties70: {{\n{settings}}}\n}}\n'
            'Objects: {\nGeometry: 1, "Geometry::a", "Mesh" {\n'
            f'Vertices: *9 {{\na: {numbers}\n}}\nPolygonVertexIndex: *3 {{\na: 0,1,-3\n}}\n'
            'LayerElementMaterial: 0 {\nMappingInformationType: "AllSame"\n'
            'ReferenceInformationType: "IndexToDirect"\nMaterials: *1 {\na: 0\n}\n}\n'
            'Layer: 0 {\nLayerElement: {\nType: "LayerElementMaterial"\nTypedIndex: 0\n}\n}\n}\n'
            'Model: 2, "Model::a", "Mesh" {\nVersion: 232\n}\n'
            'Material: 3, "Material::moss", "" {\nVersion: 102\n}\n}\n'
            'Connections: {\nC: "OO",2,0\nC: "OO",1,2\nC: "OO",3,2\n}\n').encode()


# Each model's bytes, and the texture that its triangle must get.
MODELS = {
    'a.gltf': (gltf({'uri': 'a.bin'}), 'moss'),
    'a.glb': (glb(), 'moss'),
    'a.ase': (ase(), 'textures/rock/moss'),
    'a.lwo': (lwo(), 'moss'),
    'a.md3': (md3(b'textures/rock/moss.tga'), 'textures/rock/moss'),
    'models/rock/a.md3': (md3(b'models/rock/moss.tga'), 'models/rock/moss'),
    'y.fbx': (fbx(Y_UP, UpAxis=1, FrontAxis=2, FrontAxisSign=1), 'moss'),
    'Z.FBX': (fbx(Z_UP, UpAxis=2, FrontAxis=1, FrontAxisSign=-1), 'moss'),
}


def compile_props(mapcc: str, folder: Path, names: list[str]) -> str:
    """Returns the messages."""
    props = ''.join(f'{{\n"classname" "prop"\n"_collision" "mesh"\n"model" "{name}"\n}}\n'
                    for name in names)
    (folder / 'a.map').write_text('// Game: Generic\n{\n"classname" "worldspawn"\n}\n' + props)
    return subprocess.run([mapcc, 'a.map', '--depfile', 'a.d'], cwd=folder, check=True,
                          capture_output=True, text=True).stderr


def main() -> None:
    mapcc, plain_mapcc, hulldump = (str(Path(path).resolve()) for path in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / 'models/rock').mkdir(parents=True)
        (folder / 'a.bin').write_bytes(GLTF_BUFFER)
        for name, (content, texture) in MODELS.items():
            (folder / name).write_bytes(content)
            messages = compile_props(mapcc, folder, [name])
            assert not messages, messages
            dump = subprocess.run([hulldump, 'a.hull', '--json', '--brush', '0'], cwd=folder,
                                  check=True, capture_output=True, text=True).stdout
            solid = json.loads(dump)['brush']
            assert solid['bounds'] == BOUNDS, (name, solid)
            assert f'"{texture}"' in json.dumps(solid), (name, solid)
            assert ('a.bin' in (folder / 'a.d').read_text()) == (name == 'a.gltf'), name

        messages = compile_props(plain_mapcc, folder, list(MODELS))
        assert f'{len(MODELS)} props' in messages and 'Assimp' in messages, messages
        (folder / 'a.bin').unlink()
        (folder / 'a.glb').write_bytes(glb()[:40])
        messages = compile_props(mapcc, folder, ['a.gltf', 'a.glb', 'a.ase'])
        assert messages.count('warning') == 1 and '2 props' in messages, messages
        assert 'a.bin' in messages, messages
    print('ok models')


main()
