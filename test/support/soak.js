/** Multiplies the number of random stories. CI plays few, and a soak plays those and then more. */
export const SOAK = Number(process.env.FARFIELD_SOAK ?? 1)
