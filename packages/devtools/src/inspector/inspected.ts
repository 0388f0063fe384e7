/** Where a thing is. `y` defaults to 0. */
export interface Place {
  readonly x: number
  readonly y?: number
  readonly z: number
  readonly radius?: number
}

/** Any object. What it is made of is found among its properties and theirs, and a view named `camera` is the picture's. */
export type Inspected = object & {
  /** By the name of a set of levels whose ids aren't entities, where each of its things is. */
  readonly placeOf?: Readonly<Record<string, (id: number) => Place>>
}
