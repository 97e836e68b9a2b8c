// Stands in where the host has no shadows for the air.
float hz_light_visibility(vec3 from_camera_m) {
    return 1.0;
}
