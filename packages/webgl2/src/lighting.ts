// GLSL for what a material may have beyond a colour. The mesh shader compiles only the pieces that a draw needs.

/** A placement's columns are a texture's transform, and then which set of coordinates it reads. */
export const MAPS = `
#ifdef PLACED
uniform mat4x2 ffPlacements[5];
#define UV_OF(slot) (ffPlacements[slot] * vec4(ffPlacements[slot][3].x > 0.0 ? vUv.zw : vUv.xy, 1.0, 0.0))
#else
#define UV_OF(slot) vUv
#endif
#ifdef NORMAL_MAP
vec3 mappedNormal(vec3 normal, float scale) {
  vec2 uv = UV_OF(2), uvX = dFdx(uv), uvY = dFdy(uv);
  vec3 x = dFdx(vOffset), y = dFdy(vOffset), mapped = texture(uNormals, uv).xyz * 2.0 - 1.0;
  // The directions of u and of the image's top, in the plane of the normal. A back face has both reversed.
  mat2x3 axes = mat2x3(x * uvY.y - y * uvX.y, x * uvY.x - y * uvX.x) * sign(uvX.x * uvY.y - uvX.y * uvY.x);
  for (int i = 0; i < 2; i++) {
    axes[i] -= normal * dot(normal, axes[i]);
    axes[i] *= inversesqrt(max(dot(axes[i], axes[i]), 1e-37));
  }
  return axes * mapped.xy * (gl_FrontFacing ? scale : -scale) + normal * mapped.z;
}
#endif`

/**
 * glTF's metallic-roughness model. Lights are in the units of the matte one, so each is π times its radiance.
 * Light that bounces more than once between facets is added as in Fdez-Agüera, JCGT 8(1), 2019.
 */
export const PHYSICAL = `
#ifdef PHYSICAL
// The sky above and the ground below, blurred until the roughest surface sees the ambient light.
vec3 surroundings(vec3 direction, float roughness) {
  float y = direction.y, blur = min(1.6 * roughness * roughness + 0.01, 1.0);
  vec3 above = mix(skyToward(direction), frame.skyLight.rgb, blur);
  return mix(frame.groundLight.rgb, above, 0.5 + 0.5 * y * inversesqrt(mix(blur * blur, 1.0, y * y)));
}

// A bright hollow is lit by its own sides. The fit is from Jimenez and others, 2016.
vec3 withBounces(float open, vec3 color) {
  return open * max(((2.0404 * color - .3324) * open + .6417 - 4.7951 * color) * open + 2.7552 * color + .6903, 1.0);
}

vec3 shadePhysical(Surface surface, vec3 ambient, vec3 direct) {
  vec3 normal = surface.normal, color = surface.color.rgb;
  vec3 toEye = frame.eyeInCell.w > 0.0 ? -normalize(vOffset) : frame.back.xyz, halfway = normalize(toEye + frame.sun.xyz + 1e-9);
  // A highlight that is narrower than a pixel would sparkle.
#ifdef IMPOSTOR
  vec3 curve = max(abs(dFdx(normal)), abs(dFdy(normal)));
#else
  vec3 curve = max(abs(dFdx(vNormal)), abs(dFdy(vNormal)));
#endif
  float rough = min(max(surface.roughness, 0.045) + max(curve.x, max(curve.y, curve.z)), 1.0), metal = clamp(surface.metallic, 0.0, 1.0);
  float seen = clamp(dot(normal, toEye), 1e-4, 1.0), lit = max(dot(normal, frame.sun.xyz), 0.0), square = pow(rough, 4.0);
  vec3 head = mix(vec3(0.04), min(color, 1.0), metal);

  // Least-squares fits to GGX's integral: all that a white surface reflects in one bounce, and Fresnel's part of that.
  vec4 powers = vec4(1.0, rough, rough * rough, rough * rough * rough);
  vec3 slants = vec3(1.0, 1.0 - seen, pow(1.0 - seen, 5.0));
  float total = min(dot(slants, mat4x3(.952, .071, .028, .693, -.702, -1.275, -1.821, .534, 4.255, .448, .436, -2.698) * powers), 1.0);
  float edge = max(dot(slants, mat4x3(.004, -.032, 1.187, -.104, .713, -3.244, .226, -1.476, 2.898, -.128, .807, -.787) * powers), 0.0);
  vec3 bounces = 1.0 / (1.0 - (1.0 - total) * mix(head, vec3(1.0), 1.0 / 21.0));
  vec3 mirrored = (head * (total - edge) + edge) * bounces;
  vec3 around = surroundings(normalize(mix(reflect(-toEye, normal), normal, square)), rough);
  if (surface.occlusion < 1.0) {
    float open = max(surface.occlusion, 0.0);
    ambient *= withBounces(open, color * (1.0 - metal));
    // Lagarde's rule: a smooth surface that faces the eye sees out of a hollow.
    around *= withBounces(clamp(pow(seen + open, exp2(-16.0 * rough - 1.0)) - 1.0 + open, 0.0, 1.0), head);
  }

  float fresnel = pow(clamp(1.0 - dot(toEye, halfway), 0.0, 1.0), 5.0), aligned = dot(normal, halfway);
  float spread = max(aligned * aligned * (square - 1.0) + 1.0, square);
  float masking = lit * sqrt(mix(seen * seen, 1.0, square)) + seen * sqrt(mix(lit * lit, 1.0, square));
  vec3 glint = mix(head, vec3(1.0), fresnel) * bounces * 0.5 * square / (spread * spread * masking);
  vec3 scattered = ambient * (1.0 - 0.04 * total - 0.96 * edge) + direct * 0.96 * (1.0 - fresnel);
  return color * (1.0 - metal) * scattered + around * mirrored + direct * glint;
}
#endif`

/** The frame has the place of one of these. */
export const TONE_MAPPINGS = ['none', 'gentle', 'neutral', 'aces'] as const

/** The neutral curve is Khronos's PBR Neutral. The ACES one is Stephen Hill's fit, as bright as three.js makes it. */
export const TONE = `
#if defined(PHYSICAL) || defined(TONED)
vec3 toneMapped(vec3 color) {
  color *= frame.tone.x;
#ifdef TONED
  if (frame.tone.y == 3.0) {
    color = mat3(.59719, .076, .0284, .35458, .90834, .13383, .04823, .01566, .83777) * color / 0.6;
    color = (color * (color + .0245786) - .000090537) / (color * (.983729 * color + .432951) + .238081);
    color = mat3(1.60475, -.10208, -.00327, -.53108, 1.10813, -.07276, -.07367, -.00605, 1.07602) * color;
  } else if (frame.tone.y == 2.0) {
    float least = min(min(color.r, color.g), min(color.b, 0.08));
    color -= least - 6.25 * least * least;
    float peak = max(color.r, max(color.g, color.b)), top = 1.0 - 0.0576 / (peak - 0.52);
    if (peak > 0.76) color = top * mix(vec3(1.0), color / peak, 1.0 / (1.0 + 0.15 * (peak - top)));
  }
#endif
#ifdef PHYSICAL
  // What a screen can show is left as it is. What is brighter keeps its hue, and pales toward white.
  float over = max(max(color.r, color.g), max(color.b, 1.0));
  if (frame.tone.y == 1.0 && over > 1.0) color = mix(vec3(1.0), color / over, 3.0 / (2.0 + over));
#endif
  return color;
}
#endif`
