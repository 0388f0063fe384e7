// Positions are relative to the eye, and colours are linear until `encode`. frame.ts fills the block.
const COMMON = `
layout(std140) uniform Frame {
  mat4 clipFromWorld;
  vec4 right, up, back;
  vec4 sun, sunColor, skyLight, groundLight, zenith, horizon;
};

vec3 encode(vec3 color) {
  return pow(color, vec3(1.0 / 2.2));
}

vec3 skyToward(vec3 direction) {
  float height = 1.0 - max(direction.y, 0.0);
  float facing = max(dot(direction, sun.xyz), 0.0);
  return mix(zenith.rgb, horizon.rgb, pow(height, 5.0)) + sunColor.rgb * 0.2 * pow(facing, 10.0);
}`

export const MESH_VERTEX = `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
layout(location = 3) in vec4 placement;
layout(location = 4) in vec4 orientation;
layout(location = 5) in vec4 tint;
uniform bool isLit;
out vec3 shade;
out vec3 offset;

vec3 rotate(vec3 v) {
  return v + 2.0 * cross(orientation.xyz, cross(orientation.xyz, v) + orientation.w * v);
}

void main() {
  offset = placement.xyz + rotate(position) * placement.w;
  vec3 facing = rotate(normal);
  vec3 ambient = mix(groundLight.rgb, skyLight.rgb, facing.y * 0.5 + 0.5);
  vec3 light = isLit ? ambient + sunColor.rgb * max(dot(facing, sun.xyz), 0.0) : vec3(1.0);
  shade = color * pow(tint.bgr, vec3(2.2)) * light;
  gl_Position = clipFromWorld * vec4(offset, 1.0);
}`

export const MESH_FRAGMENT = `${COMMON}
in vec3 shade;
in vec3 offset;
uniform float opacity;
out vec4 pixel;

void main() {
  float range = max(length(offset), 1e-6);
  float depth = range * horizon.w;
  pixel = vec4(encode(mix(skyToward(offset / range), shade, exp(-depth * depth))), opacity);
}`

export const SKY_VERTEX = `${COMMON}
out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  ray = right.xyz * right.w * corner.x + up.xyz * up.w * corner.y - back.xyz;
  gl_Position = vec4(corner, 0.0, 1.0);
}`

export const SKY_FRAGMENT = `${COMMON}
in vec3 ray;
out vec4 pixel;

void main() {
  vec3 direction = normalize(ray);
  float disc = smoothstep(0.9993, 0.9997, dot(direction, sun.xyz));
  pixel = vec4(encode(skyToward(direction) + sunColor.rgb * disc), 1.0);
}`
