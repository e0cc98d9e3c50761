/* Reads props' models through Assimp, if the build has it. */
#include "cli.h"

#ifdef MAPCC_WITH_ASSIMP

#include "base/text.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

/* Assimp gets its files from the compiler, which lists each as a dependency. */
typedef struct open_file {
    struct aiFile calls; /* First, so that a pointer to it leads back here. */
    const char *bytes;
    size_t size, at;
} open_file;

static size_t read_items(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    open_file *open = (open_file *)file;
    size_t left = size > 0 ? (open->size - open->at) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(buffer, open->bytes + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t tell_place(struct aiFile *file)
{
    return ((open_file *)file)->at;
}

static size_t tell_size(struct aiFile *file)
{
    return ((open_file *)file)->size;
}

static enum aiReturn seek_place(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    open_file *open = (open_file *)file;
    size_t at = offset + (origin == aiOrigin_SET   ? 0
                          : origin == aiOrigin_CUR ? open->at
                                                   : open->size);
    if (at > open->size)
        return aiReturn_FAILURE;
    open->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_for_assimp(struct aiFileIO *files, const char *path, const char *mode)
{
    const void *bytes;
    size_t size;
    if (mode[0] != 'r' ||
        !mapcc_model_read_file((mapcc_model *)files->UserData, path, &bytes, &size))
        return NULL;
    open_file *open = malloc(sizeof *open);
    if (open)
        *open = (open_file){{.ReadProc = read_items,
                             .TellProc = tell_place,
                             .FileSizeProc = tell_size,
                             .SeekProc = seek_place},
                            bytes,
                            size,
                            0};
    return (struct aiFile *)open;
}

static void close_for_assimp(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    free(file);
}

static int32_t metadata_number(const struct aiMetadata *metadata, const char *key, int32_t fallback)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++)
        if (metadata->mValues[i].mType == AI_INT32 && strcmp(metadata->mKeys[i].data, key) == 0)
            return *(const int32_t *)metadata->mValues[i].mData;
    return fallback;
}

/* Assimp turns every format so that Y is up and Z is the front. The exception is FBX, whose axes it
 * may only report, leaving the root as it was. */
static struct aiMatrix4x4 turn_to_map_axes(const struct aiScene *scene)
{
    struct aiMatrix4x4 identity, turn = {.d4 = 1};
    aiIdentityMatrix4(&identity);
    const struct aiMetadata *axes =
        aiMatrix4AreEqual(&scene->mRootNode->mTransformation, &identity) ? scene->mMetaData : NULL;
    const struct {
        const char *axis, *sign;
        int32_t usual_axis;
        ai_real scale, *row[3];
    } rows[] = {{"CoordAxis", "CoordAxisSign", 0, 1, {&turn.a1, &turn.a2, &turn.a3}},
                {"FrontAxis", "FrontAxisSign", 2, -1, {&turn.b1, &turn.b2, &turn.b3}},
                {"UpAxis", "UpAxisSign", 1, 1, {&turn.c1, &turn.c2, &turn.c3}}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        *rows[i].row[(uint32_t)metadata_number(axes, rows[i].axis, rows[i].usual_axis) % 3] =
            metadata_number(axes, rows[i].sign, 1) < 0 ? -rows[i].scale : rows[i].scale;
    return turn;
}

/* In ASE and MD3, games take a surface's shader from its image's path. */
static struct aiString name_material(const struct aiMaterial *material, const char *path)
{
    struct aiString name = {0}, image;
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    if ((!ends_ignoring_case(path, ".ase") && !ends_ignoring_case(path, ".md3")) ||
        aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &image) != aiReturn_SUCCESS)
        return name;
    /* Assimp leaves out the folder of an image that is beside its model. */
    int folder_length = strpbrk(image.data, "/\\") ? 0 : (int)(path_base_name(path) - path);
    char whole[sizeof name.data];
    if (snprintf(whole, sizeof whole, "%.*s%s", folder_length, path, image.data) >=
        (int)sizeof whole)
        return name;
    for (char *at = strchr(whole, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    char *dot = strrchr(whole, '.');
    if (dot && !strchr(dot, '/'))
        *dot = '\0';
    for (const char *at = whole; *at; at++) {
        if ((at == whole || at[-1] == '/') &&
            (starts_ignoring_case(at, "textures/") || starts_ignoring_case(at, "models/"))) {
            memcpy(name.data, at, strlen(at) + 1);
            break;
        }
    }
    return name;
}

typedef struct model_import {
    const struct aiScene *scene;
    const char *path;
    mapcc_model *model;
} model_import;

static bool add_faces(const model_import *job, const struct aiMesh *mesh,
                      const struct aiMatrix4x4 *transform)
{
    struct aiString name = name_material(job->scene->mMaterials[mesh->mMaterialIndex], job->path);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3)
            continue; /* A point or a line. */
        hull_vec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            struct aiVector3D point = mesh->mVertices[mesh->mFaces[i].mIndices[corner]];
            aiTransformVecByMatrix4(&point, transform);
            corners[corner] = (hull_vec3){(float)point.x, (float)point.y, (float)point.z};
        }
        if (!mapcc_model_add_triangles(job->model, name.data, corners, 1))
            return false;
    }
    return true;
}

static bool add_node(const model_import *job, const struct aiNode *node,
                     struct aiMatrix4x4 transform)
{
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    bool goes_on = true;
    for (unsigned i = 0; i < node->mNumMeshes && goes_on; i++)
        goes_on = add_faces(job, job->scene->mMeshes[node->mMeshes[i]], &transform);
    for (unsigned i = 0; i < node->mNumChildren && goes_on; i++)
        goes_on = add_node(job, node->mChildren[i], transform);
    return goes_on;
}

static const char *read_with_assimp(void *user, const char *path, const void *bytes, size_t size,
                                    mapcc_model *model)
{
    (void)user, (void)bytes, (void)size;
    struct aiFileIO files = {open_for_assimp, close_for_assimp, (aiUserData)model};
    const struct aiScene *scene =
        aiImportFileEx(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate, &files);
    if (!scene)
        return aiGetErrorString();
    /* Assimp makes up a mesh of sticks for a file that has only a skeleton. */
    bool has_mesh = !(scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE);
    if (has_mesh)
        add_node(&(model_import){scene, path, model}, scene->mRootNode, turn_to_map_axes(scene));
    aiReleaseImport(scene);
    return has_mesh ? NULL : "it holds no mesh";
}

void add_model_reader(mapcc_options *options)
{
    options->read_model = read_with_assimp;
}

#else

void add_model_reader(mapcc_options *options)
{
    options->read_model = NULL;
}

#endif
