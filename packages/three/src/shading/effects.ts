import type { Effect } from './effect'

export const FADE_STEPS = 64

/** The two levels of a fade keep opposite pixels of one 8 by 8 pattern, so together they cover each exactly once. */
export const FADE: Effect = {
  key: 'fade',
  vertex: { head: 'flat varying float farfieldFade;', start: 'farfieldFade = farfieldCopy.w;' },
  fragment: {
    head: /* glsl */ `
flat varying float farfieldFade;
bool isFadedOut() {
  uvec2 at = uvec2(gl_FragCoord.xy);
  uint mixed = at.x ^ at.y;
  uint rank = (mixed & 1u) << 5 | (at.y & 1u) << 4 | (mixed & 2u) << 2 | (at.y & 2u) << 1 | (mixed & 4u) >> 1 | (at.y & 4u) >> 2;
  return farfieldFade > 0.0 ? float(rank) >= farfieldFade : float(rank) < -farfieldFade;
}`,
    start: 'if (isFadedOut()) discard;',
  },
}

export const UNTINTED: Effect = {
  key: 'untinted',
  vertex: {
    head: /* glsl */ `
#undef USE_BATCHING_COLOR
#undef USE_INSTANCING_COLOR
#define USE_INSTANCING_COLOR
#undef instanceColor
#define instanceColor vec3(1.0)`,
  },
}

const COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//g
const FLOAT_ATTRIBUTES = /\b(?:attribute|in)\s+(?:(?:high|medium|low)p\s+)?float\s+(\w+(?:\s*,\s*\w+)*)\s*;/g

/**
 * Feeds the `float` attributes that a shader declares from the copy's numbers. Real attributes would have to go on a
 * geometry that may be the game's, and neither a `BatchedMesh` nor a `SkinnedMesh` could have them.
 */
export function columnsEffect(names: readonly string[]): Effect {
  function edit(source: string): string {
    const reads: string[] = []
    const declare = (name: string): string => {
      const at = names.indexOf(name)
      if (at < 0) return `attribute float ${name};`
      // The declaration may stand in an `#ifdef` that is left out.
      reads.push(`#ifdef FARFIELD_COLUMN_${at}\n${name} = readCopy(${1 + (at >> 2)})[${at & 3}];\n#endif`)
      return `float ${name};\n#define FARFIELD_COLUMN_${at}\n`
    }
    const edited = source.replace(COMMENTS, ' ').replace(FLOAT_ATTRIBUTES, (_, list) =>
      list
        .split(/\s*,\s*/)
        .map(declare)
        .join(' '),
    )
    return `${edited}\nvoid readColumns() {\n${reads.join('\n')}\n}`
  }
  return { key: JSON.stringify(names), vertex: { edit, start: 'readColumns();' } }
}
