// The people's material, in place of three.js's own, so that they have the same sun, shadows and haze as the land.
// The painter adds skinning, fades and impostors to it.
import { type MeshBasicMaterial, ShaderMaterial } from 'three'
import { LIGHT, shared } from './light'

const vertexShader = /* glsl */ `
#include <uv_pars_vertex>
varying vec3 vColor, vNormal, vPlace;
void main() {
  #include <uv_vertex>
  mat4 toWorld = modelMatrix * instanceMatrix;
  vPlace = (toWorld * vec4(position, 1.)).xyz;
  vNormal = mat3(toWorld) * normal;
  vColor = instanceColor;
  #ifdef USE_COLOR
  vColor *= color.rgb;
  #endif
  gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.);
}`

const fragmentShader = /* glsl */ `${LIGHT}
#include <uv_pars_fragment>
#include <map_pars_fragment>
uniform vec3 diffuse;
uniform float opacity, cutoff;
varying vec3 vColor, vNormal, vPlace;
void main() {
  vec4 diffuseColor = vec4(diffuse * vColor, opacity);
  #include <map_fragment>
  if (diffuseColor.a < cutoff) discard;
  vec3 facing = normalize(gl_FrontFacing ? vNormal : -vNormal);
  #ifdef IMPOSTOR
  diffuseColor.rgb *= impostorColor;
  facing = impostorNormal * mat3(viewMatrix);
  #endif
  // Less of the sky reaches what is near the ground.
  vec3 color = pow(diffuseColor.rgb, vec3(1. / 2.2)) * (.8 + .2 * clamp(vPlace.y * .6, 0., 1.));
  float sun = sunAt(vPlace + (facing + SUN) * (.12 + range * .002));
  gl_FragColor = vec4(throughAir(shine(color, facing, sun), vPlace), diffuseColor.a);
}`

type Surface = 'color' | 'opacity' | 'alphaTest' | 'map' | 'vertexColors' | 'side' | 'transparent' | 'depthWrite'

export function paintLike(made: Pick<MeshBasicMaterial, Surface>): ShaderMaterial {
  const { color, opacity, alphaTest, map, vertexColors, side, transparent, depthWrite } = made
  if (map?.matrixAutoUpdate) map.updateMatrix()
  const values = { diffuse: color, opacity, cutoff: alphaTest, map, mapTransform: map?.matrix }
  const uniforms = {
    ...shared,
    ...Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
  }
  const paint = new ShaderMaterial({
    uniforms,
    vertexShader,
    fragmentShader,
    vertexColors,
    side,
    transparent,
    depthWrite,
  })
  return Object.assign(paint, { map })
}
