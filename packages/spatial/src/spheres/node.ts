// A node describes its eight children side by side, so that a kernel tests two at a time. The kernels repeat
// this layout. First come the boxes of the children's centres and their largest radii, as f64.
export const NODE_DOUBLES = 72
export const LOWS = 0
export const HIGHS = 24
export const RADII = 48
// Then, as i32: each child's node or 0 for a leaf, its rows, and its lowest id. An unused child has no rows.
export const NODE_WORDS = 144
export const CHILDREN = 112
export const STARTS = 120
export const ENDS = 128
export const LOWEST_IDS = 136
