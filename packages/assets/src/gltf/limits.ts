/** Of one file. */
export const MAX_BYTES = 1_000_000_000

/** Each counts the whole scene, with every copy of a mesh. */
export const MAX_TRIANGLES = 10_000_000
export const MAX_VERTICES = 30_000_000

/** In all accessors together. A few bytes of JSON can ask for any number of zeros. */
export const MAX_NUMBERS = 250_000_000

/** Of nodes, of accessors, of primitives in the scene, and so on. */
export const MAX_ITEMS = 200_000

/** Of primitives in the scene, with each GPU instance counted. */
export const MAX_COPIES = 1_000_000

/** What Draco may work in, and what meshopt data may unpack to. */
export const MAX_UNPACKED_BYTES = 1_000_000_000

/** Of all KTX2 images together, at four bytes each once transcoded, and likewise of converted specular maps. */
export const MAX_PIXELS = 8192 * 16384

/** Of one clip. A longer one comes from a damaged key, and would use up the frames of all the others. */
export const MAX_SECONDS = 3600
