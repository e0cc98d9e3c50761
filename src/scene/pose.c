/* Converting points between the frames of poses. */
#include "../base/rotation.h"

#include "../hull_scene.h"

static hull_frame frame_from_pose(hull_pose pose)
{
    return (hull_frame){basis_from_quat(pose.rotation), dvec_from(pose.position)};
}

hull_vec3 hull_pose_to_world(hull_pose pose, hull_vec3 local)
{
    hull_frame frame = frame_from_pose(pose);
    return dvec_round(frame_to_world(&frame, dvec_from(local)));
}

hull_vec3 hull_pose_to_local(hull_pose pose, hull_vec3 world)
{
    hull_frame frame = frame_from_pose(pose);
    return dvec_round(frame_to_local(&frame, dvec_from(world)));
}

hull_vec3 hull_pose_carry(hull_pose from, hull_pose to, hull_vec3 point)
{
    hull_frame before = frame_from_pose(from), after = frame_from_pose(to);
    dvec3 local = frame_to_local(&before, dvec_from(point));
    /* As a difference, so that a thing at rest moves its rider by exactly nothing. */
    dvec3 move = dvec_sub(frame_to_world(&after, local), frame_to_world(&before, local));
    return dvec_round(dvec_add(dvec_from(point), move));
}
